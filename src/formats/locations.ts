import { exists } from "../snapshot/snapshot.js";
import type { FormatInput } from "./adapter.js";

/** The part of `path` below `folder`, if it lies there. */
export function below(folder: string, path: string): string | undefined {
  if (folder === "") return path;
  return path.startsWith(folder) && path[folder.length] === "/" ? path.slice(folder.length + 1) : undefined;
}

/** For a format whose files are at these paths. A path in the config takes their place. */
export function locatedAt(usual: readonly string[], withOthers = (path: string) => [path]) {
  const paths = (setting: string | undefined) => (setting === undefined ? usual : [setting]);
  const usualFiles = usual.flatMap(withOthers);
  const files = (setting: string | undefined) => (setting === undefined ? usualFiles : withOthers(setting));
  return {
    paths,
    owns: (path: string, setting: string | undefined) => files(setting).includes(path),
    async mayBeIn({ snapshot, setting }: FormatInput) {
      for (const path of files(setting)) if (await exists(snapshot, path)) return true;
      return false;
    },
  };
}

/** The same for a format that has a folder. `inside` matches the paths of its files from there. */
export function locatedIn(usual: readonly string[], inside: RegExp) {
  const { paths, mayBeIn } = locatedAt(usual);
  const owns = (path: string, setting: string | undefined) =>
    paths(setting).some((folder) => inside.test(below(folder, path) ?? ""));
  return { paths, owns, mayBeIn, usualFolder: usual[0] };
}
