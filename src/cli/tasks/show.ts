import { showTask } from "../../commands/show.js";
import { command } from "../options.js";
import { askLists, COMMON, commonHelp, PLAN_HELP } from "./shared.js";

const HELP = `Usage: dtask-lint show <id> [name] [options]

Shows a task for review: its requirement, blockers and dependents, its commits
with their evidence, and what has changed since it was confirmed. [name] picks
one of several changes or plans.

Options:
${PLAN_HELP}
${commonHelp()}

Examples:
  dtask-lint show 3
  dtask-lint show T012 001-login --format json
`;

export const run = command({ help: HELP, options: COMMON, least: 1, most: 2 }, (values, [id = "", name]) =>
  askLists(values, (selection) => showTask(selection, id, name)),
);
