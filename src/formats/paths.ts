import { folderOf, nameOf, type Snapshot } from "../snapshot/snapshot.js";

/** The part of `path` below `folder`, if it lies there. */
export function below(folder: string, path: string): string | undefined {
  if (folder === "") return path;
  return path.startsWith(folder) && path[folder.length] === "/" ? path.slice(folder.length + 1) : undefined;
}

/** A file or a folder. */
export async function exists(snapshot: Snapshot, path: string): Promise<boolean> {
  if (path === "") return true;
  return (await exists(snapshot, folderOf(path))) && (await snapshot.list(folderOf(path))).has(nameOf(path));
}
