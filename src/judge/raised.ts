import type { Problem, RuleInfo } from "../base/rule.js";
import { addTo } from "../base/values.js";
import { type Config, levelOf } from "../config/config.js";
import type { Ledger } from "../formats/dtask/ledger.js";
import type { LedgerProblem } from "../rules/rule.js";
import type { Reported } from "./report.js";

/** A problem on its way to becoming a finding. */
export interface Raised {
  rule: RuleInfo;
  problem: LedgerProblem;
  isWarning?: boolean;
}

export function toFinding({ rule, problem, isWarning }: Raised, config: Config, ledger: Ledger | undefined): Reported {
  const { message, fix, task, at } = problem;
  const place = at && ledger ? ledger.placeOf(at.task, at.path, at.part) : problem.place?.();
  const isError = levelOf(rule, config) === "error" && !isWarning && !problem.isWarning;
  return { rule: rule.id, severity: isError ? "error" : "warning", message, fix, ...place, task };
}

export const identityOf = ({ task, field }: Problem) => `${task} ${field}`;

function withoutMatches<Item extends Problem>(
  problems: Item[],
  pool: Problem[],
  keyOf: (problem: Problem) => unknown,
): [Item[], Problem[]] {
  if (problems.length === 0 || pool.length === 0) return [problems, pool];
  const spare = new Map<unknown, Problem[]>();
  for (const problem of pool) addTo(spare, keyOf(problem), problem);
  return [problems.filter((problem) => !spare.get(keyOf(problem))?.pop()), [...spare.values()].flat()];
}

/** The problems that no earlier version had. Each old one accounts for one, so a second fault in one field is new. */
export function newProblems<Item extends Problem>(now: Item[], earlier: readonly Problem[][]): Item[] {
  let fresh = now;
  for (const before of earlier) {
    if (before === now) return [];
    // Equal words first, so that the blame falls on the fault that is really new.
    const [left, pool] = withoutMatches(fresh, before, ({ message }) => message);
    [fresh] = withoutMatches(left, pool, identityOf);
  }
  return fresh;
}
