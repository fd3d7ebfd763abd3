/** The part of `path` below `folder`, if it lies there. */
export function below(folder: string, path: string): string | undefined {
  if (folder === "") return path;
  return path.startsWith(folder) && path[folder.length] === "/" ? path.slice(folder.length + 1) : undefined;
}
