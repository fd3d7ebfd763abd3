import { CannotCheck } from "../../base/errors.js";
import { confirmTasks } from "../../commands/confirm.js";
import { readOptions } from "../options.js";
import { askLedger, COMMON, COMMON_HELP } from "./answer.js";

const HELP = `Usage: dtask-lint confirm <ids or ranges> [options]

Prints each task's text, or what has changed in it since it was last confirmed,
and sets it to InSpec, which locks that text. This is for a person to do.
A range takes the InDraft tasks in it.

Options:
  --format <name>       text or json
${COMMON_HELP}

Examples:
  dtask-lint confirm 3
  dtask-lint confirm 1-5 8
`;

export async function run(args: string[]): Promise<number> {
  const parsed = readOptions(args, COMMON, HELP);
  if (!parsed) return 0;
  const { values, positionals } = parsed;
  if (positionals.length === 0)
    throw new CannotCheck("confirm takes the ids of tasks", "For example: dtask-lint confirm 3 5-8");
  return askLedger(values, (context, version) => confirmTasks(context, version, positionals));
}
