import { statusOf } from "../../commands/status.js";
import { command } from "../options.js";
import { askLists, COMMON, commonHelp, PLAN_HELP } from "./shared.js";

const HELP = `Usage: dtask-lint status [name] [options]

Shows progress, the tasks by state, what is blocked and what waits for a person.
[name] picks one of several changes or plans.

Options:
${PLAN_HELP}
${commonHelp()}

Examples:
  dtask-lint status
  dtask-lint status --plan spec --format json
`;

export const run = command({ help: HELP, options: COMMON, most: 1 }, (values, [name]) =>
  askLists(values, statusOf, name),
);
