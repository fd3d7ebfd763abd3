import { CannotCheck } from "../../base/errors.js";
import { editPlan } from "../../commands/find-lists.js";
import { moveTask } from "../../commands/move.js";
import { readOptions } from "../options.js";
import { askLists, COMMON, expectWords, notOffered, SOURCE_HELP, text } from "./answer.js";

const HELP = `Usage: dtask-lint move <id> <status> [options]

Moves a task one step: InDraft → InSpec → InProgress → InReview → Done, one step
back, or to Cancelled. Done also clears the task from every blocked_by, and can
go back to InReview until it is committed.

Options:
  --reason <text>       why; needed to go back or to cancel a confirmed task
  --next <text>         the step to resume with, for a paused control task
${SOURCE_HELP}

Examples:
  dtask-lint move 3 InProgress
  dtask-lint move 3 InSpec --reason "The API is not ready"
  dtask-lint move FEAT-2 Done --plan features
`;

export async function run(args: string[]): Promise<number> {
  const parsed = readOptions(args, { ...COMMON, reason: text, next: text }, HELP);
  if (!parsed) return 0;
  const { values, positionals } = parsed;
  const [target, status] = positionals;
  if (target === undefined || status === undefined)
    throw new CannotCheck("move takes a task and a status", "For example: dtask-lint move 3 InProgress");
  expectWords(positionals, 2);
  const request = { target, status, reason: values.reason, next: values.next };
  return askLists(values, async (selection) => {
    const {
      context,
      ledger,
      adapter: { move },
    } = selection;
    if (ledger) return moveTask(context, ledger, request);
    if (!move) throw notOffered("move");
    return editPlan(selection, ({ workspace, lists }) => move(workspace, lists, request));
  });
}
