import type { FormatInfo } from "../adapter.js";
import { isNewPlan, TOOL_CONVENTIONS } from "../conventions.js";
import { locatedAt } from "../locations.js";

export const USUAL_PATH = ".taskmaster/tasks/tasks.json";
/** The tag that every file has, and that cannot be deleted. */
export const MAIN_TAG = "master";

export const tagKey = (path: string, tag: string) => `${path}#${tag}`;

export const TASKMASTER = {
  ...TOOL_CONVENTIONS,
  ...locatedAt([USUAL_PATH]),
  name: "taskmaster",
  isLasting: true,
  // The tool deletes tags, and makes a new list from a requirements document.
  continues: (before, after) => (after ? !isNewPlan(before, after) : before.key === tagKey(before.path, MAIN_TAG)),
  fileName: /^tasks\.json$/,
} satisfies FormatInfo;
