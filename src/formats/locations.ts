import { below } from "../base/paths.js";
import { firstExisting } from "../snapshot/snapshot.js";
import type { FormatInput } from "./adapter.js";

/** For a format whose files are at these paths. A path in the config takes their place. */
export function locatedAt(usual: readonly string[], withOthers = (path: string) => [path]) {
  const paths = (setting: string | undefined) => (setting === undefined ? usual : [setting]);
  const usualFiles = usual.flatMap(withOthers);
  const files = (setting: string | undefined) => (setting === undefined ? usualFiles : withOthers(setting));
  return {
    paths,
    owns: (path: string, setting: string | undefined) => files(setting).includes(path),
    mayBeIn: async ({ snapshot, setting }: FormatInput) =>
      (await firstExisting(snapshot, files(setting))) !== undefined,
  };
}

/** The same for a format that has a folder. `inside` matches the paths of its files from there. */
export function locatedIn(usual: readonly string[], inside: RegExp) {
  const { paths, mayBeIn } = locatedAt(usual);
  const owns = (path: string, setting: string | undefined) =>
    paths(setting).some((folder) => inside.test(below(folder, path) ?? ""));
  return { paths, owns, mayBeIn, usualFolder: usual[0] };
}
