import type { Place } from "./source.js";

export type Level = "error" | "warn" | "off";

/** What a rule or a reader reports. The engine makes a finding of it. */
export interface Problem {
  message: string;
  fix?: string;
  /** The id of the task that it is about. */
  task?: string;
  /** With the rule and the task, tells this problem from others across versions. Never a line number. */
  field?: string;
  /** Called only for problems that get reported, as positions cost a second parse. */
  place?: () => Place;
  /** Overrides the rule's default level. An error stays a warning where the config sets the rule to `warn`. */
  severity?: "error" | "warning";
}

export interface RuleProblem extends Problem {
  rule: RuleInfo;
}

/** A repository in brief. A task's missing fields take valid values. */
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
  /** `off` in the config only lowers it to a warning. */
  isAlwaysOn?: true;
  /** Its level for a single edit on disk, whatever the config says: one by a command, or one that the guard sees. */
  editLevels?: { command: Level; hand: Level };
  /** The shared rule that one format reports under this id. The reason and the example are that rule's. */
  aliasOf?: string;
  finds: string;
  why: string;
  example: { before?: Example; wrong: Example; right: Example };
}
