import { shown } from "../base/text.js";
import { blockerChanges, type Comparison } from "../model/compare.js";
import { describeEdit, textEdits } from "../model/describe-edit.js";
import { isStarted } from "../model/status.js";
import { editedFields, isInvalid, statusWord, type Task } from "../model/task.js";
import { taskName, taskNames } from "../model/task-list.js";
import { ledger } from "./examples.js";
import { at, type ChangeFacts, type ChangeRule, type TaskProblem } from "./rule.js";

const APPROVAL = 'if a person agreed to it, add "Approved-by: <their name>" to the message';

function isLocked({ format }: Comparison, before: Task, after: Task): boolean {
  // Without the method there are no drafts, so the status does not matter.
  if (format.protects === "all" && !format.isLedger) return true;
  if (before.status === undefined || after.status === undefined) return false;
  return format.protects === "all" ? before.status !== "InDraft" : [before.status, after.status].includes("Done");
}

function approved(problem: TaskProblem, approver: string | undefined): TaskProblem {
  if (approver === undefined) return problem;
  const message = `${problem.message} (approved by ${shown(approver)})`;
  return { ...problem, message, fix: undefined, severity: "warning", isExcused: true };
}

function lockProblem({ format, approver }: ChangeFacts, before: Task, after: Task, fields: string[]): TaskProblem {
  const [name, edit] = [taskName(format, after), describeEdit(before, after, fields)];
  const where = {
    ...at(after, fields[0] ?? ""),
    rewording: { inMessage: edit, edits: textEdits(before, after, fields) },
  };
  if (format.protects === "finished") {
    const when = before.status === "Done" ? "after" : "as";
    const fix = "Restore the words, and leave open what was not done.";
    return approved({ ...where, message: `${name} was reworded ${when} it was finished: ${edit}`, fix }, approver);
  }
  const hasDrafts = format.isLedger;
  if (hasDrafts && [before.status, after.status].includes("InDraft")) {
    const message =
      before.status === "InDraft"
        ? `${name} has been confirmed with other words, and this changes its ${edit}`
        : `${name} was ${before.status}, and goes back to InDraft with a change in its ${edit}`;
    return { ...where, message, fix: "Have a person confirm it again.", severity: "warning", isExcused: true };
  }
  const mayRedraft = hasDrafts && before.status !== "Done";
  const way = mayRedraft
    ? "commit it with the task as InDraft, and then have a person confirm it again"
    : "add a new task for the new requirement";
  const message = `${name} was ${statusWord(before)}, which locks its ${edit}`;
  return approved({ ...where, message, fix: `Undo the edit; or ${way}; or, ${APPROVAL}.` }, approver);
}

export const lockedField: ChangeRule = {
  id: "change/locked-field",
  level: "error",
  isLock: true,
  finds:
    "A changed title, description, acceptance, steps, category or verify of a task that was past InDraft; changed files_modified of a task that was Done. With Approved-by:, or when the task goes or has gone back to InDraft, it is a warning that shows both texts.",
  why: "A person confirmed that requirement. A worker who may rewrite it can make any result pass.",
  example: {
    before: ledger({ status: "InSpec", title: "Add login form" }),
    wrong: ledger({ status: "InSpec", title: "Add login link" }),
    right: ledger({ status: "InSpec", title: "Add login form" }, { status: "InDraft", title: "Add login link" }),
  },
  *check(change) {
    const { format, comparison } = change;
    for (const { before, after, wasConfirmed } of comparison.changed) {
      if (!before || !(wasConfirmed || isLocked(comparison, before, after))) continue;
      // Mending a value that broke the schema is a repair, and breaking one has its own finding.
      const edited = editedFields(before, after).filter(
        (field) => !isInvalid(before, field) && !isInvalid(after, field),
      );
      const weighing = (weight: "warning" | undefined) =>
        edited.filter((field) => format.weighEdit?.(field, before, after, comparison) === weight);
      const [locked, minor] = [weighing(undefined), weighing("warning")];
      if (locked.length > 0) yield lockProblem(change, before, after, locked);
      if (minor[0] !== undefined) {
        const message = `${taskName(format, after)} has a change in its ${describeEdit(before, after, minor)}`;
        yield { ...at(after, minor[0]), message, fix: "Keep it if it changes no requirement.", severity: "warning" };
      }
    }
  },
};

export const lockedDeps: ChangeRule = {
  id: "change/locked-deps",
  level: "error",
  needs: "isLedger",
  isLock: true,
  finds:
    "A blocked_by that changed, other than by losing Done ids, on a task that was past InDraft and is now InProgress, InReview or Done. With Approved-by: it is a warning.",
  why: "Deleting a blocker is the easy way to start too early.",
  example: {
    before: ledger({}, { status: "InSpec", blocked_by: [1] }),
    wrong: ledger({}, { status: "InProgress", blocked_by: [] }),
    right: ledger({}, { status: "InSpec", blocked_by: [] }),
  },
  *check({ format, comparison, approver }) {
    for (const change of comparison.changed) {
      const { before, after } = change;
      if (!before?.status || before.status === "InDraft" || !isStarted(after.status)) continue;
      const { added, dropped } = blockerChanges(change, comparison);
      if (added.length + dropped.length === 0) continue;
      const [verb, ids] = dropped.length > 0 ? ["lost", dropped] : ["gained", added];
      const message = `Task#${after.id} is ${after.status}, and its blocked_by ${verb} ${taskNames(format, ids)}`;
      const way = before.status === "Done" ? "" : "; or commit it first with the task as InSpec, and give the reason";
      yield approved({ ...at(after, "blocked_by"), message, fix: `Undo the edit${way}; or, ${APPROVAL}.` }, approver);
    }
  },
};
