import { exists } from "../../snapshot/snapshot.js";
import type { Format } from "../adapter.js";
import { isNewPlan, TOOL_CONVENTIONS } from "../tool-lists.js";

export const USUAL_PATH = ".taskmaster/tasks/tasks.json";
/** The tag that every file has, and that cannot be deleted. Its list has the file's path as its key. */
export const MAIN_TAG = "master";

export const TASKMASTER: Omit<Format, "load"> = {
  ...TOOL_CONVENTIONS,
  name: "taskmaster",
  isLasting: true,
  rules: [],
  // The tool deletes tags, and makes a new list from a requirements document.
  continues: (before, after) => (after ? !isNewPlan(before, after) : before.key === before.path),
  fileName: /^tasks\.json$/,
  owns: (path, setting = USUAL_PATH) => path === setting,
  mayBeIn: ({ snapshot, setting = USUAL_PATH }) => exists(snapshot, setting),
};
