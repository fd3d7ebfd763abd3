import { groupBy, memoized } from "../base/values.js";
import type { Config } from "../config/config.js";
import { unsharedTasks } from "../model/pair.js";
import { isClosed } from "../model/status.js";
import type { TaskList } from "../model/task-list.js";
import { LIST_RULES } from "../rules/registry.js";
import type { ListRule, Rule, TaskProblem } from "../rules/rule.js";
import { type JudgedProblem, levelFor, newProblems, rulesOn } from "./problems.js";

/** A problem in a list as it is. */
export interface ListProblem extends JudgedProblem {
  /** An earlier version had it too. */
  isOld: boolean;
}

const listRules = rulesOn(LIST_RULES);
const resultsOf = memoized((_: TaskList) => new Map<ListRule, { config: Config; problems: TaskProblem[] }>());

/** In a range each version is judged twice, as a commit and then as a parent, so the result is kept. */
function problemsOf(rule: ListRule, list: TaskList, config: Config): TaskProblem[] {
  const kept = resultsOf(list).get(rule);
  if (kept?.config === config) return kept.problems;
  const problems = [...rule.check(list, config)];
  resultsOf(list).set(rule, { config, problems });
  return problems;
}

/** Closed before this change, or closed in a first import. */
function wasClosed({ at }: TaskProblem, earlier: readonly TaskList[]): boolean {
  if (!at) return false;
  return earlier.length === 0 ? isClosed(at.task.status) : earlier.some((list) => isClosed(list.statusOf(at.task.id)));
}

interface Options {
  /** The versions that tell which tasks were closed already. The default is `earlier`. */
  parents?: readonly TaskList[];
  /** Leave out the problems inside tasks that the one earlier version shares, which can only be old. */
  skipsSharedTasks?: boolean;
}

/** The problems of a list. `earlier` tells old from new. Throws `PastLimit`. */
export function listProblems(
  config: Config,
  list: TaskList,
  earlier: readonly TaskList[],
  options: Options = {},
): ListProblem[] {
  const { format, pastLimit } = list;
  if (pastLimit) throw pastLimit;
  const { parents = earlier, skipsSharedTasks } = options;
  const [only] = skipsSharedTasks && earlier.length === 1 ? earlier : [];
  if (only === list) return [];
  const [fresh, stale] = only ? unsharedTasks(list, only) : [];
  const find = (rule: ListRule, version: TaskList) => {
    const { checkTask } = rule;
    const tasks = version === list ? fresh : stale;
    return checkTask && tasks ? tasks.flatMap((task) => checkTask(task, format)) : problemsOf(rule, version, config);
  };
  const problems: ListProblem[] = [];
  const add = (rule: Rule, now: TaskProblem[], before: (version: TaskList) => TaskProblem[]) => {
    const added = new Set(now.length > 0 ? newProblems(now, earlier.map(before)) : []);
    for (const problem of now) problems.push({ ...problem, rule, list, isOld: !added.has(problem) });
  };
  for (const rule of listRules(config, format)) {
    const all = find(rule, list);
    if (all.length === 0) continue;
    add(rule, rule.skipsClosedTasks ? all.filter((problem) => !wasClosed(problem, parents)) : all, (version) =>
      find(rule, version),
    );
  }
  for (const [rule, own] of groupBy(list.problems, (problem) => problem.rule))
    if (levelFor(rule, config) !== "off")
      add(rule, own, (version) => version.problems.filter((each) => each.rule === rule));
  return problems;
}
