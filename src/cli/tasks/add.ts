import { addTask } from "../../commands/add.js";
import { editPlan } from "../../commands/find-lists.js";
import { readOptions } from "../options.js";
import { askLists, COMMON, expectWords, notOffered, SOURCE_HELP } from "./answer.js";
import { TASK_HELP, TASK_OPTIONS, taskRequest } from "./task-options.js";

const HELP = `Usage: dtask-lint add --title <text> --description <text> --category <name>
                      --acceptance <text>… --step <text>… [options]

Appends an InDraft task, and prints its id: one that no archive, worktree or
branch has taken.

Options:
${TASK_HELP}
${SOURCE_HELP}

Examples:
  dtask-lint add --title "Add login form" --category ui \\
    --description "Members sign in with their email address" \\
    --acceptance "Given a member When she signs in Then she sees her orders" \\
    --step "Build the form" --step "Test it" --file src/login.ts
  dtask-lint add --plan control --title "Move the database"
`;

export async function run(args: string[]): Promise<number> {
  const parsed = readOptions(args, { ...COMMON, ...TASK_OPTIONS }, HELP);
  if (!parsed) return 0;
  expectWords(parsed.positionals, 0);
  const request = taskRequest(parsed.values);
  return askLists(parsed.values, async (selection) => {
    const {
      context,
      ledger,
      adapter: { add },
    } = selection;
    if (ledger) return addTask(context, ledger, request);
    if (!add) throw notOffered("add");
    return editPlan(selection, ({ workspace }) => add(workspace, request));
  });
}
