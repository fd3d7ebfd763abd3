import { CannotCheck } from "../../base/errors.js";
import { editTask } from "../../commands/edit.js";
import { readOptions } from "../options.js";
import { askLedger, COMMON, COMMON_HELP, expectWords, text } from "./answer.js";
import { TASK_HELP, TASK_OPTIONS, taskRequest } from "./task-options.js";

const HELP = `Usage: dtask-lint edit <id> [options]

Changes an open task. A repeated option replaces the whole list, and "" empties
--blocked-by, --file or --verify. A change to what a person has confirmed needs
--reason, and takes the task back to InDraft.

Options:
  --title <text>, --description <text>
${TASK_HELP}
  --reason <text>       why a confirmed task changes
  --format <name>       text or json
${COMMON_HELP}

Examples:
  dtask-lint edit 3 --step "Build the form" --step "Test it"
  dtask-lint edit 3 --title "Add login link" --reason "The form is the host's"
`;

export async function run(args: string[]): Promise<number> {
  const parsed = readOptions(args, { ...COMMON, ...TASK_OPTIONS, reason: text }, HELP);
  if (!parsed) return 0;
  const { values, positionals } = parsed;
  const [target] = positionals;
  if (target === undefined) throw new CannotCheck("edit takes a task's id", "See dtask-lint edit --help.");
  expectWords(positionals, 1);
  const request = { ...taskRequest(values), target, reason: values.reason };
  return askLedger(values, (context, version) => editTask(context, version, request));
}
