import type { Answer, Piece } from "../base/answer.js";
import { CannotCheck, Refusal } from "../base/errors.js";
import type { Context } from "../facts/context.js";
import type { AddRequest } from "../formats/adapter.js";
import { DTASK } from "../formats/dtask/conventions.js";
import { compareTasks } from "../model/compare.js";
import { isClosed, isConfirmed } from "../model/status.js";
import { sameValue, type Task } from "../model/task.js";
import { taskNames } from "../model/task-list.js";
import { withFields } from "./draft.js";
import { changeTasks } from "./edit-ledger.js";
import { inColourOf } from "./layout.js";
import type { LedgerVersion } from "./ledger-version.js";
import { changesSince, titleOf } from "./task-text.js";
import { expectCheckForEachItem, typedFields } from "./typed-fields.js";
import { changesLock, closedTask, taskId, taskToChange } from "./which-task.js";

interface EditRequest extends AddRequest {
  target: string;
  reason?: string;
}

const taskIn = ({ ledger }: LedgerVersion, id: number) => ledger.byId.get(String(id)) as Task;

async function draftEdit(context: Context, version: LedgerVersion, id: number, request: EditRequest) {
  const task = taskToChange(version.ledger, id);
  if (isClosed(task.status)) throw closedTask(id, `${task.status}, so its text stays as it is`);
  const typed = Object.entries(typedFields(context, version.ledger, request));
  if (typed.length === 0) throw new CannotCheck("edit needs something to change", "See dtask-lint edit --help.");
  const fields = Object.fromEntries(typed.filter(([key, value]) => !sameValue(task.data[key], value)));
  expectCheckForEachItem({ ...task.data, ...fields });

  const after = await withFields(context, version, [[task, fields]]);
  const comparison = compareTasks(DTASK, version.ledger, after.ledger);
  const isRedraft =
    isConfirmed(task.status) && ("blocked_by" in fields || changesLock(task, taskIn(after, id), comparison));
  const reason = request.reason?.trim() || undefined;
  if (isRedraft && reason === undefined) {
    throw new Refusal(
      `Task#${id} is ${task.status}, so this edit takes it back to InDraft, which needs a reason`,
      'Add --reason "<why>". A person must then confirm it again.',
    );
  }
  const setsReason = isRedraft || (task.status === "InDraft" && reason !== undefined);
  return setsReason ? withFields(context, after, [[taskIn(after, id), { status: "InDraft", reason }]]) : after;
}

/** A change to what was confirmed takes the task back to InDraft. Its files and a first check are not locked. */
export async function editTask(context: Context, previous: LedgerVersion, request: EditRequest): Promise<Answer> {
  const id = taskId(request.target, 'dtask-lint edit 3 --title "Add login form"');
  const { before, after, notes, warnings } = await changeTasks(context, previous, async (version) => ({
    after: await draftEdit(context, version, id, request),
    action: `edit Task#${id}`,
  }));
  const [old, task] = [taskIn(before, id), taskIn(after, id)];
  const changes = changesSince(old, task);
  const summaries = changes.map(({ summary }) => summary);
  const blockers = ({ blockedBy }: Task) => taskNames(DTASK, blockedBy) || "none";
  if (!sameValue(old.blockedBy, task.blockedBy)) summaries.push(`blocked_by: ${blockers(old)} → ${blockers(task)}`);
  const lines: Piece[][] = [
    [["bold", titleOf(DTASK, task)], summaries.length === 0 ? " has these values already" : ""],
    ...summaries.map((summary) => [`  ${summary}`]),
    ...notes,
  ];
  const advice = `. A person confirms it with: dtask-lint confirm ${id}`;
  if (old.status !== task.status) lines.push([inColourOf(old.status), " → ", inColourOf(task.status), advice]);
  return { lines, data: { id, from: old.status, to: task.status, task: task.data, changes, warnings } };
}
