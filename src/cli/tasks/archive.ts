import { archiveTasks } from "../../commands/archive.js";
import { readOptions } from "../options.js";
import { askLedger, COMMON, COMMON_HELP, expectWords } from "./answer.js";

const HELP = `Usage: dtask-lint archive [options]

Moves the ledger's Done and Cancelled tasks to this month's archive beside it.
If it is interrupted, run it again.

Options:
  --format <name>       text or json
${COMMON_HELP}

Example:
  dtask-lint archive && git add -A && git commit -m "[Plan] Archive closed tasks"
`;

export async function run(args: string[]): Promise<number> {
  const parsed = readOptions(args, COMMON, HELP);
  if (!parsed) return 0;
  expectWords(parsed.positionals, 0);
  return askLedger(parsed.values, archiveTasks);
}
