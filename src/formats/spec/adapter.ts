import { isAbsolute, segments } from "../../base/path-set.js";
import { folderOf, nameOf, pathIn } from "../../base/paths.js";
import { compareIds } from "../../model/task.js";
import { exists } from "../../snapshot/snapshot.js";
import type { Adapter, FormatInput } from "../adapter.js";
import { foldersIn } from "../files.js";
import { readSettings } from "../json-lists.js";
import { commands } from "./commands.js";
import { isFeatureFolder, MAIN_NAME, PLAN_NAME, WORKSPACE_FILE } from "./format.js";
import { readPlan, type SpecPlan } from "./plan.js";

const MOST_NAMES = 64;

/** The folders that may be meant. An absolute path may be another machine's, so any tail of it can be ours. */
function workspacesIn(path: unknown): string[] {
  if (typeof path !== "string") return [];
  const names = segments(path).slice(-MOST_NAMES);
  return isAbsolute(path) ? names.map((_, index) => names.slice(index).join("/")) : [names.join("/")];
}

async function specFolder({ snapshot, setting }: FormatInput): Promise<string> {
  if (setting !== undefined) return setting;
  for (const workspace of workspacesIn((await readSettings(snapshot, WORKSPACE_FILE))?.workspace_path)) {
    const folder = `${workspace}/spec`;
    if (workspace && (await exists(snapshot, folder)) && (await foldersIn(snapshot, folder)).some(isFeatureFolder))
      return folder;
  }
  return "spec";
}

// Both 2026-05-17 and 20260517 are in use.
const withPlainDate = (name: string) => name.replace(/(\d{4})[-_.](\d\d)[-_.](\d\d)(?!\d)/, "$1$2$3");

export const adapter: Adapter<SpecPlan> = {
  ...commands,

  /** The newest first. */
  async find(input) {
    const home = await specFolder(input);
    const touched = input.changed?.filter((path) => PLAN_NAME.test(nameOf(path))).map(folderOf);
    const names =
      touched?.filter((folder) => folderOf(folder) === home).map(nameOf) ?? (await foldersIn(input.snapshot, home));
    return names
      .filter(isFeatureFolder)
      .sort((a, b) => compareIds(withPlainDate(b), withPlainDate(a)))
      .map((name) => pathIn(home, `${name}/${MAIN_NAME}`));
  },

  read: ({ snapshot }, path) => readPlan(snapshot, path),

  hasTraces: async (input) =>
    (await foldersIn(input.snapshot, pathIn(await specFolder(input), "archive"))).some(isFeatureFolder),
};
