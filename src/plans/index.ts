import type { Problem, RuleInfo } from "../base/rule.js";
import type { Config } from "../config/config.js";
import type { Snapshot } from "../snapshot/snapshot.js";

export interface PlanRequest {
  config: Config;
  after: Snapshot;
  /** The versions to compare with: a commit's parents. */
  earlier: readonly Snapshot[];
  /** Only the plans that these paths belong to; every plan when absent. */
  paths: readonly string[] | undefined;
}

export interface PlanCheck {
  /** How many plans were read. */
  count: number;
  notes: string[];
  /** Faults in the files as they are, with the same rule's faults in each earlier version. */
  states: { rule: RuleInfo; now: Problem[]; earlier: Problem[][] }[];
  /** Faults of the step from the earlier versions to this one. */
  changes: { rule: RuleInfo; problems: Problem[] }[];
}

export const PLAN_RULES: readonly RuleInfo[] = [];

export function isPlanFile(_path: string, _config: Config): boolean {
  return false;
}

export async function checkPlans(_request: PlanRequest): Promise<PlanCheck> {
  return { count: 0, notes: [], states: [], changes: [] };
}
