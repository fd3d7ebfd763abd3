import { below, folderOf, pathIn } from "../../base/paths.js";
import type { FormatInfo } from "../adapter.js";
import { locatedIn } from "../locations.js";
import { breakpoint, entry, mark, processMissing, sections, unfinished, unlisted } from "./rules.js";

export const USUAL_FOLDER = ".codex/plans";
export const INDEX_NAME = "TASKS.md";
export const PROCESS_NAME = "process.md";
export const ARCHIVE_NAME = "archive";

export const indexPathOf = (process: string) => pathIn(folderOf(folderOf(process)), INDEX_NAME);

/** Whether a file lies in the method's folder, and in no archive. The first name there is a branch's. */
export function isLive(path: string, setting = USUAL_FOLDER): boolean {
  const names = below(setting, path)?.split("/");
  return names !== undefined && !names.slice(names.length > 3 ? 1 : 0, -2).includes(ARCHIVE_NAME);
}

/** A TASKS.md is a list of entries, and each process.md a list of steps. */
export const CONTROL: FormatInfo = {
  ...locatedIn([USUAL_FOLDER], /\.md$/),
  name: "control",
  protects: "finished",
  pairsBy: "text",
  isChecklist: true,
  // The method removes the entry of a finished task, and keeps notes in the steps.
  levels: {
    "ledger/duplicate-id": "off",
    "change/task-lost": "off",
    "change/locked-field": "off",
    "change/reopened": "warn",
  },
  rules: [entry, processMissing, unlisted, sections, mark, breakpoint, unfinished],
  fileName: /^(?:TASKS|process)\.md$/,
};
