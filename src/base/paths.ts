// Paths inside a project. They start at its root, which is "", and use "/".

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function pathIn(folder: string, name: string): string {
  return folder === "" ? name : `${folder}/${name}`;
}

/** A folder and those around it, from the inside out, without the root. */
export function foldersAbove(folder: string): string[] {
  return folder === "" ? [] : [folder, ...foldersAbove(folderOf(folder))];
}

/** The part of `path` below `folder`, if it lies there. */
export function below(folder: string, path: string): string | undefined {
  if (folder === "") return path;
  return path.startsWith(folder) && path[folder.length] === "/" ? path.slice(folder.length + 1) : undefined;
}

export const isAtOrBelow = (folder: string, path: string) => path === folder || below(folder, path) !== undefined;
