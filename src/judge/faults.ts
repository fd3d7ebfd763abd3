import { PastLimit } from "../base/limits.js";
import { type Config, levelOf } from "../config/config.js";
import { unsharedTasks } from "../formats/dtask/compare.js";
import type { Ledger } from "../formats/dtask/ledger.js";
import { isClosed } from "../formats/dtask/states.js";
import type { PlanCheck } from "../formats/index.js";
import { LEDGER_RULES } from "../rules/registry.js";
import type { LedgerProblem, LedgerRule } from "../rules/rule.js";
import { newProblems, type Raised } from "./raised.js";

/** A fault in the files as they are. */
export interface Fault extends Raised {
  /** An earlier version had it too. */
  isOld: boolean;
  blocksAtAnyAge?: boolean;
}

/** In a walk each version is judged twice, as a commit and then as a parent, so the result is kept. */
function problemsOf(rule: LedgerRule, ledger: Ledger, config: Config): LedgerProblem[] {
  const kept = ledger.derived.get(rule) as { config: Config; problems: LedgerProblem[] } | undefined;
  if (kept?.config === config) return kept.problems;
  const problems = [...rule.check(ledger, config)];
  ledger.derived.set(rule, { config, problems });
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

function faultsOf(
  config: Config,
  [ledger, ...earlier]: [Ledger, ...Ledger[]],
  parents: readonly Ledger[],
  find: typeof problemsOf,
): Fault[] {
  for (const { fault } of ledger.files) if (fault instanceof PastLimit) throw fault;
  let faults: Fault[] = [];
  for (const rule of LEDGER_RULES) {
    const all = levelOf(rule, config) === "off" ? [] : find(rule, ledger, config);
    if (all.length === 0) continue;
    const now = rule.id.startsWith("task/") ? all.filter((problem) => !wasClosed(problem, parents)) : all;
    const before = now.length === 0 ? [] : earlier.map((version) => find(rule, version, config));
    faults = faults.concat(aged(rule, now, before));
  }
  return faults;
}

/** Every fault of a ledger. `earlier` tells old from new, and `parents` tell which tasks were closed already. */
export function ledgerFaults(config: Config, ledger: Ledger, earlier: readonly Ledger[], parents = earlier): Fault[] {
  return faultsOf(config, [ledger, ...earlier], parents, problemsOf);
}

/** The same, but for the faults inside tasks that both versions share, which can only be old ones. */
export function faultsSince(config: Config, ledger: Ledger, parent: Ledger): Fault[] {
  const [fresh, stale] = unsharedTasks(ledger, parent);
  return faultsOf(config, [ledger, parent], [parent], (rule, version) =>
    rule.checkTask ? (version === ledger ? fresh : stale).flatMap(rule.checkTask) : problemsOf(rule, version, config),
  );
}

export function planFaults(config: Config, { states }: PlanCheck): Fault[] {
  return states.flatMap(({ rule, now, earlier }) => (levelOf(rule, config) === "off" ? [] : aged(rule, now, earlier)));
}
