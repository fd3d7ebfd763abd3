import { groupBy } from "../base/values.js";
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

const MOST_COMPARED = 250_000;
const MOST_REWRITTEN = 2;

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
  // Deleting one of two copies is a repair.
  const isCopy = (task: Task) =>
    earlier.collisions.has(task.id) && sameValue(later.byId.get(task.id)?.title, task.title);
  return { pairs, lost: lost.filter((task) => task.id !== NO_ID && !isCopy(task)) };
}

function wordsOf({ title = "" }: Task): Set<string> {
  return new Set(title.toLowerCase().match(/[\u3040-\u9fff]|[^\s\u3000-\u9fff!-/:-@[-`{-~]+/g));
}

/** From 0 to 1: how much of the shorter title the other has too. */
function likeness(a: Set<string>, b: Set<string>): number {
  let shared = 0;
  for (const word of a) if (b.has(word)) shared++;
  return shared / (Math.min(a.size, b.size) * 0.75 + Math.max(a.size, b.size) * 0.25 || 1);
}

function withIds(pairs: Pairs["pairs"], lost: Task[], added: Task[]): Pairs {
  // A finished task that gives its number to an open one was not rewritten: it is gone.
  const byId = pairByKeys(
    lost,
    added.filter(({ status }) => status === "Done"),
    [({ id }) => id || undefined],
  );
  return { pairs: new Map([...pairs, ...byId.pairs]), lost: byId.lost };
}

/** Equal titles first, then similar ones, then equal ids. */
export function pairByText(earlier: TaskSet, later: TaskSet): Pairs {
  const [olds, news] = unsharedTasks(earlier, later);
  const { pairs, lost } = pairByKeys(olds, news, [
    titled(({ id, status }) => `${id} ${status}`),
    titled(({ id }) => id),
    titled(({ status }) => status),
    ({ title }) => title,
  ]);
  const added = news.filter((task) => !pairs.get(task));
  if (lost.length * added.length > MOST_COMPARED) return withIds(pairs, lost, added);
  const words = new Map([...lost, ...added].map((task) => [task, wordsOf(task)]));
  const scored = lost.flatMap((before) =>
    added.flatMap((after) => {
      const bonus = before.id !== NO_ID && before.id === after.id ? 0.35 : 0;
      const score = likeness(words.get(before) as Set<string>, words.get(after) as Set<string>) + bonus;
      return score >= 0.6 ? { before, after, score } : [];
    }),
  );
  const left = new Set(lost);
  for (const { before, after } of scored.sort((a, b) => b.score - a.score))
    if (!pairs.get(after) && left.delete(before)) pairs.set(after, before);
  // A task may be rewritten in place. But where most of a list is new, an id tells nothing.
  const unpaired = added.filter((task) => !pairs.get(task));
  if (unpaired.length > MOST_REWRITTEN && unpaired.length * 2 > later.tasks.length) return { pairs, lost: [...left] };
  return withIds(pairs, [...left], unpaired);
}
