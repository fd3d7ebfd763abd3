import { CannotCheck } from "../../base/errors.js";
import { showTask } from "../../commands/show.js";
import { readOptions } from "../options.js";
import { askLists, COMMON, expectWords, SOURCE_HELP } from "./answer.js";

const HELP = `Usage: dtask-lint show <id> [name] [options]

Shows a task for review: its requirement, blockers and dependents, its commits
with their evidence, and what has changed since it was confirmed. [name] picks
one of several changes or plans.

Options:
${SOURCE_HELP}

Examples:
  dtask-lint show 3
  dtask-lint show T012 001-login --format json
`;

export async function run(args: string[]): Promise<number> {
  const parsed = readOptions(args, COMMON, HELP);
  if (!parsed) return 0;
  const { values, positionals } = parsed;
  const [id, name] = positionals;
  if (id === undefined) throw new CannotCheck("show takes a task's id", "For example: dtask-lint show 3");
  expectWords(positionals, 2);
  return askLists(values, (selection) => showTask(selection, id, name));
}
