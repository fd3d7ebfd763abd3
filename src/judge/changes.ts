import { nameOf } from "../base/paths.js";
import { listed } from "../base/text.js";
import type { Change } from "../facts/change.js";
import type { Context } from "../facts/context.js";
import type { Revert } from "../facts/revert.js";
import { inputFor } from "../facts/version.js";
import { tasksInLog } from "../facts/work-log.js";
import { FORMATS } from "../formats/registry.js";
import { shortId } from "../git/commits.js";
import { isIgnored } from "../git/repository.js";
import { approverIn } from "../message/values.js";
import { type Comparison, setback } from "../model/compare.js";
import type { Task } from "../model/task.js";
import { CHANGE_RULES } from "../rules/registry.js";
import type { ChangeFacts, ListChange } from "../rules/rule.js";
import { excused, type JudgedProblem, levelFor, rulesOn } from "./problems.js";

const changeRules = rulesOn(CHANGE_RULES);

async function changeFacts(
  { config, repository }: Context,
  change: Change,
  own: ListChange,
  comparison: Comparison,
): Promise<ChangeFacts> {
  const { message, after } = change;
  const needsReason = message && !message.hasProse && comparison.changed.some((each) => setback(each, comparison));
  const logged = needsReason ? await tasksInLog(config, change) : undefined;
  const ignores = (path: string) => repository !== undefined && isIgnored(repository, path, { evenIfTracked: true });
  const path = own.isRemoved ? own.before?.path : undefined;
  const isNamed = path !== undefined && (after.own?.config ?? config).ledger?.includes(path);
  const isIgnoredNow = path !== undefined && ignores(path);
  const editsIgnoreRules = path !== undefined && change.files?.some((file) => nameOf(file) === ".gitignore");
  return {
    ...own,
    comparison,
    config,
    snapshot: after.snapshot,
    approver: message && approverIn(message),
    untracked: isNamed && isIgnoredNow ? "named" : isIgnoredNow || editsIgnoreRules ? "unnamed" : undefined,
    isIgnored: ignores,
    // Before there is a message, the reason may still come.
    isExplained: (id) => logged?.has(id) ?? true,
  };
}

async function runRules(facts: ChangeFacts): Promise<JudgedProblem[]> {
  const { config, format, before, after, comparison, isRemoved } = facts;
  const list = after ?? before;
  const problems: JudgedProblem[] = [];
  // A new ledger is an import, but for the tasks that come from another one here.
  const known = new Set(before ? [] : comparison.changed.flatMap((each) => (each.before ? each.after : [])));
  const moved = known.size > 0 && format.isLedger && partOf(facts, (task) => known.has(task));
  for (const rule of isRemoved || comparison.changed.length + comparison.lost.length > 0
    ? changeRules(config, format)
    : []) {
    const seen = before || rule.readsNewLists ? facts : moved;
    const found = seen ? rule.check(seen) : [];
    for (const problem of found instanceof Promise ? await found : found) problems.push({ ...problem, rule, list });
  }
  return problems;
}

/** What the format's own rules find. In a merge, they see only a list that no side has removed. */
async function ownProblems(
  context: Context,
  change: Change,
  { format: { name }, before, after, isRemoved, earlier }: ListChange,
): Promise<JudgedProblem[]> {
  const { config } = context;
  const format = FORMATS.find((each) => each.name === name);
  const adapter = await format?.load();
  if (!format || !adapter?.compare || !before || (after ? !after.isWhole : !isRemoved)) return [];
  const [first = [], ...others] = earlier
    .filter(({ isWhole }) => isWhole)
    .map((side) => [...(adapter.compare?.(side, after, inputFor(context, format, change.after)) ?? [])]);
  return first
    .filter(({ rule, field }) =>
      others.every((side) => side.some((each) => each.rule === rule && each.field === field)),
    )
    .filter(({ rule }) => levelFor(rule, config) !== "off")
    .map((problem) => ({ ...problem, list: after ?? before }));
}

function partOf(facts: ChangeFacts, has: (task: Task) => boolean): ChangeFacts {
  const { comparison, isRemoved } = facts;
  const [changed, lost] = [comparison.changed.filter(({ after }) => has(after)), comparison.lost.filter(has)];
  return { ...facts, comparison: { ...comparison, changed, lost }, isRemoved: isRemoved && lost.length > 0 };
}

/** The problems of what a change does to the tasks. What a revert loses, reopens or rewords is a warning. */
export async function changeProblems(
  context: Context,
  change: Change,
  changes: readonly ListChange[],
  revert?: Revert,
): Promise<JudgedProblem[]> {
  let problems: JudgedProblem[] = [];
  for (const own of changes) {
    if (own.before === own.after && own.earlier.length === 1) continue;
    const facts = own.comparison && (await changeFacts(context, change, own, own.comparison));
    if (!facts) continue;
    if (!revert?.tasks.size) {
      problems = problems.concat(await runRules(facts), await ownProblems(context, change, own));
      continue;
    }
    const undone = await runRules(partOf(facts, (task) => revert.tasks.has(task)));
    const why = `reverts ${listed(revert.commits.map(shortId))}`;
    problems = problems.concat(
      undone.filter(({ rule }) => rule.findsLoss || rule.isLock).map((problem) => excused(problem, why)),
      await runRules(partOf(facts, (task) => !revert.tasks.has(task))),
    );
  }
  return problems;
}
