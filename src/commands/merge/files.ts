import { CannotCheck } from "../../base/errors.js";
import { Source } from "../../base/source.js";
import { shown } from "../../base/text.js";
import { sameData } from "../../base/values.js";
import { type Entry, joinEntries } from "../../document/entries.js";
import { memberWithEntries, withEntries } from "../../document/list-entries.js";
import { rootOf } from "../../document/list-tree.js";
import { dataOf, isWholeFile, readLedgerText, type WholeFile } from "../../formats/dtask/whole-file.js";
import type { Task } from "../../model/task.js";
import { TaskSet } from "../../model/task-set.js";
import { Markers } from "./markers.js";
import { agreed, type Merged, mergeMembers, type Side } from "./members.js";
import { type Files, type MergedTask, mergeTasks } from "./tasks.js";
import { keepsUnparsed } from "./unparsed.js";

export interface MergedFile {
  /** With markers around each conflict. */
  bytes: Buffer;
  tasks: MergedTask[];
  /** The keys beside the task list that are in conflict. */
  conflictingKeys: string[];
}

function cannotMerge(path: string, why: string): CannotCheck {
  return new CannotCheck(`${shown(path)} cannot be merged by task, as ${why}`, "It is left to git's merge by line.");
}

async function readSide(source: Source, name: string, previous?: WholeFile): Promise<WholeFile> {
  const file = await readLedgerText(source, previous);
  if (!isWholeFile(file)) throw cannotMerge(source.path, `${name} does not parse as a task list`);
  if (new TaskSet(file.tasks).byId.size !== file.items.length)
    throw cannotMerge(source.path, `in ${name} an id is missing or stands twice`);
  return file;
}

function asSide(file: WholeFile | undefined): Side | undefined {
  if (!file) return undefined;
  const { document } = file;
  const { text } = document.source;
  const home = { document, hasCommas: false, indent: "", firstSpace: "", nextSpace: "" };
  const from = { start: 0, end: text.length, node: rootOf(file), space: "", isFirst: true };
  return { entry: { home, text, from }, value: document.value };
}

/** The merged file: its value with conflicts decided for us, and its text with the entries that `pick` gives. */
function assemble({ base, ours, theirs }: Files, tasks: readonly MergedTask[]) {
  type Choose = (merged: Merged) => Entry | undefined;
  const items = tasks.flatMap((task) => (task.ours ? [task.ours.value] : []));
  const entries = (pick: Choose) => tasks.flatMap((task) => pick(task) ?? []);
  if (ours.listPath.length === 0)
    return { value: items, conflictingKeys: [], write: (pick: Choose) => withEntries(ours, entries(pick)) };

  const { frame, members } = mergeMembers(
    { base: asSide(base), ours: asSide(ours), theirs: asSide(theirs) },
    (key, sides) => (key === "tasks" && sides.ours ? agreed({ ...sides.ours, value: items }) : undefined),
  );
  const write = (pick: Choose) =>
    joinEntries(
      frame,
      members.flatMap(([key, merged]) =>
        key === "tasks" && merged.ours
          ? memberWithEntries(ours, merged.ours.entry, entries(pick))
          : (pick(merged) ?? []),
      ),
    );
  const value = Object.fromEntries(members.flatMap(([key, merged]) => (merged.ours ? [[key, merged.ours.value]] : [])));
  return { value, conflictingKeys: members.flatMap(([, merged]) => merged.conflictingKeys), write };
}

/** Merges three versions of a ledger or an archive. Throws `CannotCheck` where it cannot be sure of the result. */
export async function mergeFiles(
  sources: Record<keyof Files, Source>,
  markerSize: number,
  archived: (id: number) => Promise<Task[]>,
): Promise<MergedFile> {
  const { path } = sources.ours;
  const base = sources.base.bytes.length > 0 ? await readSide(sources.base, "the common ancestor") : undefined;
  const ours = await readSide(sources.ours, "our side", base);
  const theirs = await readSide(sources.theirs, "their side", base);
  if (ours.listPath.length !== theirs.listPath.length) throw cannotMerge(path, "only one side is a bare list");

  const tasks = await mergeTasks({ base, ours, theirs }, archived);
  const { value, conflictingKeys, write } = assemble({ base, ours, theirs }, tasks);
  const forUs = new Source(
    path,
    write((merged) => merged.ours?.entry),
  );
  const decided = await readLedgerText(forUs, ours);
  if (!sameData(dataOf(decided), value)) throw cannotMerge(path, "the sides' layouts or anchors do not combine");

  const markers = new Markers();
  const marked = (merged: Merged) =>
    merged.conflictingKeys.length > 0 ? markers.placeholderFor(merged) : merged.ours?.entry;
  const isClean = conflictingKeys.length === 0 && tasks.every((task) => task.conflictingKeys.length === 0);
  const { text, bytes } = isClean ? forUs : new Source(path, markers.expand(write(marked), ours.document, markerSize));
  if (!keepsUnparsed(ours.document.syntax, sources.base.text, sources.ours.text, sources.theirs.text, text))
    throw cannotMerge(path, "a comment or a long number would be lost");
  return { bytes, tasks, conflictingKeys };
}
