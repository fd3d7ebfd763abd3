import type { Problem, RuleInfo } from "../base/rule.js";
import type { Config } from "../config/config.js";
import type { Snapshot } from "../snapshot/snapshot.js";

/** What the sides of a merge started from, and the paths that the merged-in sides have changed since. */
interface MergeOrigin {
  bases: Snapshot[];
  paths: string[];
}

export interface PlanRequest {
  config: Config;
  after: Snapshot;
  /** The versions to compare with: a commit's parents. */
  earlier: readonly Snapshot[];
  /** Only the plans that these paths belong to; every plan when absent. */
  paths: readonly string[] | undefined;
  /** For a merge. Without it, whatever agrees with one parent passes. */
  origin?: () => MergeOrigin;
}

export interface PlanCheck {
  /** How many plans were read. */
  count: number;
  /** Some format is in use, though all its plans may be archived. Only known when every plan was asked for. */
  isInUse: boolean;
  notes: string[];
  /** Faults in the files as they are, with the same rule's faults in each earlier version. */
  states: { rule: RuleInfo; now: Problem[]; earlier: Problem[][] }[];
  /** Faults of the step from the earlier versions to this one. */
  changes: { rule: RuleInfo; problems: Problem[] }[];
}

export function newPlanCheck(): PlanCheck {
  return { count: 0, isInUse: false, notes: [], states: [], changes: [] };
}
