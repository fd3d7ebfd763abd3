import { anotherTools } from "../files.js";
import type { PassedOver, Version } from "../format.js";
import { type FeatureList, readList } from "./list.js";
import { HARNESS_LIST, listPaths } from "./paths.js";

/** The first of `paths` that exists. Only its place, or the config, makes a file without `passes` ours. */
export async function findList(
  { snapshot, setting }: Version,
  paths = listPaths(setting),
): Promise<FeatureList | PassedOver | undefined> {
  for (const path of paths) {
    const list = await readList(snapshot, path);
    if (!list) continue;
    const isOurs = list.hasPasses || path === setting || path.endsWith(HARNESS_LIST);
    return isOurs ? list : anotherTools(path, 'no entry with "passes"');
  }
  return undefined;
}
