// Which files a change bears on, so that its cost does not follow the size of the backlog.

import { below } from "../../base/paths.js";
import { missingFrom } from "../../model/compare.js";
import { NO_ID, type Task } from "../../model/task.js";
import type { Snapshot } from "../../snapshot/snapshot.js";
import type { FormatInput } from "../adapter.js";
import { type Folder, folderIn, isTaskFile } from "./folder.js";
import { isInArchive, readTasks } from "./task.js";

/**
 * The ids that a change can bear on: its own, their blockers and sub-tasks, and all that a new blocker leads to. They are
 * the same for each version, or a task would seem to come or go. Undefined means all: any task may wait for one that
 * goes, and an id that is taken needs the next free one.
 */
async function affectedIds(changed: readonly string[], versions: readonly Snapshot[], home: string) {
  const folders = await Promise.all(versions.map((snapshot) => folderIn(snapshot, home)));
  const [now = [], ...earlier] = await Promise.all(
    folders.map(async (folder) => [...(await readTasks(folder, home, changed)).keys()]),
  );
  const [folder, before] = [folders[0] as Folder, earlier.flat()];
  const [ownIds, ownPaths] = [new Set(now.map(({ id }) => id)), new Set(changed)];
  const isGone = ({ id }: Task) => id !== NO_ID && !folder.pathsById.has(id) && !ownIds.has(id);
  const isTaken = ({ id }: Task) =>
    folder.pathsById.get(id)?.some((path) => !ownPaths.has(path) && !isInArchive(home, path));
  if (before.some(isGone) || now.some(isTaken) || ownIds.size < now.length) return undefined;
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

export async function pathsToRead(
  { changed, versions }: FormatInput,
  { pathsById }: Folder,
  home: string,
): Promise<string[]> {
  const all = () => [...pathsById.values()].flat();
  if (!changed || !versions) return all();
  const own = changed.filter((path) => below(home, path) !== undefined && isTaskFile(path));
  const ids = await affectedIds(own, versions, home);
  // The changed files come last, so that an id which stands twice is reported in one of them.
  return [...missingFrom(ids ? [...ids].flatMap((id) => pathsById.get(id) ?? []) : all(), own).sort(), ...new Set(own)];
}
