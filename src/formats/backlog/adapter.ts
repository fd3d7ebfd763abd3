import { below } from "../../base/paths.js";
import { type FieldPath, NO_ID, type Task } from "../../model/task.js";
import { TaskList } from "../../model/task-list.js";
import type { Adapter, FormatInput, Skipped } from "../adapter.js";
import { anotherTools } from "../files.js";
import { pathsToRead } from "./affected.js";
import { folderIn } from "./folder.js";
import { BACKLOG } from "./format.js";
import { isInArchive, readTasks } from "./task.js";
import { readTaskFile, type TaskFile } from "./task-file.js";

const FIELD_LINES: Readonly<Record<string, RegExp>> = {
  id: /^id:/m,
  title: /^title:/m,
  blocked_by: /^dependencies:/m,
  description: /^## description/im,
  criteria: /^## .*acceptance criteria/im,
};

function listOf(found: Map<Task, TaskFile>, home: string, isNamed: (id: string) => boolean): TaskList {
  const current = [...found].flatMap(([task, file]) => (isInArchive(home, file.source.path) ? [] : task));
  const live = new Set(current.map(({ id }) => id));
  const liveTitles = new Set(current.map(({ id, title }) => `${id} ${title}`));
  const taken = new Set(live);
  const files = new Map<Task, TaskFile>();
  for (const [task, file] of found) {
    // A copy that was left in the archive is no second task. Else an archived id may be used again.
    if (isInArchive(home, file.source.path) && liveTitles.has(`${task.id} ${task.title}`)) continue;
    const id = isInArchive(home, file.source.path) && taken.has(task.id) ? NO_ID : task.id;
    taken.add(id);
    // A blocker is not unknown while a file has its name, though archived or not read. Nothing waits for its own parent.
    const isLink = (other: string) => other !== task.parent && (live.has(other) || !isNamed(other));
    const blockedBy = task.blockedBy.filter(isLink);
    files.set({ ...task, id, blockedBy }, file);
  }
  const locate = (task: Task, [field = "status"]: FieldPath) => {
    const source = files.get(task)?.source;
    return source?.placeAt(Math.max(0, source.text.search(FIELD_LINES[field] ?? /^status:/m))) ?? { file: home };
  };
  const syntaxErrors = [...files.values()].flatMap((file) => file.syntaxErrors);
  return new TaskList({ format: BACKLOG, path: home, tasks: [...files.keys()], syntaxErrors, isWhole: true, locate });
}

async function readHome(input: FormatInput, home: string): Promise<TaskList[]> {
  const folder = await folderIn(input.snapshot, home);
  if (folder.pathsById.size === 0) return [];
  const found = await readTasks(folder, home, await pathsToRead(input, folder, home));
  return [listOf(found, home, (id) => folder.pathsById.has(id))];
}

/** A file that is named by itself is read with those that it bears on, or alone if it lies in no backlog. */
async function readNamedFile(input: FormatInput, path: string): Promise<TaskList[] | Skipped> {
  const { snapshot, setting } = input;
  if (!(await readTaskFile(snapshot, path))) return anotherTools(path, "no front matter between two --- lines");
  const home = BACKLOG.paths(setting).find((each) => below(each, path) !== undefined);
  if (home !== undefined) return readHome({ ...input, changed: [path], versions: [snapshot] }, home);
  return [listOf(await readTasks(await folderIn(snapshot, path), path, [path]), path, () => true)];
}

export const adapter: Adapter = {
  find: async ({ setting }) => [...BACKLOG.paths(setting)],
  read: (input, path) => (path.endsWith(".md") ? readNamedFile : readHome)(input, path),
};
