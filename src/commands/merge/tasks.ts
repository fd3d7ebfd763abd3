import { isRecord, sameData } from "../../base/values.js";
import type { Node } from "../../document/document.js";
import { applyEdits } from "../../document/edit.js";
import { entriesOf } from "../../document/list-entries.js";
import { memberEdit } from "../../document/set-member.js";
import { idNamed } from "../../formats/dtask/invalid-fields.js";
import type { WholeFile } from "../../formats/dtask/whole-file.js";
import { missingFrom } from "../../model/compare.js";
import { mergeBlockers, mergeValue } from "../../model/merge.js";
import { sameValue, type Task } from "../../model/task.js";
import { agreed, type CustomMerge, type Merged, mergeMaps, mergeOneSided, type Side, type Sides } from "./members.js";

export interface MergedTask extends Merged {
  id: number;
  conflict?: "id" | "fields" | "removed";
}

export interface Files {
  /** Absent when both sides added the file. */
  base: WholeFile | undefined;
  ours: WholeFile;
  theirs: WholeFile;
}

type TaskData = Record<string, unknown>;
const fieldsOf = (side: Side | undefined) => (isRecord(side?.value) ? side.value : {});

function sidesById(file: WholeFile | undefined): Map<number, Side> {
  const entries = file ? entriesOf(file) : [];
  return new Map(
    entries.map((entry, index) => [Number(file?.tasks[index]?.id ?? 0), { entry, value: file?.items[index] }]),
  );
}

function idsIn(value: unknown): number[] | undefined {
  const ids = value ?? [];
  return Array.isArray(ids) && ids.every((id) => idNamed(id) === id) ? ids : undefined;
}

const blockersAsSet: CustomMerge = (key, sides, tasks) => {
  if (key !== "blocked_by") return undefined;
  const oneSided = mergeOneSided(sides);
  const [base, ours, theirs] = [sides.base, sides.ours, sides.theirs].map((each) => idsIn(each?.value));
  if (oneSided || !base || !ours || !theirs) return oneSided;
  const value = mergeBlockers(base, ours, theirs);
  if (sameData(value, ours)) return agreed(sides.ours);
  if (sameData(value, theirs)) return agreed(sides.theirs);
  const side = sides.ours ? "ours" : "theirs";
  const { entry } = sides[side] as Side;
  const edit = memberEdit(entry.home.document, tasks[side]?.entry.from?.node as Node, key, value);
  const shift = entry.from?.start ?? 0;
  const text = applyEdits(entry.text, [{ ...edit, start: edit.start - shift, end: edit.end - shift }]);
  return agreed({ entry: { ...entry, text }, value });
};

/** Whether an archive's copy makes the edit needless. Archives keep the blockers that a ledger clears. */
function isInCopy(base: TaskData, edited: TaskData, copy: TaskData, isDone: (id: number) => boolean): boolean {
  const [before = [], after = [], kept = []] = [base, edited, copy].map(({ blocked_by }) => idsIn(blocked_by));
  const keys = Object.keys({ ...base, ...edited }).filter((key) => key !== "blocked_by");
  const merged = mergeBlockers(before, kept, after);
  return (
    keys.every((key) => sameValue(mergeValue(base[key], copy[key], edited[key]), copy[key])) &&
    missingFrom(merged, kept).length === 0 &&
    missingFrom(kept, merged).every(isDone)
  );
}

/** The side that did not reorder the tasks follows the other, and its new ones go in by id. */
function orderOf(base: number[], ours: number[], theirs: number[]): number[] {
  const common = (ids: number[], others: number[]) => missingFrom(ids, missingFrom(ids, others));
  const isReordered = (ids: number[]) => !sameData(common(ids, base), common(base, ids));
  const [leading, other] = isReordered(theirs) && !isReordered(ours) ? [theirs, ours] : [ours, theirs];
  const added = missingFrom(other, leading);
  const backwards: number[] = [];
  for (const id of leading.toReversed()) {
    while ((added.at(-1) ?? 0) > id) backwards.push(added.pop() as number);
    backwards.push(id);
  }
  return added.concat(backwards.reverse());
}

/** `archived` gives the copies of a task in either side's archives. */
export async function mergeTasks(files: Files, archived: (id: number) => Promise<Task[]>): Promise<MergedTask[]> {
  const [base, ours, theirs] = [sidesById(files.base), sidesById(files.ours), sidesById(files.theirs)];
  const isDone = (id: number) => [ours, theirs].some((side) => fieldsOf(side.get(id)).status === "Done");

  const merge = async (id: number, sides: Sides): Promise<Omit<MergedTask, "id">> => {
    const oneSided = mergeOneSided(sides);
    if (oneSided) return oneSided;
    const conflict = (kind: MergedTask["conflict"]) => ({ ...sides, conflictingKeys: ["id"], conflict: kind });
    if (!sides.ours || !sides.theirs) {
      const [before, edited] = [fieldsOf(sides.base), fieldsOf(sides.ours ?? sides.theirs)];
      const isKept = ({ data }: Task) => isInCopy(before, edited, data, isDone);
      return sameData(before, edited) || (await archived(id)).some(isKept) ? agreed(undefined) : conflict("removed");
    }
    if (!sides.base && !sameValue(fieldsOf(sides.ours).title, fieldsOf(sides.theirs).title)) return conflict("id");
    const merged = mergeMaps(sides, blockersAsSet);
    return merged.conflictingKeys.length > 0 ? { ...merged, conflict: "fields" } : merged;
  };

  const tasks: MergedTask[] = [];
  for (const id of orderOf([...base.keys()], [...ours.keys()], [...theirs.keys()]))
    tasks.push({ id, ...(await merge(id, { base: base.get(id), ours: ours.get(id), theirs: theirs.get(id) })) });
  return tasks;
}
