import { memoized } from "../../base/values.js";
import { missingFrom } from "../../model/compare.js";
import type { Status } from "../../model/status.js";
import { type FieldPath, NO_ID, type Task } from "../../model/task.js";
import { TaskList } from "../../model/task-list.js";
import type { Snapshot } from "../../snapshot/snapshot.js";
import type { Adapter, FormatInput } from "../adapter.js";
import { idOf, invalidField } from "../json-lists.js";
import { below } from "../paths.js";
import { taskOf, wording } from "../tool-lists.js";
import { type Folder, isTaskFile, readFolder } from "./folder.js";
import { BACKLOG, homesOf } from "./format.js";
import { readTaskFile, type TaskFile } from "./task-file.js";

/** Teams name their own statuses. One that fits none of these, and is not the last, is open. */
const STATUS_WORDS: [RegExp, Status][] = [
  [/^(?:done|completed?)\b/i, "Done"],
  [/^(?:cancel|won'?t|skipped|rejected|obsolete|duplicate|superseded|abandoned)/i, "Cancelled"],
  [/^(?:draft|blocked|deferred|on hold)/i, "InDraft"],
  [/review|testing/i, "InReview"],
  [/progress|doing/i, "InProgress"],
];
const FIELD_LINES: Readonly<Record<string, RegExp>> = {
  id: /^id:/m,
  title: /^title:/m,
  blocked_by: /^dependencies:/m,
  description: /^## description/im,
  criteria: /^## .*acceptance criteria/im,
};

function statusOf(written: string, { lastStatus }: Folder): Status {
  const known = STATUS_WORDS.find(([pattern]) => pattern.test(wording(written) ?? ""))?.[1];
  return known ?? (written.toLowerCase() === lastStatus?.toLowerCase() ? "Done" : "InSpec");
}

function readTask({ source, data, description, criteria }: TaskFile, folder: Folder, home: string): Task {
  const shelf = below(home, source.path)?.split("/")[0];
  const [id, title, writtenStatus] = [folder.plainId(data.id), wording(idOf(data.title)), idOf(data.status)];
  const status = statusOf(writtenStatus, folder);
  // Archiving an open task is the tool's way to drop it.
  const shelved =
    status === "Done" ? undefined : shelf === "archive" ? "Cancelled" : shelf === "drafts" ? "InDraft" : undefined;
  return taskOf({
    id,
    title,
    status: source.isUtf8 ? (shelved ?? status) : undefined,
    writtenStatus: shelved === "Cancelled" ? "archived" : writtenStatus || undefined,
    blockedBy: shelf === "archive" ? [] : [data.dependencies].flat().flatMap((other) => folder.plainId(other) || []),
    parent: folder.plainId(data.parent_task_id) || undefined,
    requirement: { title, description, criteria: criteria.map(({ text }) => text) },
    criteria,
    archived: shelf === "archive" || shelf === "completed",
    data: { ...data, file: source.path, description, criteria },
    invalid: id === NO_ID && source.isUtf8 ? [invalidField("id", "id", data.id, "the id in the file's name")] : [],
  });
}

async function readTasks(folder: Folder, home: string, paths: Iterable<string>): Promise<Map<Task, TaskFile>> {
  const files = await Promise.all([...paths].map((path) => readTaskFile(folder.snapshot, path)));
  return new Map(files.flatMap((file) => (file ? [[readTask(file, folder, home), file]] : [])));
}

const foldersOf = memoized((_: Snapshot) => new Map<string, Promise<Folder>>());

function folderIn(snapshot: Snapshot, home: string): Promise<Folder> {
  const known = foldersOf(snapshot);
  if (!known.has(home)) known.set(home, readFolder(snapshot, home));
  return known.get(home) as Promise<Folder>;
}

/**
 * The ids that a change can bear on: its own, their blockers and sub-tasks, and all that a new blocker leads to. They are
 * the same for each version, or a task would seem to come or go. Undefined means all: any task may wait for one that goes.
 */
async function affectedIds(changed: readonly string[], versions: readonly Snapshot[], home: string) {
  const folders = await Promise.all(versions.map((snapshot) => folderIn(snapshot, home)));
  const [now = [], ...earlier] = await Promise.all(
    folders.map(async (folder) => [...(await readTasks(folder, home, changed)).keys()]),
  );
  const [folder, before] = [folders[0] as Folder, earlier.flat()];
  if (before.some(({ id }) => id !== NO_ID && !folder.pathsById.has(id) && !now.some((task) => task.id === id)))
    return undefined;
  const ids = new Set([...now, ...before].flatMap(({ id, blockedBy }) => [id, ...blockedBy]));
  const finished = new Set(now.filter(({ status }) => status === "Done").map(({ id }) => id));
  for (const id of finished.size > 0 ? folder.pathsById.keys() : [])
    if (finished.has(id.slice(0, Math.max(0, id.lastIndexOf("."))))) ids.add(id);
  const linksOf = (tasks: Task[]) => tasks.flatMap(({ id, blockedBy }) => blockedBy.map((other) => `${id}\n${other}`));
  const newLinks = (earlier.length > 0 ? earlier : [[]]).flatMap((tasks) => missingFrom(linksOf(now), linksOf(tasks)));
  const reached = new Set(newLinks.map((link) => link.slice(link.indexOf("\n") + 1)));
  for (const id of reached)
    for (const { blockedBy } of (await readTasks(folder, home, folder.pathsById.get(id) ?? [])).keys())
      for (const other of blockedBy) reached.add(other);
  return new Set([...ids, ...reached]);
}

async function pathsToRead({ changed, versions }: FormatInput, { pathsById }: Folder, home: string): Promise<string[]> {
  const all = () => [...pathsById.values()].flat();
  if (!changed || !versions) return all();
  const own = changed.filter((path) => below(home, path) !== undefined && isTaskFile(path));
  const ids = await affectedIds(own, versions, home);
  // The changed files come last, so that an id which stands twice is reported in one of them.
  return [...missingFrom(ids ? [...ids].flatMap((id) => pathsById.get(id) ?? []) : all(), own).sort(), ...new Set(own)];
}

async function read(input: FormatInput, home: string): Promise<TaskList[]> {
  const folder = await folderIn(input.snapshot, home);
  if (folder.pathsById.size === 0) return [];
  const found = await readTasks(folder, home, await pathsToRead(input, folder, home));
  const isInArchive = ({ source }: TaskFile) => below(home, source.path)?.startsWith("archive/");
  const current = [...found].flatMap(([task, file]) => (isInArchive(file) ? [] : task));
  const live = new Set(current.map(({ id }) => id));
  const liveTitles = new Set(current.map(({ id, title }) => `${id} ${title}`));
  const taken = new Set(live);
  const files = new Map<Task, TaskFile>();
  for (const [task, file] of found) {
    // A copy that was left in the archive is no second task. Else an archived id may be used again.
    if (isInArchive(file) && liveTitles.has(`${task.id} ${task.title}`)) continue;
    const id = isInArchive(file) && taken.has(task.id) ? NO_ID : task.id;
    taken.add(id);
    // A blocker is not unknown while a file has its name, though archived or not read. Nothing waits for its own parent.
    const isLink = (other: string) => other !== task.parent && (live.has(other) || !folder.pathsById.has(other));
    const blockedBy = task.blockedBy.filter(isLink);
    files.set({ ...task, id, blockedBy }, file);
  }
  const locate = (task: Task, [field = "status"]: FieldPath) => {
    const source = files.get(task)?.source;
    return source?.placeAt(Math.max(0, source.text.search(FIELD_LINES[field] ?? /^status:/m))) ?? { file: home };
  };
  const syntaxErrors = [...files.values()].flatMap((file) => file.syntaxErrors);
  return [new TaskList({ format: BACKLOG, path: home, tasks: [...files.keys()], syntaxErrors, isWhole: true, locate })];
}

export const adapter: Adapter = { find: async ({ setting }) => homesOf(setting), read };
