import { cpSync, lstatSync, mkdtempSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { CannotCheck } from "../base/errors.js";
import { makeFolder } from "../base/files.js";
import { folderOf, foldersAbove } from "../base/paths.js";
import { listed } from "../base/text.js";
import { groupBy, once } from "../base/values.js";
import { SUBMODULE_MODE } from "../git/diff.js";
import { pathsHiddenFromStatus } from "../git/index-file.js";
import { type Repository, stateFolder } from "../git/repository.js";
import { ABSENT, changesBetween, type FileChange, gitOnPaths, readStatus, versionsOnDisk } from "../git/worktree.js";
import { interruptible } from "./interrupt.js";

/** A file as an earlier commit had it. */
export interface OldFile extends FileChange {
  commit: string;
}

// Git would run the post-checkout hook.
const RESTORE = ["-c", "core.hooksPath=/dev/null", "restore", "--quiet", "--worktree"];

function statsOf(path: string) {
  try {
    return lstatSync(path);
  } catch {
    return undefined;
  }
}

/** The files that `commit` has otherwise than HEAD, as far as they can be swapped with no loss. */
export function oldFiles(repository: Repository, commit: string, isWanted: (path: string) => boolean): OldFile[] {
  const hidden = once(() => pathsHiddenFromStatus(repository));
  const isSafe = ({ path, before, after }: FileChange) =>
    !hidden().has(path) &&
    // These decide which files git sees, and so which are put back.
    !/(?:^|\/)\.git(?:ignore|attributes|modules)$/.test(path) &&
    ![before, after].some((version) => version.startsWith(SUBMODULE_MODE)) &&
    // A file that is no longer tracked, such as .env, may still be there.
    (after !== ABSENT || !statsOf(join(repository.root, path))) &&
    // Git would delete a file or a link that stands where the folder was.
    foldersAbove(folderOf(path)).every((folder) => statsOf(join(repository.root, folder))?.isDirectory() ?? true);
  return changesBetween(repository, commit, "HEAD")
    .filter((change) => isWanted(change.path) && isSafe(change))
    .map((change) => ({ ...change, commit }));
}

/** Python and other tools take a file of the same size, written in the same second, for the one that they compiled. */
async function waitForNewSecond({ root }: Repository, paths: readonly string[]): Promise<void> {
  const newest = paths.reduce((most, path) => Math.max(most, statsOf(join(root, path))?.mtimeMs ?? 0), 0);
  // The clock that stamps files runs a tick behind.
  await sleep(Math.min(1020, Math.max(0, newest - (newest % 1000) + 1020 - Date.now())));
}

function removeWithEmptyFolders(root: string, path: string): void {
  if (statsOf(join(root, path))) rmSync(join(root, path), { recursive: true, force: true });
  try {
    for (let folder = dirname(path); folder !== "."; folder = dirname(folder)) rmdirSync(join(root, folder));
  } catch {
    // The folder holds other files.
  }
}

/** Undoes all changes but those to `untouched` paths. Returns a note if some of them were not ours. */
async function putBack(repository: Repository, files: readonly OldFile[], untouched: Set<string>) {
  const { root } = repository;
  const written = new Map(files.map(({ path, before }) => [path, before]));
  await waitForNewSecond(repository, [...written.keys()]);
  const changed = readStatus(repository).paths.filter(({ path }) => !untouched.has(path));
  const onDisk = versionsOnDisk(repository, changed);
  // A check may have written these, or a person meanwhile. So they are kept.
  const foreign = changed
    .map(({ path }) => path)
    .filter((path) => onDisk.get(path) !== ABSENT && !(written.has(path) && onDisk.get(path) === written.get(path)));
  let note: string | undefined;
  if (foreign.length > 0) {
    makeFolder(stateFolder(repository));
    const kept = mkdtempSync(join(stateFolder(repository), "kept-"));
    for (const path of foreign) cpSync(join(root, path), join(kept, path), { recursive: true, verbatimSymlinks: true });
    note = `${listed(foreign, 3)} changed while old files were in place; that was undone, and is kept in ${relative(root, kept)}`;
  }
  const tracked = changed.filter(({ inHead }) => inHead !== ABSENT).map(({ path }) => path);
  for (const { path, inHead } of changed) if (inHead === ABSENT) removeWithEmptyFolders(root, path);
  // Git does not list those that it ignores by now.
  for (const { path, after } of files) if (after === ABSENT) removeWithEmptyFolders(root, path);
  gitOnPaths(repository, [...RESTORE, "--staged", "--source=HEAD"], tracked);
  return note;
}

/** Runs `work` with old versions of some files on disk. Then the checkout is as it was, also after a signal. */
export function withOldFiles<Value>(
  repository: Repository,
  files: readonly OldFile[],
  notes: string[],
  work: () => Promise<Value>,
): Promise<Value> {
  return interruptible(async () => {
    const paths = files.map(({ path }) => path);
    const untouched = new Set(readStatus(repository).paths.map(({ path }) => path));
    const edited = paths.filter((path) => untouched.has(path));
    if (edited.length > 0) {
      throw new CannotCheck(
        `${listed(edited)} must be put back to an older version for a moment, and would lose uncommitted changes`,
        "Commit or stash them first.",
      );
    }
    await waitForNewSecond(repository, paths);
    try {
      for (const [commit, group] of groupBy(files, (file) => file.commit)) {
        const some = group.map(({ path }) => path);
        gitOnPaths(repository, [...RESTORE, `--source=${commit}`], some);
      }
      return await work();
    } finally {
      const note = await putBack(repository, files, untouched);
      if (note) notes.push(note);
    }
  });
}
