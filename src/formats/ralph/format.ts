import { isOpen } from "../../model/status.js";
import type { TaskList } from "../../model/task-list.js";
import { exists } from "../../snapshot/snapshot.js";
import type { Format } from "../adapter.js";
import { isMostlyNew, isNewPlan, TOOL_CONVENTIONS } from "../tool-lists.js";

export const pathsOf = (setting: string | undefined) =>
  setting === undefined ? ["prd.json", "scripts/ralph/prd.json"] : [setting];

const branchOf = ({ tasks }: TaskList) => tasks[0]?.data.branchName;

/** A run's first story may pass in the commit that brings its list. */
const isNewRun = (before: TaskList, after: TaskList) =>
  branchOf(before) === branchOf(after) ? isNewPlan(before, after) : isMostlyNew(before, after);

export const RALPH: Omit<Format, "load"> = {
  ...TOOL_CONVENTIONS,
  name: "ralph",
  idPrefix: "story ",
  rules: [],
  // Each run replaces the list, and the list of a finished run may go.
  continues: (before, after) => (after ? !isNewRun(before, after) : before.tasks.some(({ status }) => isOpen(status))),
  fileName: /^prd\.json$/,
  owns: (path, setting) => pathsOf(setting).includes(path),
  mayBeIn: async ({ snapshot, setting }) =>
    (await Promise.all(pathsOf(setting).map((path) => exists(snapshot, path)))).includes(true),
};
