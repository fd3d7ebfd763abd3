import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Repository } from "./repository.js";
import { git, literalPath } from "./run.js";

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
