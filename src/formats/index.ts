// Every hook loads this file, so it leads only to path tests and rule descriptions. The rest loads when a plan is met.
import type { RuleInfo } from "../base/rule.js";
import type { Config } from "../config/config.js";
import { KINDS, kindsOn, settingOf } from "./kinds.js";
import { newPlanCheck, type PlanCheck, type PlanRequest } from "./request.js";

export type { PlanCheck };

export const PLAN_RULES: readonly RuleInfo[] = KINDS.flatMap(({ rules }) => rules);

export function isPlanFile(path: string, config: Config): boolean {
  return KINDS.some((kind) => config.plans[kind.name] !== false && kind.owns(path, settingOf(kind, config)));
}

export async function checkPlans(request: PlanRequest): Promise<PlanCheck> {
  const { config, after, earlier, paths, origin } = request;
  const result = newPlanCheck();
  for (const kind of kindsOn(config)) {
    const setting = settingOf(kind, config);
    let isMet = paths ? paths.some((path) => kind.owns(path, setting)) : setting !== undefined;
    // A merge that keeps its first parent's file changes no path, and may still lose the other side's work.
    for (const snapshot of paths ? (origin ? earlier.slice(1) : []) : [after]) {
      isMet ||= await kind.mayBeIn({ snapshot, setting });
    }
    if (isMet) await (await import("./check.js")).checkKind(kind, request, result);
  }
  return result;
}
