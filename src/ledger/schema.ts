import * as z from "zod/mini";
import { once } from "../base/values.js";
import { STATUSES } from "./states.js";

export const CATEGORIES = ["functional", "ui", "bugfix", "refactor", "infra"] as const;
export type Category = (typeof CATEGORIES)[number];

export const FIELDS = [
  "id",
  "title",
  "description",
  "acceptance",
  "steps",
  "category",
  "status",
  "blocked_by",
  "files_modified",
] as const;
export type Field = (typeof FIELDS)[number];

/** Unknown keys are allowed. zod's output drops them, so only its verdict is used. */
export const taskSchema = once(() => {
  const id = z.int().check(z.minimum(1));
  const text = z.string().check(z.regex(/\S/));
  const texts = z.array(text).check(z.minLength(1));
  return z.object({
    id,
    title: text,
    description: text,
    acceptance: texts,
    steps: texts,
    category: z.enum(CATEGORIES),
    status: z.enum(STATUSES),
    blocked_by: z.nullish(z.array(id)),
    files_modified: z.nullish(z.array(text)),
  } satisfies Record<Field, unknown>);
});

/** An archive may keep a summary of a task. */
export const archivedTaskSchema = once(() =>
  z.partial(taskSchema(), { description: true, acceptance: true, steps: true, category: true }),
);
