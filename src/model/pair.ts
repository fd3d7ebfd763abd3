import { groupBy } from "../base/values.js";
import { pairAlike } from "./likeness.js";
import { NO_ID, sameValue, type Task } from "./task.js";
import type { TaskSet } from "./task-set.js";

/** Which task of a later version is which of an earlier one. Tasks that both share as one object are left out. */
export interface Pairs {
  /** Each later task, with the earlier one if it has one. */
  pairs: Map<Task, Task | undefined>;
  /** The earlier tasks that are left over. */
  lost: Task[];
}

type KeyOf = (task: Task) => string | undefined;

/** The tasks of each set that the other does not hold as the very same object. Most stand in the same place in both. */
export function unsharedTasks({ tasks: a }: TaskSet, { tasks: b }: TaskSet): [Task[], Task[]] {
  const [onlyA, onlyB] = [new Set<Task>(), new Set<Task>()];
  for (let index = 0; a !== b && (index < a.length || index < b.length); index++) {
    const left = a[index];
    const right = b[index];
    if (left === right) continue;
    if (left && !onlyB.delete(left)) onlyA.add(left);
    if (right && !onlyA.delete(right)) onlyB.add(right);
  }
  return [[...onlyA], [...onlyB]];
}

/** Pairs by the first key, then what is left by the second, and so on. */
function pairByKeys(earlier: Task[], later: Task[], keys: readonly KeyOf[]): Pairs {
  const pairs = new Map<Task, Task | undefined>(later.map((task) => [task, undefined]));
  const left = new Set(earlier);
  for (const keyOf of keys) {
    if (left.size === 0) break;
    const spare = groupBy([...left].reverse(), keyOf);
    spare.delete(undefined);
    for (const [task, match] of pairs) {
      const found = match ? undefined : spare.get(keyOf(task))?.pop();
      if (found && left.delete(found)) pairs.set(task, found);
    }
  }
  return { pairs, lost: [...left] };
}

const titled =
  (more: (task: Task) => unknown): KeyOf =>
  (task) =>
    task.title && `${more(task)} ${task.title}`;

/** Deleting one of two copies is a repair. */
function isSpareCopy({ id, title }: Task, earlier: TaskSet, later: TaskSet): boolean {
  return earlier.collisions.has(id) && sameValue(later.byId.get(id)?.title, title);
}

/** Where an id is missing or stands twice, the title tells which task is which. */
export function pairById(earlier: TaskSet, later: TaskSet): Pairs {
  const isUnclear = (id: string) => id === NO_ID || earlier.collisions.has(id) || later.collisions.has(id);
  const [olds, news] = unsharedTasks(earlier, later);
  const isClear = [earlier, later].every((set) => !set.hasTaskWithoutId && set.collisions.size === 0);
  const byTitle = [titled(({ id, status }) => `${id} ${status}`), titled(({ id }) => id), titled(() => "")];
  const { pairs, lost } = pairByKeys(olds, news, [
    ({ id }) => (isUnclear(id) ? undefined : id),
    ...(isClear ? [] : byTitle),
  ]);
  return { pairs, lost: lost.filter((task) => task.id !== NO_ID && !isSpareCopy(task, earlier, later)) };
}

/** Equal titles first, then similar ones, where an equal id helps. */
export function pairByText(earlier: TaskSet, later: TaskSet): Pairs {
  const [olds, news] = unsharedTasks(earlier, later);
  const { pairs, lost } = pairByKeys(olds, news, [
    titled(({ id, section, status }) => `${id} ${section} ${status}`),
    titled(({ id, section }) => `${id} ${section}`),
    titled(({ section, status }) => `${section} ${status}`),
    titled(({ section }) => section),
    titled(({ id }) => id),
    ({ title }) => title,
  ]);
  const added = news.filter((task) => !pairs.get(task));
  // Where a title is missing, the id has to do.
  const idBonus = (before: Task, after: Task) =>
    before.id === NO_ID || before.id !== after.id ? 0 : before.title && after.title ? 0.35 : 1;
  const left = lost.filter((task) => !isSpareCopy(task, earlier, later));
  const alike = pairAlike(left, added, ({ title = "" }) => title, idBonus);
  const taken = new Set(alike.values());
  // Wholly new words under an old id are a rewording if they are ticked, and else a new task.
  const rewritten = pairByKeys(
    left.filter((task) => !taken.has(task)),
    added.filter((task) => !alike.has(task) && task.status === "Done"),
    [({ id }) => id || undefined],
  );
  return { pairs: new Map([...pairs, ...alike, ...rewritten.pairs]), lost: rewritten.lost };
}
