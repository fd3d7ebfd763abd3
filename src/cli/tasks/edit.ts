import { editTask } from "../../commands/edit.js";
import { command, text } from "../options.js";
import { askLedger, COMMON, commonHelp } from "./shared.js";
import { TASK_HELP, TASK_OPTIONS, taskRequest } from "./task-options.js";

const HELP = `Usage: dtask-lint edit <id> [options]

Changes an open task. A repeated option replaces the whole list, and "" empties
--blocked-by, --file or --verify. A change to what a person has confirmed needs
--reason, and takes the task back to InDraft.

Options:
  --title <text>, --description <text>
${TASK_HELP}
  --reason <text>       why a confirmed task changes
${commonHelp()}

Examples:
  dtask-lint edit 3 --step "Build the form" --step "Test it"
  dtask-lint edit 3 --title "Add login link" --reason "The form is the host's"
`;

const options = { ...COMMON, ...TASK_OPTIONS, reason: text };

export const run = command({ help: HELP, options, least: 1 }, (values, [target = ""]) => {
  const request = { ...taskRequest(values), target, reason: values.reason };
  return askLedger("edit", values, (context, version) => editTask(context, version, request));
});
