import { PathSet } from "../base/path-set.js";
import { shown } from "../base/text.js";
import { projectFolder } from "../formats/dtask/ledger.js";
import { headerFor } from "../message/complete.js";
import { statusMoved } from "../model/compare.js";
import { isClosed, isConfirmed, isOpen, isUnderway } from "../model/status.js";
import type { Task } from "../model/task.js";
import type { TaskList } from "../model/task-list.js";
import type { CommitFacts, ListedTask } from "./rule.js";

/** A header that tells the truth about a task. */
export interface Fit extends ListedTask {
  kind: "completed" | "checkpoint" | "follow-up";
}

const MOST_OFFERED = 3;
const LONGEST_HEADER = 300;

export function movedHere(commit: CommitFacts, { list, task }: ListedTask): boolean {
  return commit.comparisonOf(list)?.changed.some((change) => change.after === task && statusMoved(change)) ?? false;
}

/** The blocker that keeps work on a confirmed task from starting. */
export function blockerOfUnstarted(commit: CommitFacts, item: ListedTask): string | undefined {
  const { list, task } = item;
  if (task.status !== "InSpec" || movedHere(commit, item)) return undefined;
  return task.blockedBy.find(
    (id) => isOpen(list.statusOf(id)) && list.statusOf(id) !== "InReview" && !list.inOneCycle(task.id, id),
  );
}

export function fitFor(commit: CommitFacts, item: ListedTask): Fit | undefined {
  const { status } = item.task;
  const isOpenToCompletion = !commit.comparisonOf(item.list) || movedHere(commit, item);
  if ((status === "Done" || status === "InReview") && isOpenToCompletion) return { ...item, kind: "completed" };
  if (isConfirmed(status)) return blockerOfUnstarted(commit, item) ? undefined : { ...item, kind: "checkpoint" };
  return isClosed(status) && !movedHere(commit, item) ? { ...item, kind: "follow-up" } : undefined;
}

/** The tasks that this commit may be about: those that it finishes or names, or else those whose work it could be. */
export function fits(commit: CommitFacts): Fit[] {
  const { finished, ledger, ledgers, message, workFiles, files } = commit;
  if (finished.length > 0) return finished.slice(0, MOST_OFFERED).map((item) => ({ ...item, kind: "completed" }));
  const task = ledger?.byId.get(message.claim?.tasks[0] ?? "");
  const named = ledger && task && fitFor(commit, { list: ledger, task });
  if (named) return [named];
  const listsFiles = ({ files }: Task) => {
    const own = PathSet.of(files);
    return workFiles.some((path) => own.covers(path));
  };
  const mayBeMeant = (item: ListedTask) => {
    if (workFiles.length === 0 && files?.length) return false;
    const { status, files: own } = item.task;
    return isConfirmed(status) && (own.length > 0 ? listsFiles(item.task) : isUnderway(status));
  };
  return (ledger ? [ledger] : ledgers)
    .flatMap((list) => list.tasks.map((each) => ({ list, task: each })))
    .filter(mayBeMeant)
    .flatMap((item) => fitFor(commit, item) ?? [])
    .slice(0, MOST_OFFERED);
}

/** The command that takes a Done back. Commands use the nearest ledger, so among several it says where to run it. */
export function backToReview({ ledgers }: CommitFacts, list: TaskList | undefined, id: string): string {
  const folder = list && ledgers.length > 1 ? `, in ${shown(projectFolder(list.path), 200) || "the root folder"}` : "";
  return `dtask-lint move ${id} InReview${folder}`;
}

export function showFit(commit: CommitFacts, { list, task, kind }: Fit): string {
  return shown(headerFor(task, kind, commit.tagFor(list)), LONGEST_HEADER);
}
