// What the formats have in common whose lists another tool writes, and that we only read.
import { missingFrom } from "../model/compare.js";
import { type Task, textsOf } from "../model/task.js";
import type { Conventions, TaskList } from "../model/task-list.js";

/** What a team may decide is a warning. Their tools and agents renumber tasks, so the text tells which is which. */
export const TOOL_CONVENTIONS = {
  claimsByTick: true,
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
  weighEdit(field, before, after) {
    // Formatters swap the two marks of emphasis, also where they were not meant as such.
    const textsIn = ({ requirement }: Task) =>
      textsOf([requirement[field]].flat()).map((text) => text.replace(/[*_]/g, ""));
    const [old, now] = [textsIn(before), textsIn(after)];
    // A criterion that is added asks for no less than before.
    const isFree = missingFrom(old, now).length === 0 && (field === "criteria" || now.length === old.length);
    return isFree ? "free" : undefined;
  },
} as const satisfies Omit<Conventions, "name">;

/** Whether `after` has tasks, and most of them are not those of `before`. */
export function isMostlyNew(before: TaskList, after: TaskList): boolean {
  const titles = new Set(before.tasks.map(({ title }) => title));
  return after.tasks.filter(({ title }) => titles.has(title)).length * 2 < after.tasks.length;
}

/** A plan is made anew before its work starts. New words that come with their ticks are no such plan. */
export function isNewPlan(before: TaskList, after: TaskList): boolean {
  return isMostlyNew(before, after) && !after.tasks.some(({ status }) => status === "Done");
}
