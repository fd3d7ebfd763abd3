import { pairById, pairByText } from "./pair.js";
import { isConfirmed, isOpen } from "./status.js";
import { isInvalid, NO_ID, sameTask, type Task } from "./task.js";
import { type Conventions, taskName } from "./task-list.js";
import type { TaskSet } from "./task-set.js";

/** A task that is new, or not as it was. */
export interface TaskChange {
  before: Task | undefined;
  after: Task;
  /** `before` is a draft, but the task has been confirmed at another time. */
  wasConfirmed?: boolean;
}

export interface Comparison {
  format: Conventions;
  earlier: TaskSet;
  later: TaskSet;
  changed: TaskChange[];
  lost: Task[];
  /** The old id of each task that has a new one, by its new id. */
  renumbered: Map<string, string>;
}

export function compareTasks(format: Conventions, earlier: TaskSet, later: TaskSet): Comparison {
  const isById = format.pairsBy === "id";
  const { pairs, lost } = (isById ? pairById : pairByText)(earlier, later);
  const changed: TaskChange[] = [];
  const renumbered = new Map<string, string>();
  for (const [after, before] of pairs) {
    if (before && before.id !== after.id) renumbered.set(after.id, before.id);
    // An id that is missing or taken is the task's one finding.
    if (isById && (after.id === NO_ID || (!before && later.collisions.has(after.id)))) continue;
    if (!before || !sameTask(before, after)) changed.push({ before, after });
  }
  return { format, earlier, later, changed, lost, renumbered };
}

/** The status changed, other than by mending one that broke the schema. */
export function statusMoved({ before, after }: TaskChange): boolean {
  return after.status !== undefined && before?.status !== after.status && !(before && isInvalid(before, "status"));
}

export function becameDone(change: TaskChange): boolean {
  return change.after.status === "Done" && statusMoved(change);
}

export function missingFrom<Id>(ids: readonly Id[], others: readonly Id[]): Id[] {
  const present = new Set(others);
  return ids.filter((id) => !present.has(id));
}

/** Blockers that a task gained or lost, leaving out Done ones and repairs. */
export function blockerChanges(
  { before, after }: TaskChange,
  { earlier, later, renumbered }: Comparison,
): { added: string[]; dropped: string[] } {
  if (!before || isInvalid(before, "blocked_by") || isInvalid(after, "blocked_by")) return { added: [], dropped: [] };
  const wasBroken = (id: string) =>
    !earlier.byId.has(id) ||
    earlier.collisions.has(id) ||
    earlier.statusOf(id) === "Cancelled" ||
    earlier.inOneCycle(before.id, id);
  // A blocker that is open again gets back the links that were cleared when it was Done.
  const isReopened = (id: string) => earlier.statusOf(id) === "Done";
  return {
    added: missingFrom(after.blockedBy, before.blockedBy).filter(
      (id) => later.statusOf(id) !== "Done" && !renumbered.has(id) && !isReopened(id),
    ),
    dropped: missingFrom(before.blockedBy, after.blockedBy).filter(
      (id) => isOpen(later.statusOf(id)) && !wasBroken(id),
    ),
  };
}

/** How a confirmed task was set back, in words. Such a change needs a reason. */
export function setback(change: TaskChange, comparison: Comparison): string | undefined {
  const { before, after } = change;
  if (!isConfirmed(before?.status)) return undefined;
  if (statusMoved(change)) {
    if (after.status === "Cancelled") return "was cancelled";
    if (after.status === "InDraft" || after.status === "InSpec")
      return `went back from ${before?.status} to ${after.status}`;
  }
  const [dropped] = blockerChanges(change, comparison).dropped;
  return dropped === undefined ? undefined : `lost its open blocker ${taskName(comparison.format, dropped)}`;
}
