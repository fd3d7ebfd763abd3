import { listed } from "../base/text.js";
import { blockerChanges } from "../formats/dtask/compare.js";
import type { Field } from "../formats/dtask/fields.js";
import { isStarted } from "../formats/dtask/states.js";
import { isBroken, sameValue, type Task, taskNames } from "../formats/dtask/task.js";
import { at, type ChangeRule } from "./rule.js";

const LOCKED: Field[] = ["title", "description", "acceptance", "steps", "category"];

function wasEdited(before: Task, after: Task, field: Field): boolean {
  // An archive may keep a summary, and mending a broken value is a repair.
  const isUnknown = (task: Task) => isBroken(task, field) || (task.archived && task.data[field] === undefined);
  return !isUnknown(before) && !isUnknown(after) && !sameValue(before.data[field], after.data[field]);
}

export const lockedField: ChangeRule = {
  id: "change/locked-field",
  level: "error",
  skipsSquash: true,
  finds:
    "A changed title, description, acceptance, steps or category of a task that is InDraft neither before nor after; changed files_modified of a task that was already Done.",
  why: "A person confirmed that requirement. A worker who may rewrite it can make any result pass.",
  example: {
    before: { tasks: [{ id: 1, status: "InSpec", title: "Add login form" }] },
    wrong: { tasks: [{ id: 1, status: "InSpec", title: "Add login link" }] },
    right: { tasks: [{ id: 1, status: "InDraft", title: "Add login link" }] },
  },
  *check({ comparison }) {
    for (const { before, after } of comparison?.changed ?? []) {
      if (!before || [before.status, after.status].some((status) => status === "InDraft" || status === undefined))
        continue;
      const isDone = before.status === "Done";
      const edited = (isDone ? [...LOCKED, "files_modified" as const] : LOCKED).filter((field) =>
        wasEdited(before, after, field),
      );
      if (!edited[0]) continue;
      yield {
        ...at(after, edited[0]),
        message: `Task#${after.id} was ${before.status}, which locks its ${edited.join(", ")}`,
        fix: isDone
          ? "Undo the edit, and add a new task for the new requirement."
          : "Undo the edit, or commit it with the task as InDraft and then have a person confirm it again.",
      };
    }
  },
};

export const lockedDeps: ChangeRule = {
  id: "change/locked-deps",
  level: "error",
  skipsSquash: true,
  finds:
    "A blocked_by that changed, other than by losing Done ids, on a task that was past InDraft and is now InProgress, InReview or Done.",
  why: "Deleting a blocker is the easy way to start too early.",
  example: {
    before: { tasks: [{ id: 1 }, { id: 2, status: "InSpec", blocked_by: [1] }] },
    wrong: { tasks: [{ id: 1 }, { id: 2, status: "InProgress", blocked_by: [] }] },
    right: { tasks: [{ id: 1 }, { id: 2, status: "InSpec", blocked_by: [] }] },
  },
  *check({ comparison }) {
    if (!comparison) return;
    for (const change of comparison.changed) {
      const { before, after } = change;
      if (!before?.status || before.status === "InDraft" || !isStarted(after.status)) continue;
      const { added, dropped } = blockerChanges(change, comparison);
      if (added.length + dropped.length === 0) continue;
      const [verb, ids] = dropped.length > 0 ? ["lost", dropped] : ["gained", added];
      yield {
        ...at(after, "blocked_by"),
        message: `Task#${after.id} is ${after.status}, and its blocked_by ${verb} ${listed(taskNames(ids))}`,
        fix: `Undo the edit${before.status === "Done" ? "" : ", or commit it first with the task as InSpec, and give the reason"}.`,
      };
    }
  },
};
