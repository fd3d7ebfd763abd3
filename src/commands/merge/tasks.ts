import { isRecord } from "../../base/values.js";
import type { Node } from "../../document/document.js";
import { applyEdits } from "../../document/edit.js";
import { entriesOf } from "../../document/list-entries.js";
import { sameData } from "../../document/same-data.js";
import { memberEdit } from "../../document/set-member.js";
import { idNamed } from "../../formats/dtask/invalid-fields.js";
import type { WholeFile } from "../../formats/dtask/whole-file.js";
import { missingFrom } from "../../model/compare.js";
import { mergeBlockers, mergeValue } from "../../model/merge.js";
import { sameValue, type Task } from "../../model/task.js";
import { agreed, type Merged, mergeMaps, type Special, trivially, type Version, type Versions } from "./members.js";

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

type Fields = Record<string, unknown>;
const fieldsOf = (version: Version | undefined) => (isRecord(version?.value) ? version.value : {});

function versionsById(file: WholeFile | undefined): Map<number, Version> {
  const entries = file ? entriesOf(file) : [];
  return new Map(
    entries.map((entry, index) => [Number(file?.tasks[index]?.id ?? 0), { entry, value: file?.items[index] }]),
  );
}

function idsIn(value: unknown): number[] | undefined {
  const ids = value ?? [];
  return Array.isArray(ids) && ids.every((id) => idNamed(id) === id) ? ids : undefined;
}

const blockersAsSet: Special = (key, versions, tasks) => {
  if (key !== "blocked_by") return undefined;
  const plain = trivially(versions);
  const [base, ours, theirs] = [versions.base, versions.ours, versions.theirs].map((each) => idsIn(each?.value));
  if (plain || !base || !ours || !theirs) return plain;
  const value = mergeBlockers(base, ours, theirs);
  if (sameData(value, ours)) return agreed(versions.ours);
  if (sameData(value, theirs)) return agreed(versions.theirs);
  const side = versions.ours ? "ours" : "theirs";
  const { entry } = versions[side] as Version;
  const edit = memberEdit(entry.home.document, tasks[side]?.entry.from?.node as Node, key, value);
  const shift = entry.from?.start ?? 0;
  const text = applyEdits(entry.text, [{ ...edit, start: edit.start - shift, end: edit.end - shift }]);
  return agreed({ entry: { ...entry, text }, value });
};

/** Whether an archive's copy makes the edit needless. Archives keep the blockers that a ledger clears. */
function isInCopy(base: Fields, edited: Fields, copy: Fields, isDone: (id: number) => boolean): boolean {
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
  const [base, ours, theirs] = [versionsById(files.base), versionsById(files.ours), versionsById(files.theirs)];
  const isDone = (id: number) => [ours, theirs].some((side) => fieldsOf(side.get(id)).status === "Done");

  const merge = async (id: number, versions: Versions): Promise<Omit<MergedTask, "id">> => {
    const plain = trivially(versions);
    if (plain) return plain;
    const conflict = (kind: MergedTask["conflict"]) => ({ ...versions, clashes: ["id"], conflict: kind });
    if (!versions.ours || !versions.theirs) {
      const [before, edited] = [fieldsOf(versions.base), fieldsOf(versions.ours ?? versions.theirs)];
      const isKept = ({ data }: Task) => isInCopy(before, edited, data, isDone);
      return sameData(before, edited) || (await archived(id)).some(isKept) ? agreed(undefined) : conflict("removed");
    }
    if (!versions.base && !sameValue(fieldsOf(versions.ours).title, fieldsOf(versions.theirs).title))
      return conflict("id");
    const merged = mergeMaps(versions, blockersAsSet);
    return merged.clashes.length > 0 ? { ...merged, conflict: "fields" } : merged;
  };

  const tasks: MergedTask[] = [];
  for (const id of orderOf([...base.keys()], [...ours.keys()], [...theirs.keys()]))
    tasks.push({ id, ...(await merge(id, { base: base.get(id), ours: ours.get(id), theirs: theirs.get(id) })) });
  return tasks;
}
