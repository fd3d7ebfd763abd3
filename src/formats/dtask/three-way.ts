import { missingFrom, sameTask } from "./compare.js";
import { FIELDS } from "./fields.js";
import { TaskSet } from "./ledger.js";
import { readTask, sameValue, type Task } from "./task.js";

export const CONFLICT = Symbol("conflict");

/** The side that changed the value, or `CONFLICT` when both did, differently. */
export function mergeValue(base: unknown, ours: unknown, theirs: unknown): unknown {
  if (sameValue(ours, theirs) || sameValue(base, theirs)) return ours;
  return sameValue(base, ours) ? theirs : CONFLICT;
}

/** As sets: what either side added is in, and what either side removed is out. */
export function mergeBlockers(base: readonly number[], ours: readonly number[], theirs: readonly number[]): number[] {
  const kept = missingFrom(ours, missingFrom(base, theirs));
  return [...kept, ...missingFrom(missingFrom(theirs, base), kept)];
}

function expectedTask(bases: (Task | undefined)[], ours: Task, theirs: Task, result: Task | undefined): Task {
  const data = { ...ours.data };
  const pick = (options: unknown[], actual: unknown) =>
    options[
      Math.max(
        0,
        options.findIndex((option) => sameValue(option, actual)),
      )
    ];
  // A Done task is locked as it was finished, whatever the other side did to it meanwhile.
  const finished = [ours, theirs].filter(({ status }) => status === "Done");
  for (const field of FIELDS) {
    const sides = [ours.data[field], theirs.data[field]];
    const onConflict = field === "status" && sides.includes("Done") ? ["Done"] : sides;
    const options = bases.flatMap((base) => {
      const merged = mergeValue(base?.data[field], sides[0], sides[1]);
      return merged === CONFLICT ? onConflict : [merged];
    });
    data[field] = pick([...options, ...finished.map((side) => side.data[field])], result?.data[field]);
  }
  const blockers = bases.map((base) => mergeBlockers(base?.blockedBy ?? [], ours.blockedBy, theirs.blockedBy));
  data.blocked_by = pick([...blockers, ...finished.map(({ blockedBy }) => blockedBy)], result?.blockedBy);
  return readTask(data, ours.archived || theirs.archived);
}

/**
 * The tasks that a merge should hold, to judge its `result` against. Where the parents conflict, or several bases
 * disagree, the value that the result took is the expected one, except that Done wins. Two different new tasks with one
 * id are both kept: giving one a fresh id is then a repair, and dropping one is a loss.
 */
export function expectedMerge(bases: readonly TaskSet[], ours: TaskSet, theirs: TaskSet, result: TaskSet): TaskSet {
  const tasks: Task[] = [];
  const all = (set: TaskSet, id: number) => set.collisions.get(id) ?? [set.byId.get(id) ?? []].flat();
  for (const id of new Set([...ours.byId.keys(), ...theirs.byId.keys()])) {
    const originals = bases.length > 0 ? bases.map((base) => base.byId.get(id)) : [undefined];
    const isNew = originals.every((base) => base === undefined);
    const [our, their] = [ours.byId.get(id), theirs.byId.get(id)];
    if (!our || !their) {
      // What one side removed is that side's fault, not the merge's.
      if (isNew || result.byId.has(id)) tasks.push(...all(our ? ours : theirs, id));
    } else if (sameTask(our, their)) {
      tasks.push(...all(ours, id));
    } else if (isNew && our.title !== their.title) {
      tasks.push(our, their);
    } else {
      tasks.push(expectedTask(originals, our, their, result.byId.get(id)));
    }
  }
  return new TaskSet(tasks);
}
