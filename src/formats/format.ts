import type { Problem, RuleInfo } from "../base/rule.js";
import type { PlanName } from "../config/config.js";
import type { Snapshot } from "../snapshot/snapshot.js";
import type { PlanCommands, Repair } from "./desk.js";

/** The files of one version, and the format's own path if the config gives one. */
export interface Version {
  snapshot: Snapshot;
  setting: string | undefined;
}

export interface Fault extends Problem {
  rule: RuleInfo;
}

/** The least that is read and judged as one. It goes by a key, mostly the path of its file. */
export interface Plan {
  faults: Fault[];
}

/** A file that has a plan's name but is not read as one, and the note that says why. */
export interface PassedOver {
  note: string;
}

/** The step from an earlier version to `now`. */
export interface Change {
  before: Version;
  now: Version;
  paths: readonly string[];
  isMerge: boolean;
}

/** What every hook knows of a format: it opens no file and loads no parser. */
export interface PlanKind {
  name: PlanName;
  rules: readonly RuleInfo[];
  /** The names of the files that can be checked by themselves. */
  fileName: RegExp;
  /** Where its files are, if they depend on each other. */
  usualFolder?: string;
  owns(path: string, setting: string | undefined): boolean;
  /** False only where there is surely no such plan. */
  mayBeIn(version: Version): Promise<boolean>;
  load(): Promise<PlanFormat>;
}

export interface PlanFormat<Read extends Plan = Plan> extends PlanCommands {
  /** The keys of every plan. */
  all(version: Version): Promise<string[]>;
  /** The keys of the plans that a change of these paths, all of them owned, can affect. */
  touched(paths: readonly string[], now: Version, earlier: readonly Version[]): Promise<string[]>;
  read(version: Version, key: string): Promise<Read | PassedOver | undefined>;
  /** The faults of a change to one plan. `after` is absent when the plan is gone. */
  compare(before: Read, after: Read | undefined, change: Change): Promise<Fault[]> | Fault[];
  /** False where `compare` is sure to find nothing, which spares reading the earlier version. */
  needsEarlier?(after: Read): boolean;
  /** Whether the method is in use though it has no plan just now, as when all are archived. */
  hasTraces?(version: Version): Promise<boolean>;
  /** What `--fix` does to these plans. */
  repairs?(version: Version, keys: readonly string[]): Promise<Repair[]>;
}

export function isPlan<Read extends Plan>(read: Read | PassedOver | undefined): read is Read {
  return read !== undefined && "faults" in read;
}
