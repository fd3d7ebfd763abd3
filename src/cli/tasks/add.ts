import { readOptions } from "../options.js";
import { askSource, COMMON, expectWords, notOffered, SOURCE_HELP, text, texts } from "./answer.js";

const HELP = `Usage: dtask-lint add --title <text> --description <text> --category <name>
                      --acceptance <text>… --step <text>… [options]

Appends an InDraft task, and prints its id: one that no archive, worktree or
branch has taken.

Options:
  --category <name>     functional, ui, bugfix, refactor or infra
  --acceptance <text>   Given … When … Then …; repeat it for each item
  --step <text>         repeat it for each step
  --blocked-by <ids>    the tasks that must be finished first: 3,4
  --file <path>         a file, folder or glob that it changes; repeat it
${SOURCE_HELP}

Examples:
  dtask-lint add --title "Add login form" --category ui \\
    --description "Members sign in with their email address" \\
    --acceptance "Given a member When she signs in Then she sees her orders" \\
    --step "Build the form" --step "Test it" --file src/login.ts
  dtask-lint add --plan control --title "Move the database"
`;

const OPTIONS = {
  ...COMMON,
  title: text,
  description: text,
  category: text,
  acceptance: texts,
  step: texts,
  "blocked-by": texts,
  file: texts,
};

export async function run(args: string[]): Promise<number> {
  const parsed = readOptions(args, OPTIONS, HELP);
  if (!parsed) return 0;
  expectWords(parsed.positionals, 0);
  const { title, description, category, acceptance = [], step: steps = [], file: files = [] } = parsed.values;
  const blockedBy = parsed.values["blocked-by"] ?? [];
  return askSource(parsed.values, (source) => {
    if (!source.add) throw notOffered("add");
    return source.add({ title, description, category, acceptance, steps, blockedBy, files });
  });
}
