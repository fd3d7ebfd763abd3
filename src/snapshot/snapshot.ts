import { posix } from "node:path";
import { folderOf, nameOf } from "../base/paths.js";
import type { Source } from "../base/source.js";

export interface TreeEntry {
  kind: "file" | "folder" | "link";
  /** Git's mode and object id; absent on disk. */
  mode?: string;
  id?: string;
}

export type Listing = ReadonlyMap<string, TreeEntry>;

/** The files of a commit, the index or the disk. Paths start at the root, which is `""`, and use `/`. */
export interface Snapshot {
  /** Empty for a folder that does not exist. A folder may be listed though nothing is left in it. */
  list(folder: string): Promise<Listing>;
  /** A file's content, or a link's target. Use `readFile`, which follows links. */
  read(path: string, entry: TreeEntry): Promise<Source | undefined>;
}

export interface FoundFile {
  /** Where the content is: a link's target, not the link. */
  path: string;
  entry: TreeEntry;
}

const MOST_LINKS = 8;

/** Follows links that stay inside the snapshot. */
export async function findFile(snapshot: Snapshot, path: string, links = 0): Promise<FoundFile | undefined> {
  const entry = (await snapshot.list(folderOf(path))).get(nameOf(path));
  if (entry?.kind === "file") return { path, entry };
  const target = entry?.kind === "link" && links < MOST_LINKS ? (await snapshot.read(path, entry))?.text : undefined;
  if (target === undefined || posix.isAbsolute(target)) return undefined;
  const resolved = posix.join(folderOf(path), target);
  return resolved.startsWith("../") ? undefined : findFile(snapshot, resolved, links + 1);
}

export async function readFile(snapshot: Snapshot, path: string): Promise<Source | undefined> {
  const found = await findFile(snapshot, path);
  return found && snapshot.read(found.path, found.entry);
}

/** Whether there is a file or a folder at a path. */
export async function exists(snapshot: Snapshot, path: string): Promise<boolean> {
  if (path === "") return true;
  return (await exists(snapshot, folderOf(path))) && (await snapshot.list(folderOf(path))).has(nameOf(path));
}

export async function firstExisting(snapshot: Snapshot, paths: readonly string[]): Promise<string | undefined> {
  for (const path of paths) if (await exists(snapshot, path)) return path;
  return undefined;
}
