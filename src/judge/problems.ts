import type { Finding } from "../base/finding.js";
import type { Level, Problem, RuleInfo } from "../base/rule.js";
import { addTo, memoized } from "../base/values.js";
import { type Config, levelOf } from "../config/config.js";
import { type Conventions, jsonId, type TaskList } from "../model/task-list.js";
import type { ListRule, Rule, TaskProblem } from "../rules/rule.js";

/** A problem on its way to becoming a finding. */
export interface JudgedProblem extends TaskProblem {
  rule: Rule & Pick<ListRule, "blocksAtAnyAge">;
  /** The list that it is in. */
  list?: TaskList;
}

/** The rule as users see it, where a format reports a shared one under an id of its own. */
export function reportedRule(rule: RuleInfo, format: Conventions | undefined): RuleInfo {
  const id = format?.aliases?.[rule.id];
  return id === undefined ? rule : { ...rule, id };
}

export function levelFor(rule: Rule, config: Config, format?: Conventions): Level {
  if (rule.needs && format && !format[rule.needs]) return "off";
  return levelOf(reportedRule(rule, format), config, format?.levels?.[rule.id]);
}

/** Picks the rules that are on. A range asks for each commit, so the answer is kept. */
export function rulesOn<Each extends Rule>(rules: readonly Each[]): (config: Config, format?: Conventions) => Each[] {
  const known = memoized((_: Config) => new Map<string | undefined, Each[]>());
  return (config, format) => {
    const on = known(config).get(format?.name) ?? rules.filter((rule) => levelFor(rule, config, format) !== "off");
    known(config).set(format?.name, on);
    return on;
  };
}

export function isError({ rule, list, severity }: JudgedProblem, config: Config): boolean {
  if (severity === "warning") return false;
  const usual = severity === "error" ? "error" : list?.format.levels?.[rule.id];
  return levelOf(reportedRule(rule, list?.format), config, usual) === "error";
}

/** Leaves out each problem that another stands for. One that is off, waived or milder stands for none. */
export function withoutEchoes(problems: JudgedProblem[], config: Config): JudgedProblem[] {
  return problems.filter(
    (problem) =>
      !problem.yieldsTo?.some((rule) =>
        problems.some((other) => other.rule === rule && (isError(other, config) || !isError(problem, config))),
      ),
  );
}

export function asWarning<Item extends JudgedProblem>(problem: Item): Item {
  return { ...problem, severity: "warning" };
}

/** A problem that passes for a reason, which every report must show. */
export function excused(problem: JudgedProblem, why: string): JudgedProblem {
  return { ...problem, message: `${problem.message} (${why})`, fix: undefined, severity: "warning", isExcused: true };
}

export function toFinding(problem: JudgedProblem, config: Config): Finding {
  const { rule, list, message, fix, task, at, isExcused } = problem;
  const { id } = reportedRule(rule, list?.format);
  const isNumber = task !== undefined && !list && /^\d+$/.test(task);
  return {
    rule: id,
    severity: isError(problem, config) ? "error" : "warning",
    message,
    fix,
    ...(at && list ? list.locate(at.task, at.path, at.part) : problem.place?.()),
    task: isNumber ? Number(task) : task !== undefined && list ? jsonId(list.format, task) : task,
    about: `${rule.id} ${list?.key} ${task ?? problem.field}`,
    rewording: problem.rewording,
    isExcused,
  };
}

const identityOf = ({ task, field }: Problem) => `${task} ${field}`;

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

/** The problems that no earlier version had. Each old one accounts for one, so a second problem in one field is new. */
export function newProblems<Item extends Problem>(now: Item[], earlier: readonly Problem[][]): Item[] {
  let fresh = now;
  for (const before of earlier) {
    if (before === now) return [];
    // Equal words first, so that the blame falls on the problem that is really new.
    const [left, pool] = withoutMatches(fresh, before, ({ message }) => message);
    [fresh] = withoutMatches(left, pool, identityOf);
  }
  return fresh;
}
