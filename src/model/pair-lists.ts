import { groupBy } from "../base/values.js";
import type { Comparison } from "./compare.js";
import { sameTask } from "./task.js";
import type { TaskList } from "./task-list.js";

/** A list and what became of it. One of the two may be absent. */
export interface ListPair {
  before: TaskList | undefined;
  after: TaskList | undefined;
}

/** Pairs the lists of one format in two versions: by key, and those that moved by the tasks that they share. */
export function pairLists(earlier: readonly TaskList[], later: readonly TaskList[]): ListPair[] {
  const left = new Map(earlier.map((list) => [list.key, list]));
  const pairs: ListPair[] = later.map((after) => ({ before: left.get(after.key), after }));
  for (const { key } of later) left.delete(key);
  const arrived = pairs.filter(({ before }) => !before);
  const successorOf = (list: TaskList) => {
    const free = arrived.filter(({ before }) => !before);
    // A ledger has a successor whatever it holds, as commits go on naming its ids.
    if (list.format.pairsBy === "id" && left.size === 1 && free.length === 1) return free[0];
    const titles = new Set(list.tasks.map(({ title }) => title));
    const shares = free.map(({ after }) => after?.tasks.filter(({ title }) => titles.has(title)).length ?? 0);
    const most = shares.reduce((a, b) => Math.max(a, b), 0);
    return most > 0 && most * 2 >= titles.size ? free[shares.indexOf(most)] : undefined;
  };
  for (const before of left.values()) {
    const pair = successorOf(before);
    if (pair) pair.before = before;
    else pairs.push({ before, after: undefined });
  }
  return pairs;
}

/** A task that left one list and came into another with its title is neither lost nor new. */
export function withMovedTasks(comparisons: readonly Comparison[]): Comparison[] {
  const homes = new Map(comparisons.flatMap((comparison) => comparison.lost.map((task) => [task, comparison])));
  if (comparisons.length < 2 || homes.size === 0) return [...comparisons];
  const spare = groupBy(homes.keys(), ({ title }) => title);
  spare.delete(undefined);
  const changes = comparisons.map((comparison) =>
    comparison.changed.flatMap((change) => {
      const namesakes = change.before ? undefined : spare.get(change.after.title);
      const before = namesakes?.[0] && homes.get(namesakes[0]) !== comparison ? namesakes.shift() : undefined;
      if (!before) return change;
      homes.delete(before);
      return sameTask(before, change.after) ? [] : { ...change, before };
    }),
  );
  return comparisons.map((comparison, index) => ({
    ...comparison,
    changed: changes[index] ?? [],
    lost: comparison.lost.filter((task) => homes.has(task)),
  }));
}
