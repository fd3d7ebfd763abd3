import { PastLimit } from "../base/limits.js";
import { memoized } from "../base/values.js";
import { type Config, levelOf } from "../config/config.js";
import type { Ledger } from "../ledger/ledger.js";
import { isClosed } from "../ledger/states.js";
import type { PlanCheck } from "../plans/index.js";
import { LEDGER_RULES } from "../rules/registry.js";
import type { LedgerProblem, LedgerRule } from "../rules/rule.js";
import { newProblems, type Raised } from "./raised.js";

/** A fault in the files as they are. */
export interface Fault extends Raised {
  /** An earlier version had it too. */
  isOld: boolean;
  blocksAtAnyAge?: boolean;
}

// In a walk each version is judged twice: as a commit, then as a parent.
const resultsUnder = memoized((_: Config) => memoized((_: Ledger) => new Map<LedgerRule, LedgerProblem[]>()));

function problemsOf(rule: LedgerRule, ledger: Ledger, config: Config): LedgerProblem[] {
  const results = resultsUnder(config)(ledger);
  const problems = results.get(rule) ?? [...rule.check(ledger, config)];
  results.set(rule, problems);
  return problems;
}

function aged(
  rule: Raised["rule"] & { blocksAtAnyAge?: true },
  now: LedgerProblem[],
  earlier: LedgerProblem[][],
): Fault[] {
  const fresh = new Set(newProblems(now, earlier));
  return now.map((problem) => ({ rule, problem, isOld: !fresh.has(problem), blocksAtAnyAge: rule.blocksAtAnyAge }));
}

/** Nobody may edit a closed task, so task rules pass over those that were closed before, or come closed in a first import. */
function wasClosed({ at }: LedgerProblem, earlier: readonly Ledger[]): boolean {
  if (!at) return false;
  return earlier.length === 0
    ? isClosed(at.task.status)
    : earlier.some((ledger) => isClosed(ledger.statusOf(at.task.id)));
}

/** Every fault of a ledger. `earlier` tells old from new, and `parents` tell which tasks were closed already. */
export function ledgerFaults(config: Config, ledger: Ledger, earlier: readonly Ledger[], parents = earlier): Fault[] {
  for (const { fault } of ledger.files) if (fault instanceof PastLimit) throw fault;
  return LEDGER_RULES.flatMap((rule) => {
    const all = levelOf(rule, config) === "off" ? [] : problemsOf(rule, ledger, config);
    const now = rule.id.startsWith("task/") ? all.filter((problem) => !wasClosed(problem, parents)) : all;
    return now.length === 0
      ? []
      : aged(
          rule,
          now,
          earlier.map((version) => problemsOf(rule, version, config)),
        );
  });
}

export function planFaults(config: Config, { states }: PlanCheck): Fault[] {
  return states.flatMap(({ rule, now, earlier }) => (levelOf(rule, config) === "off" ? [] : aged(rule, now, earlier)));
}
