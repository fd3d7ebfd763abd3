import { archiveTasks } from "../../commands/archive.js";
import { command } from "../options.js";
import { askLedger, COMMON, commonHelp } from "./shared.js";

const HELP = `Usage: dtask-lint archive [options]

Moves the ledger's Done and Cancelled tasks to this month's archive beside it.
If it is interrupted, run it again.

Options:
${commonHelp()}

Example:
  dtask-lint archive && git add -A && git commit -m "[Plan] Archive closed tasks"
`;

export const run = command({ help: HELP, options: COMMON }, (values) => askLedger("archive", values, archiveTasks));
