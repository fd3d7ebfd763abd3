import { statusOf } from "../../commands/status.js";
import { readOptions } from "../options.js";
import { askLists, COMMON, expectWords, SOURCE_HELP } from "./answer.js";

const HELP = `Usage: dtask-lint status [name] [options]

Shows progress, the tasks by state, what is blocked and what waits for a person.
[name] picks one of several changes or plans.

Options:
${SOURCE_HELP}

Examples:
  dtask-lint status
  dtask-lint status --plan spec --format json
`;

export async function run(args: string[]): Promise<number> {
  const parsed = readOptions(args, COMMON, HELP);
  if (!parsed) return 0;
  expectWords(parsed.positionals, 1);
  return askLists(parsed.values, statusOf, parsed.positionals[0]);
}
