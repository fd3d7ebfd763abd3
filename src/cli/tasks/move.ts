import { editPlan, isOnLedger } from "../../commands/find-lists.js";
import { moveTask } from "../../commands/move.js";
import { command, text } from "../options.js";
import { askLists, COMMON, commonHelp, notOffered } from "./shared.js";

const HELP = `Usage: dtask-lint move <id> <status> [options]

Moves a task one step: InDraft → InSpec → InProgress → InReview → Done, one step
back, or to Cancelled. Done also clears the task from every blocked_by, and can
go back to InReview until it is committed.

Options:
  --reason <text>       why; needed to go back
  --next <text>         the step to resume with, for a paused control task
  --plan <name>         dtask (the ledger), features, spec or control
${commonHelp()}

Examples:
  dtask-lint move 3 InProgress
  dtask-lint move 3 InSpec --reason "The API is not ready"
  dtask-lint move FEAT-2 Done --plan features
`;

const options = { ...COMMON, reason: text, next: text };

export const run = command({ help: HELP, options, least: 2 }, (values, [target = "", status = ""]) =>
  askLists(values, (selection) => {
    const request = { target, status, reason: values.reason, next: values.next };
    if (isOnLedger(selection)) return moveTask(selection.context, selection.version, request);
    const { move } = selection.adapter;
    if (!move) throw notOffered(selection, "move");
    return editPlan(selection, ({ workspace, lists }) => move(workspace, lists, request));
  }),
);
