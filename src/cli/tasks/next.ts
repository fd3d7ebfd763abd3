import { nextOf } from "../../commands/next.js";
import { command, flag } from "../options.js";
import { askLists, COMMON, commonHelp, PLAN_HELP } from "./shared.js";

const HELP = `Usage: dtask-lint next [name] [options]

Names the task to work on, and why. [name] picks one of several changes or plans.

Options:
  --parallel            list the tasks that can run side by side now
  --start               also record that work on it begins
${PLAN_HELP}
${commonHelp()}

Examples:
  dtask-lint next
  dtask-lint next --parallel --format json
  dtask-lint next add-login --plan rune
`;

const options = { ...COMMON, parallel: flag, start: flag };

export const run = command({ help: HELP, options, most: 1 }, (values, [name]) =>
  askLists(values, (selection) => nextOf(selection, { ...values, name }), name),
);
