import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { removeFile } from "../base/remove.js";
import type { EdgeChanges } from "../formats/dtask/edges.js";
import { type Repository, stateFolder } from "../git/repository.js";

/**
 * What pre-commit did to the index, for post-commit to do on disk or for a refusal to undo. The post-commit hook starts
 * Node only if this file exists. It may be stale, so nothing in it is applied unchecked.
 */
export interface Marker extends EdgeChanges {
  /** HEAD before the commit. */
  head: string | undefined;
  ledger: string;
  isUntracked: boolean;
  workLog: string | undefined;
  staged: { path: string; mode: string; before: string; after: string }[];
}

const markerPath = (repository: Repository) => join(stateFolder(repository), "clear");

export function writeMarker(repository: Repository, marker: Marker): void {
  const path = markerPath(repository);
  mkdirSync(stateFolder(repository), { recursive: true });
  writeFileSync(`${path}.new`, JSON.stringify(marker));
  renameSync(`${path}.new`, path);
}

export function removeMarker(repository: Repository): void {
  removeFile(markerPath(repository));
}

export function readMarker(repository: Repository): Marker | undefined {
  if (!existsSync(markerPath(repository))) return undefined;
  try {
    const marker: Marker = JSON.parse(readFileSync(markerPath(repository), "utf8"));
    if ([marker.cleared, marker.restored, marker.staged].every(Array.isArray)) return marker;
  } catch {
    // A damaged marker must not stop every commit from now on.
  }
  removeMarker(repository);
  return undefined;
}
