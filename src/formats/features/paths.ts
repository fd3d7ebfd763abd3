import { folderOf, pathIn } from "../../snapshot/snapshot.js";

const LIST_NAME = "feature_list.json";
export const HARNESS_LIST = `.EnjoyHarness/${LIST_NAME}`;

/** The first that exists is read. */
export const listPaths = (setting: string | undefined) =>
  setting === undefined ? [HARNESS_LIST, LIST_NAME] : [setting];
export const statePath = (list: string) => pathIn(folderOf(list), "GLOBAL_STATE.md");
export const logPath = (list: string) => pathIn(folderOf(list), "EVENT_LOG.md");
