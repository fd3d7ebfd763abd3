import { addTo } from "../../base/values.js";
import { FIELDS } from "./fields.js";
import type { TaskSet } from "./ledger.js";
import { isConfirmed, isOpen } from "./states.js";
import { isBroken, NO_ID, sameValue, type Task } from "./task.js";

/** A task that is new, or not as it was. */
export interface TaskChange {
  before: Task | undefined;
  after: Task;
}

export interface Comparison {
  earlier: TaskSet;
  later: TaskSet;
  changed: TaskChange[];
  lost: Task[];
  /** The old id of each task that got a fresh one to end a collision, by its new id. */
  renumbered: Map<number, number>;
}

const MOST_NAMESAKES = 8;

export function sameTask(a: Task, b: Task): boolean {
  return a === b || (a.archived === b.archived && FIELDS.every((field) => sameValue(a.data[field], b.data[field])));
}

/** The tasks of each set that the other does not hold as the very same object. Most stand in the same place in both. */
export function unsharedTasks({ tasks: a }: TaskSet, { tasks: b }: TaskSet): [Task[], Task[]] {
  const [onlyA, onlyB] = [new Set<Task>(), new Set<Task>()];
  for (let index = 0; index < a.length || index < b.length; index++) {
    const left = a[index];
    const right = b[index];
    if (left === right) continue;
    if (left && !onlyB.delete(left)) onlyA.add(left);
    if (right && !onlyA.delete(right)) onlyB.add(right);
  }
  return [[...onlyA], [...onlyB]];
}

export function compareTasks(earlier: TaskSet, later: TaskSet): Comparison {
  const changed: TaskChange[] = [];
  const renumbered = new Map<number, number>();
  // Where an id is missing or stands twice, the title tells which task is which.
  const isUnclear = (id: number) => id === NO_ID || earlier.collisions.has(id) || later.collisions.has(id);
  const unmatched = new Map<string | undefined, Task[]>();
  const lost: Task[] = [];
  const isClear =
    !earlier.hasTaskWithoutId && !later.hasTaskWithoutId && earlier.collisions.size + later.collisions.size === 0;
  const [olds, news] = isClear ? unsharedTasks(earlier, later) : [earlier.tasks, later.tasks];
  for (const task of olds) {
    if (isUnclear(task.id)) addTo(unmatched, task.title, task);
    else if (!later.byId.has(task.id)) lost.push(task);
  }

  const strays = new Set<string | undefined>();
  const matched = new Set<string | undefined>();
  for (const after of news) {
    let before = isUnclear(after.id) ? undefined : earlier.byId.get(after.id);
    if (before === after) continue;
    if (!before) {
      const namesakes = unmatched.get(after.title)?.slice(0, MOST_NAMESAKES);
      before = namesakes?.find(({ status }) => status === after.status) ?? namesakes?.[0];
      if (before) matched.add(after.title);
      if (before && before.id !== after.id) renumbered.set(after.id, before.id);
      if (after.id === NO_ID) strays.add(after.title);
      // The fault in its id is its one finding.
      if (after.id === NO_ID || (!before && later.collisions.has(after.id))) continue;
    }
    if (!before || !sameTask(before, after)) changed.push({ before, after });
  }
  for (const [title, [task]] of unmatched) {
    if (task && !matched.has(title) && earlier.collisions.has(task.id)) lost.push(task);
  }
  return { earlier, later, changed, lost: lost.filter(({ title }) => !strays.has(title)), renumbered };
}

/** The status changed, other than by mending one that broke the schema. */
export function statusMoved({ before, after }: TaskChange): boolean {
  return after.status !== undefined && before?.status !== after.status && !(before && isBroken(before, "status"));
}

export function becameDone(change: TaskChange): boolean {
  return change.after.status === "Done" && statusMoved(change);
}

export function missingFrom(ids: readonly number[], others: readonly number[]): number[] {
  const present = new Set(others);
  return ids.filter((id) => !present.has(id));
}

/** Blockers that a task gained or lost, leaving out Done ones and repairs. */
export function blockerChanges(
  { before, after }: TaskChange,
  comparison: Comparison,
): { added: number[]; dropped: number[] } {
  if (!before || isBroken(before, "blocked_by") || isBroken(after, "blocked_by")) return { added: [], dropped: [] };
  const { earlier, later, renumbered } = comparison;
  const wasFaulty = (id: number) =>
    !earlier.byId.has(id) ||
    earlier.collisions.has(id) ||
    earlier.statusOf(id) === "Cancelled" ||
    earlier.inOneCycle(before.id, id);
  return {
    added: missingFrom(after.blockedBy, before.blockedBy).filter(
      (id) => later.statusOf(id) !== "Done" && !renumbered.has(id),
    ),
    dropped: missingFrom(before.blockedBy, after.blockedBy).filter(
      (id) => isOpen(later.statusOf(id)) && !wasFaulty(id),
    ),
  };
}

/** How a confirmed task was set back, in words; such a change needs a reason. */
export function setback(change: TaskChange, comparison: Comparison): string | undefined {
  const { before, after } = change;
  if (!isConfirmed(before?.status)) return undefined;
  if (statusMoved(change)) {
    if (after.status === "Cancelled") return "was cancelled";
    if (after.status === "InDraft" || after.status === "InSpec")
      return `went back from ${before?.status} to ${after.status}`;
  }
  const [dropped] = blockerChanges(change, comparison).dropped;
  return dropped === undefined ? undefined : `lost its open blocker Task#${dropped}`;
}
