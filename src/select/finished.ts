import { counted } from "../base/text.js";
import { checksOf, dueForChecks } from "../facts/checks.js";
import type { GitContext } from "../facts/context.js";
import { finishedIn, listChanges } from "../facts/list-changes.js";
import { inputFor, readCommitVersion, type Version } from "../facts/version.js";
import { FORMATS, readLists } from "../formats/registry.js";
import type { FinishedTask, Report } from "../judge/report.js";
import { checkKey } from "../model/checks.js";
import type { Task } from "../model/task.js";
import type { TaskList } from "../model/task-list.js";
import type { ListedTask } from "../rules/rule.js";
import { uncommittedChange } from "./disk.js";

export interface FinishedInRange extends ListedTask {
  finished: FinishedTask;
}

async function listIn(context: GitContext, version: Version, { format, path, key }: FinishedTask) {
  // Also a format that the range has turned off since.
  const plan = FORMATS.find(({ name, isLedger }) => name === format.name && !isLedger);
  const lists = plan ? (await readLists(plan, inputFor(context, plan, version), [path])).lists : version.ledgers;
  return lists.find((list) => list.key === key && list.isWhole);
}

/** It may have been renumbered or reworded since, or moved to another ledger. */
function laterVersionOf({ task: { id, title } }: FinishedTask, own: TaskList | undefined, others: readonly TaskList[]) {
  const find = (list: TaskList | undefined, task: Task | undefined) => list && task && { list, task };
  const byTitle = (list: TaskList | undefined) =>
    find(
      list,
      list?.tasks.find((each) => each.title === title),
    );
  const byId = find(own, own?.byId.get(id));
  return byId?.task.title === title && byId ? byId : (byTitle(own) ?? byId ?? others.map(byTitle).find(Boolean));
}

/** The tasks that a range finished and that checks apply to, as `now` has them. Of a list that is gone, as they were. */
export async function stillFinished(context: GitContext, now: Version, all: readonly FinishedTask[]) {
  const lists = new Map<string, TaskList | undefined>();
  const found = new Map<unknown, FinishedInRange>();
  for (const finished of all.toReversed()) {
    const name = `${finished.format.name} ${finished.key}`;
    if (!lists.has(name)) {
      const then = async () => listIn(context, await readCommitVersion(context, finished.commit, now), finished);
      lists.set(name, (await listIn(context, now, finished)) ?? (await then()));
    }
    const item = laterVersionOf(finished, lists.get(name), finished.format.isLedger ? now.ledgers : []);
    if (item?.task.status === "Done" && !found.has(item.task)) found.set(item.task, { ...item, finished });
  }
  return dueForChecks([...found.values()].reverse());
}

/** For a check in CI, which runs no code: says what is left to `verify`. */
export async function noteChecksLeft(context: GitContext, disk: Version, report: Report): Promise<void> {
  const commands = new Set<string>();
  for (const { list, task, finished } of await stillFinished(context, disk, report.finished)) {
    const { checks } = await checksOf(disk.snapshot, context.config, list, task);
    for (const check of checks) commands.add(checkKey(check));
    finished.proof = checks.length > 0 ? "left to dtask-lint verify" : "stated";
  }
  if (commands.size > 0)
    report.notes.push(
      `${counted(commands.size, "check")} of finished tasks not run here; dtask-lint verify runs ${commands.size > 1 ? "them" : "it"}`,
    );
}

/** The tasks that are Done on disk and not in HEAD, as far as checks apply to them. */
export async function finishedOnDisk(context: GitContext, disk: Version): Promise<ListedTask[]> {
  const { changes } = await listChanges(context, await uncommittedChange(context, disk));
  return dueForChecks(finishedIn(changes));
}
