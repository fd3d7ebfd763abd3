import { isAbsolute, segments } from "../../base/path-set.js";
import { isRecord } from "../../base/values.js";
import { ParseError } from "../../document/document.js";
import { parseDocument } from "../../document/parse.js";
import { pathIn } from "../../snapshot/snapshot.js";
import { cachedReader, foldersIn, inNaturalOrder } from "../files.js";
import type { Version } from "../format.js";
import { exists } from "../paths.js";
import { isFeatureFolder, MAIN_NAME, WORKSPACE_FILE } from "./paths.js";

const MOST_NAMES = 64;

/** The folders that may be meant. An absolute path may be another machine's, so any tail of it can be ours. */
const readWorkspaces = cachedReader(async (source): Promise<string[]> => {
  const document = await parseDocument(source);
  const path = document instanceof ParseError || !isRecord(document.value) ? undefined : document.value.workspace_path;
  if (typeof path !== "string") return [];
  const names = segments(path).slice(-MOST_NAMES);
  return isAbsolute(path) ? names.map((_, index) => names.slice(index).join("/")) : [names.join("/")];
});

export async function specFolder({ snapshot, setting }: Version): Promise<string> {
  if (setting !== undefined) return setting;
  for (const workspace of (await readWorkspaces(snapshot, WORKSPACE_FILE)) ?? []) {
    const folder = `${workspace}/spec`;
    if (workspace && (await exists(snapshot, folder)) && (await foldersIn(snapshot, folder)).some(isFeatureFolder))
      return folder;
  }
  return "spec";
}

// Both 2026-05-17 and 20260517 are in use.
const withPlainDate = (name: string) => name.replace(/(\d{4})[-_.](\d\d)[-_.](\d\d)(?!\d)/, "$1$2$3");

/** The path of each plan's main file, the newest first. */
export async function planPaths(version: Version): Promise<string[]> {
  const folder = await specFolder(version);
  const names = (await foldersIn(version.snapshot, folder)).filter(isFeatureFolder);
  names.sort((a, b) => inNaturalOrder(withPlainDate(b), withPlainDate(a)));
  return names.map((name) => pathIn(folder, `${name}/${MAIN_NAME}`));
}
