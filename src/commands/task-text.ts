// A task's requirement, and what has changed in it, as `show`, `confirm` and the guard print them.
import type { Piece } from "../base/answer.js";
import { numbered, quoted, shown } from "../base/text.js";
import { describeEdit } from "../model/describe-edit.js";
import { editedFields, idLabel, type Task } from "../model/task.js";
import { type Conventions, taskName } from "../model/task-list.js";
import { section, shownLine } from "./layout.js";

const HEADINGS: Record<string, string> = { files_modified: "Files", verify: "Check" };

const text = (value: unknown) => (typeof value === "string" ? shownLine(value) : quoted(value));

export const boxesOf = ({ criteria }: Task) => criteria?.map(({ text, isMet }) => `[${isMet ? "x" : " "}] ${text}`);

export function titleOf(format: Conventions, task: Task): string {
  const name = format.idPrefix === undefined ? idLabel(task.id) : taskName(format, task);
  return `${name} ${shown(task.title ?? "", 300)}`.trim();
}

/** Every field but the title. Nothing is left out, as a person stands behind what they have read here. */
export function requirementLines(task: Task): Piece[][] {
  const { requirement, title } = task;
  const boxes = boxesOf(task)?.map(text) ?? [];
  const fields = Object.entries(requirement).filter(([field]) => field !== "criteria" || boxes.length === 0);
  const lines = fields.flatMap(([field, value]): Piece[][] => {
    if (value === undefined || value === null || value === "" || value === title) return [];
    const heading = HEADINGS[field] ?? shown(field.charAt(0).toUpperCase() + field.slice(1));
    if (!Array.isArray(value)) return [[["bold", `${heading}: `], text(value)]];
    const items = value.map(text);
    return section(heading, field === "files_modified" ? items : numbered(items));
  });
  return [...lines, ...section("Criteria", boxes)];
}

/** How `task` differs from `earlier`: for each field, both values and a line that shows what changed. */
export function changesSince(earlier: Task, task: Task) {
  return editedFields(earlier, task).map((field) => ({
    field,
    before: earlier.requirement[field] ?? null,
    after: task.requirement[field] ?? null,
    summary: describeEdit(earlier, task, [field]),
  }));
}
