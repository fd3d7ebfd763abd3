import { isOpen } from "../../model/status.js";
import type { TaskList } from "../../model/task-list.js";
import type { FormatInfo } from "../adapter.js";
import { isMostlyNew, isNewPlan, TOOL_CONVENTIONS } from "../conventions.js";
import { locatedAt } from "../locations.js";

const branchOf = ({ tasks }: TaskList) => tasks[0]?.data.branchName;

/** A run's first story may pass in the commit that brings its list. */
const isNewRun = (before: TaskList, after: TaskList) =>
  branchOf(before) === branchOf(after) ? isNewPlan(before, after) : isMostlyNew(before, after);

export const RALPH = {
  ...TOOL_CONVENTIONS,
  ...locatedAt(["prd.json", "scripts/ralph/prd.json"]),
  name: "ralph",
  idPrefix: "story ",
  // Each run replaces the list, and the list of a finished run may go.
  continues: (before, after) => (after ? !isNewRun(before, after) : before.tasks.some(({ status }) => isOpen(status))),
  fileName: /^prd\.json$/,
} satisfies FormatInfo;
