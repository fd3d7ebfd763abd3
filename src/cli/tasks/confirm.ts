import { confirmTasks } from "../../commands/confirm.js";
import { command } from "../options.js";
import { askLedger, COMMON, commonHelp } from "./shared.js";

const HELP = `Usage: dtask-lint confirm <ids or ranges> [options]

Prints each task's text, or what has changed in it since it was last confirmed,
and sets it to InSpec, which locks that text. This is for a person to do.
A range takes the InDraft tasks in it.

Options:
${commonHelp()}

Examples:
  dtask-lint confirm 3
  dtask-lint confirm 1-5 8
`;

export const run = command({ help: HELP, options: COMMON, least: 1, most: Infinity }, (values, ids) =>
  askLedger("confirm", values, (context, version) => confirmTasks(context, version, ids)),
);
