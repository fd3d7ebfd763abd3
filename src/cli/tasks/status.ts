import { readOptions } from "../options.js";
import { askSource, COMMON, expectWords, SOURCE_HELP } from "./answer.js";

const HELP = `Usage: dtask-lint status [options]

Shows progress, the tasks by state, what is blocked and what waits for a person.

Options:
${SOURCE_HELP}

Examples:
  dtask-lint status
  dtask-lint status --plan spec --format json
`;

export async function run(args: string[]): Promise<number> {
  const parsed = readOptions(args, COMMON, HELP);
  if (!parsed) return 0;
  expectWords(parsed.positionals, 0);
  return askSource(parsed.values, (source) => source.status());
}
