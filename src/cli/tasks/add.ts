import { addTask } from "../../commands/add.js";
import { editPlan, isOnLedger } from "../../commands/find-lists.js";
import { command } from "../options.js";
import { askLists, COMMON, commonHelp, notOffered } from "./shared.js";
import { TASK_HELP, TASK_OPTIONS, taskRequest } from "./task-options.js";

const HELP = `Usage: dtask-lint add --title <text> --description <text> --category <name>
                      --acceptance <text>… --step <text>… [options]

Appends an InDraft task, and prints its id: one that no archive, worktree or
branch has taken.

Options:
${TASK_HELP}
  --plan <name>         dtask (the ledger) or control
${commonHelp()}

Examples:
  dtask-lint add --title "Add login form" --category ui \\
    --description "Members sign in with their email address" \\
    --acceptance "Given a member When she signs in Then she sees her orders" \\
    --step "Build the form" --step "Test it" --file src/login.ts
  dtask-lint add --plan control --title "Move the database"
`;

export const run = command({ help: HELP, options: { ...COMMON, ...TASK_OPTIONS } }, (values) =>
  askLists(values, (selection) => {
    const request = taskRequest(values);
    if (isOnLedger(selection)) return addTask(selection.context, selection.version, request);
    const { add } = selection.adapter;
    if (!add) throw notOffered(selection, "add");
    return editPlan(selection, ({ workspace }) => add(workspace, request));
  }),
);
