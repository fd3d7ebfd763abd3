import type { Answer, Piece } from "../base/answer.js";
import { CannotCheck, Refusal } from "../base/errors.js";
import type { Context } from "../facts/context.js";
import type { AddRequest } from "../formats/adapter.js";
import { DTASK } from "../formats/dtask/conventions.js";
import { compareTasks } from "../model/compare.js";
import { isConfirmed } from "../model/status.js";
import { sameValue, type Task } from "../model/task.js";
import { taskNames } from "../model/task-list.js";
import { lockedField } from "../rules/change-locks.js";
import { changeTasks, withFields } from "./change-tasks.js";
import { judgeDraft } from "./edit-ledger.js";
import { inColourOf, warningData, warningLines } from "./layout.js";
import type { ParsedLedger } from "./parsed-ledger.js";
import { changesSince, titleOf } from "./task-text.js";
import { expectCheckForEachItem, typedFields } from "./typed-fields.js";
import { changesLock, finalRefusal, taskId, taskToChange } from "./which-task.js";

export interface EditRequest extends AddRequest {
  target: string;
  reason?: string;
}

const taskIn = ({ ledger }: ParsedLedger, id: number) => ledger.byId.get(String(id)) as Task;

async function draftEdit(context: Context, version: ParsedLedger, id: number, request: EditRequest) {
  const task = taskToChange(version.ledger, id);
  if (task.status === "Done") throw finalRefusal(id, "Done, so its text stays as it is");
  if (task.status === "Cancelled") throw finalRefusal(id, "Cancelled, so its text stays as it is");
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
  const isDraft = isRedraft || (task.status === "InDraft" && reason !== undefined);
  if (!isDraft) return { after };
  return { after: await withFields(context, after, [[taskIn(after, id), { status: "InDraft", reason }]]) };
}

/** A change to what was confirmed takes the task back to InDraft. Its files and a first check are not locked. */
export async function editTask(context: Context, previous: ParsedLedger, request: EditRequest): Promise<Answer> {
  const id = taskId(request.target, 'dtask-lint edit 3 --title "Add login form"');
  const result = await changeTasks(
    context,
    previous,
    (version) => draftEdit(context, version, id, request),
    (before, after) => judgeDraft(context, before, after, `edit Task#${id}`),
  );
  const [old, task] = [taskIn(result.before, id), taskIn(result.after, id)];
  // The lines below show the old and the new text, which is all that the lock's warning says.
  const warnings = result.warnings.filter(({ rule }) => rule !== lockedField.id);
  const changes = changesSince(old, task);
  const summaries = changes.map(({ summary }) => summary);
  const blockers = ({ blockedBy }: Task) => taskNames(DTASK, blockedBy) || "none";
  if (!sameValue(old.blockedBy, task.blockedBy)) summaries.push(`blocked_by: ${blockers(old)} → ${blockers(task)}`);
  const lines: Piece[][] = [
    [["bold", titleOf(DTASK, task)], summaries.length === 0 ? " is so already" : ""],
    ...summaries.map((summary) => [`  ${summary}`]),
    ...warningLines(warnings),
  ];
  if (old.status !== task.status)
    lines.push([
      inColourOf(old.status),
      " → ",
      inColourOf(task.status),
      `. A person confirms it with: dtask-lint confirm ${id}`,
    ]);
  return {
    lines,
    data: { id, from: old.status, to: task.status, task: task.data, changes, warnings: warningData(warnings) },
  };
}
