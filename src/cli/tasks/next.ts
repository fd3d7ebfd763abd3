import { nextOf } from "../../commands/next.js";
import { readOptions } from "../options.js";
import { askLists, COMMON, expectWords, flag, SOURCE_HELP } from "./answer.js";

const HELP = `Usage: dtask-lint next [name] [options]

Names the task to work on, and why. [name] picks one of several changes or plans.

Options:
  --parallel            list the tasks that can run side by side now
  --start               also record that work on it begins
${SOURCE_HELP}

Examples:
  dtask-lint next
  dtask-lint next --parallel --format json
  dtask-lint next add-login --plan rune
`;

export async function run(args: string[]): Promise<number> {
  const parsed = readOptions(args, { ...COMMON, parallel: flag, start: flag }, HELP);
  if (!parsed) return 0;
  const { values, positionals } = parsed;
  expectWords(positionals, 1);
  const [name] = positionals;
  return askLists(values, (selection) => nextOf(selection, { ...values, name }), name);
}
