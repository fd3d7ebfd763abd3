// What the formats have in common whose lists another tool writes, and that we only read.
import { missingFrom } from "../model/compare.js";
import { type Task, textsOf } from "../model/task.js";
import type { Conventions, TaskList } from "../model/task-list.js";

/** What a team may decide is a warning. Their tools and agents renumber tasks, so the text tells which is which. */
export const TOOL_CONVENTIONS = {
  traits: ["ticks"],
  protects: "finished",
  pairsBy: "text",
  idPrefix: "task ",
  blockersKey: "dependencies",
  levels: {
    "ledger/schema": "warn",
    "deps/unknown": "warn",
    "deps/started-early": "warn",
    "change/task-lost": "warn",
    "change/reopened": "warn",
    "change/locked-field": "warn",
  },
  // A criterion that is added, or criteria in another order, ask for no less than before.
  weighEdit: (field, before, after) =>
    field === "criteria" &&
    missingFrom(textsOf(before.requirement[field]), textsOf(after.requirement[field])).length === 0
      ? "free"
      : undefined,
} as const satisfies Omit<Conventions, "name">;

const MARKS = /\*+|`|\\(?=\W|_)|[✅✓✔☑]|\ufe0f|<!--.{0,200}?-->/gu;
const EMPHASIS = /(?<![\w/.])_([^_\n]{1,200})_(?!\w)/g;

/** The words of a text, without its layout, emphasis, check marks and closing full stop. */
export function wording(value: unknown): string | undefined {
  if (typeof value !== "string") return undefined;
  const words = value.replace(MARKS, "").replace(EMPHASIS, "$1").replace(/\s+/g, " ").trim();
  return words.replace(/ ?[.。:]$/, "") || undefined;
}

/** A task with these parts, and none of the others. */
export function taskOf(parts: Pick<Task, "id" | "title" | "status" | "requirement" | "data"> & Partial<Task>): Task {
  return { blockedBy: [], files: [], archived: false, invalid: [], ...parts };
}

/** Whether `after` is a new plan in the place of `before`: it has tasks, and few of them are the old ones. */
export function isNewPlan(before: TaskList, after: TaskList): boolean {
  const titles = new Set(before.tasks.map(({ title }) => title));
  const kept = after.tasks.filter(({ title }) => titles.has(title));
  return kept.length * 2 < after.tasks.length && !kept.some(({ status }) => status === "Done");
}
