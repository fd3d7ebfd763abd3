import { groupBy } from "../base/values.js";
import { missingFrom } from "./compare.js";
import { NO_ID, sameTask, sameValue, type Task } from "./task.js";
import type { Conventions } from "./task-list.js";
import { TaskSet } from "./task-set.js";

export const CONFLICT = Symbol("conflict");

/** The side that changed the value, or `CONFLICT` when both did, differently. */
export function mergeValue(base: unknown, ours: unknown, theirs: unknown): unknown {
  if (sameValue(ours, theirs) || sameValue(base, theirs)) return ours;
  return sameValue(base, ours) ? theirs : CONFLICT;
}

/** As sets: what either side added is in, and what either side removed is out. */
export function mergeBlockers<Id>(base: readonly Id[], ours: readonly Id[], theirs: readonly Id[]): Id[] {
  const kept = missingFrom(ours, missingFrom(base, theirs));
  return [...kept, ...missingFrom(missingFrom(theirs, base), kept)];
}

function expectedTask(bases: (Task | undefined)[], ours: Task, theirs: Task, result: Task | undefined): Task {
  // A Done task is locked as it was finished, whatever the other side did to it meanwhile.
  const isDone = (task: Task | undefined) => task?.status === "Done";
  // One that was Done before the sides parted, and that one side took back, is open.
  const finished = bases.every(isDone) && isDone(ours) !== isDone(theirs) ? [] : [ours, theirs].filter(isDone);
  const choose = <Value>(options: Value[], read: (task: Task) => Value): Value => {
    const all = [...options, ...finished.map(read)];
    const taken = all.findIndex((option) => result && sameValue(option, read(result)));
    return all[Math.max(0, taken)] as Value;
  };
  const merge = <Value>(read: (task: Task) => Value, onConflict = [read(ours), read(theirs)]): Value => {
    const options = bases.flatMap((base) => {
      const merged = mergeValue(base && read(base), read(ours), read(theirs));
      return merged === CONFLICT ? onConflict : [merged as Value];
    });
    return choose(options, read);
  };
  const status = merge<Task["status"]>((task) => task.status, finished.length > 0 ? ["Done"] : undefined);
  const fields = Object.keys({ ...ours.requirement, ...theirs.requirement });
  return {
    ...(status === ours.status ? ours : theirs),
    status,
    title: merge((task) => task.title),
    criteria: merge((task) => task.criteria),
    requirement: Object.fromEntries(fields.map((field) => [field, merge((task) => task.requirement[field])])),
    blockedBy: choose<readonly string[]>(
      bases.map((base) => mergeBlockers(base?.blockedBy ?? [], ours.blockedBy, theirs.blockedBy)),
      (task) => task.blockedBy,
    ),
    archived: ours.archived || theirs.archived,
  };
}

/** Tasks by what tells them apart in all versions: the id, or else the title and how many before it have that title. */
function byIdentity({ pairsBy }: Conventions, { tasks }: TaskSet): Map<string, Task[]> {
  if (pairsBy === "id")
    return groupBy(
      tasks.filter(({ id }) => id !== NO_ID),
      ({ id }) => id,
    );
  const namesakes = [...groupBy(tasks, ({ title }) => title).values()];
  return new Map(namesakes.flatMap((group) => group.map((task, index) => [`${index} ${task.title}`, [task]])));
}

/**
 * The tasks that a merge should hold, to judge its result against. Where the parents conflict, or several bases
 * disagree, the value that the result took is the expected one, except that Done wins. Two different new tasks with one
 * id are both kept: giving one a fresh id is then a repair, and dropping one is a loss.
 */
export function expectedMerge(
  format: Conventions,
  sets: { bases: readonly TaskSet[]; ours: TaskSet; theirs: TaskSet; result: TaskSet },
): TaskSet {
  const index = (set: TaskSet) => byIdentity(format, set);
  const [bases, ours, theirs, result] = [
    sets.bases.map(index),
    index(sets.ours),
    index(sets.theirs),
    index(sets.result),
  ];
  const tasks: Task[] = [];
  for (const key of new Set([...ours.keys(), ...theirs.keys()])) {
    const originals = bases.length > 0 ? bases.map((base) => base.get(key)?.at(-1)) : [undefined];
    const isNew = originals.every((base) => base === undefined);
    const [our, their] = [ours.get(key)?.at(-1), theirs.get(key)?.at(-1)];
    const copies = ours.get(key) ?? theirs.get(key) ?? [];
    if (!our || !their) {
      // What one side removed is that side's fault, not the merge's.
      if (isNew || result.has(key)) for (const task of copies) tasks.push(task);
    } else if (sameTask(our, their)) {
      for (const task of copies) tasks.push(task);
    } else if (isNew && our.title !== their.title) {
      tasks.push(our, their);
    } else {
      tasks.push(expectedTask(originals, our, their, result.get(key)?.at(-1)));
    }
  }
  return new TaskSet(tasks);
}
