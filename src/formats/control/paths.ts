import { folderOf, pathIn } from "../../snapshot/snapshot.js";
import { below } from "../paths.js";

export const USUAL_FOLDER = ".codex/plans";
export const INDEX_NAME = "TASKS.md";
export const PROCESS_NAME = "process.md";
export const ARCHIVE_NAME = "archive";

export const indexOf = (process: string) => pathIn(folderOf(folderOf(process)), INDEX_NAME);

/** Whether a file lies in the method's folder, and in no archive. The first name there is a branch's. */
export function isLive(path: string, setting = USUAL_FOLDER): boolean {
  const names = below(setting, path)?.split("/");
  return names !== undefined && !names.slice(names.length > 3 ? 1 : 0, -2).includes(ARCHIVE_NAME);
}
