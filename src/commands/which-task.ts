import { CannotCheck, Refusal } from "../base/errors.js";
import { quoted } from "../base/text.js";
import { idNamed } from "../formats/dtask/invalid-fields.js";
import type { Ledger } from "../formats/dtask/ledger.js";
import type { Comparison } from "../model/compare.js";
import type { Status } from "../model/status.js";
import { editedFields, type Task } from "../model/task.js";

/** The parts of `3,4` or "3 4". A range such as `5 - 8` stays whole. */
export function splitIds(typed: readonly string[]): string[] {
  return typed.flatMap((list) => list.split(/[,，、]|(?<=\d)\s+(?![\s.~–-])/)).filter((word) => word.trim() !== "");
}

export function taskId(typed: string, example: string): number {
  const id = idNamed(typed);
  if (id === undefined) throw new CannotCheck(`${quoted(typed)} is not a task id`, `For example: ${example}`);
  return id;
}

export const closedTask = (id: number, what: string) =>
  new Refusal(`Task#${id} is ${what}`, "Add a new task for what is left: dtask-lint add --help");

export const brokenList = (problem: string) => new Refusal(problem, "Run dtask-lint, and mend what it reports.");

/** The task that a command may change: it stands once, outside the archives, with a valid status. */
export function taskToChange(ledger: Ledger, id: number): Task & { status: Status } {
  const task = ledger.byId.get(String(id));
  if (!task) throw new Refusal(`there is no Task#${id}`, "dtask-lint status lists the open tasks.");
  if (!task.status) throw brokenList(`Task#${id} has no valid status`);
  if (ledger.collisions.has(task.id)) throw brokenList(`the id ${id} stands twice`);
  if (task.archived) throw closedTask(id, `${task.status} and archived`);
  return task as Task & { status: Status };
}

/** Whether `after` differs from `before` in a part of the requirement that was locked. */
export function changesLock(before: Task, after: Task, comparison: Comparison): boolean {
  const isLocked = (field: string) => comparison.format.weighEdit?.(field, before, after, comparison) !== "free";
  return before.status !== "InDraft" && editedFields(before, after).some(isLocked);
}
