import type { Repository } from "./repository.js";
import { git } from "./run.js";

export interface IndexEntry {
  path: string;
  mode: string;
  id: string;
}

export function storeBlob({ root }: Repository, text: string): string {
  return git(root, ["hash-object", "-w", "--no-filters", "--stdin"], text).trim();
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
