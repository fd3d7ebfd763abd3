import { shown } from "../base/text.js";
import { statusMoved } from "../formats/dtask/compare.js";
import { isClosed, isConfirmed, isUnderway } from "../formats/dtask/states.js";
import type { Task } from "../formats/dtask/task.js";
import { headerFor } from "../message/complete.js";
import type { CommitChange } from "./rule.js";

export interface Fit {
  task: Task;
  kind: "completed" | "checkpoint" | "follow-up";
}

const MOST_OFFERED = 3;
const LONGEST_HEADER = 300;

export function movedHere({ comparison }: CommitChange, task: Task): boolean {
  return comparison?.changed.some((change) => change.after === task && statusMoved(change)) ?? false;
}

/** The header that tells the truth about this task, if any does. */
export function fitFor(commit: CommitChange, task: Task): Fit | undefined {
  const isOpenToCompletion = !commit.comparison || movedHere(commit, task);
  if ((task.status === "Done" || task.status === "InReview") && isOpenToCompletion) return { task, kind: "completed" };
  if (isConfirmed(task.status)) return { task, kind: "checkpoint" };
  return isClosed(task.status) && !movedHere(commit, task) ? { task, kind: "follow-up" } : undefined;
}

/** The tasks that this commit may be about, the likeliest first. */
export function fits(commit: CommitChange): Fit[] {
  const { finished, ledger, message, workFiles, files } = commit;
  if (finished.length > 0) return finished.slice(0, MOST_OFFERED).map((task) => ({ task, kind: "completed" }));
  const named = ledger?.byId.get(message.claim?.tasks[0] ?? 0);
  const own = named && fitFor(commit, named);
  if (own) return [own];
  if (workFiles.length === 0 && files?.length) return [];
  const confirmed = ledger?.file.tasks.filter(({ status }) => isConfirmed(status)) ?? [];
  const underway = confirmed.filter(({ status }) => isUnderway(status));
  return (underway.length > 0 ? underway : confirmed)
    .slice(0, MOST_OFFERED)
    .map((task) => ({ task, kind: "checkpoint" }));
}

export function showFit({ task, kind }: Fit): string {
  return shown(headerFor(task, kind), LONGEST_HEADER);
}
