import { existsSync } from "node:fs";
import { join } from "node:path";
import type { ChangedFile } from "./diff.js";
import type { Repository } from "./repository.js";
import { git, literalPath, splitLines } from "./run.js";

export interface IndexEntry {
  path: string;
  mode: string;
  id: string;
}

export function storeBlob({ root }: Repository, text: string): string {
  return git(root, ["hash-object", "-w", "--no-filters", "--stdin"], text).trim();
}

export function readBlob({ root }: Repository, id: string): string {
  return git(root, ["cat-file", "blob", id]);
}

export function indexEntry({ root }: Repository, path: string): IndexEntry | undefined {
  const [, mode, id] = /^(\d+) (\w+) 0\t/.exec(git(root, ["ls-files", "--stage", "--", literalPath(path)])) ?? [];
  return mode && id ? { path, mode, id } : undefined;
}

/** Sets all the entries or none, in the index that git gave this process. Files on disk are not touched. */
export function stage({ root }: Repository, entries: readonly IndexEntry[]): void {
  if (entries.length === 0) return;
  git(
    root,
    ["update-index", "-z", "--index-info"],
    entries.map(({ mode, id, path }) => `${mode} ${id}\t${path}\0`).join(""),
  );
}

/**
 * `git commit <path>` commits a temporary index, while the one that stays afterwards waits in index.lock. In a hook of
 * such a commit, runs `work` on that one.
 */
export function inLastingIndex({ gitDir }: Repository, work: () => void): void {
  const [temporary, lasting] = [process.env.GIT_INDEX_FILE, join(gitDir, "index.lock")];
  if (!temporary?.includes("next-index-") || !existsSync(lasting)) return;
  process.env.GIT_INDEX_FILE = lasting;
  try {
    work();
  } finally {
    process.env.GIT_INDEX_FILE = temporary;
  }
}

export function isSparse({ gitDir }: Repository): boolean {
  return existsSync(join(gitDir, "info", "sparse-checkout"));
}

/** The files of the index that a sparse checkout leaves off the disk. */
export function pathsLeftOut({ root }: Repository): ChangedFile[] {
  return splitLines(git(root, ["ls-files", "-z", "-t", "--stage"]), "\0").flatMap((record) => {
    const [lead, mode = "", id = ""] = /^S (\d+) (\w+) \d\t/.exec(record) ?? [];
    return lead === undefined ? [] : { path: record.slice(lead.length), now: { mode, id } };
  });
}

/** The tracked files whose edits git does not see: those marked assume-unchanged or skip-worktree. */
export function pathsHiddenFromStatus({ root }: Repository): Set<string> {
  const records = splitLines(git(root, ["ls-files", "-z", "-v"]), "\0");
  return new Set(records.filter((record) => /^[a-zS]/.test(record)).map((record) => record.slice(2)));
}
