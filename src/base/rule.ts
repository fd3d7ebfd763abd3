import type { Place } from "./source.js";

export type Level = "error" | "warn" | "off";

/** What a rule reports. The engine adds severity and blame. */
export interface Problem {
  message: string;
  fix?: string;
  task?: number;
  /** With the rule and the task, tells this fault from others across versions. Never a line number. */
  field?: string;
  /** Called only for problems that get reported, as positions cost a second parse. */
  place?: () => Place;
  /** A warning at most. */
  isWarning?: boolean;
}

/** A repository in brief. A task's missing fields take sound values. */
export interface Example {
  tasks?: Record<string, unknown>[];
  /** Files to write; `null` deletes one. */
  files?: Record<string, string | null>;
  /** Files to write and leave out of the commit. */
  unstaged?: Record<string, string>;
  message?: string;
}

/** What `explain` and the docs say of a rule. A test commits each example. */
export interface RuleInfo {
  id: string;
  level: Level;
  /** `preset: strict` makes it an error. */
  strict?: true;
  finds: string;
  why: string;
  example: { before?: Example; wrong: Example; right: Example };
}
