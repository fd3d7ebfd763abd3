import * as z from "zod/mini";
import { issuesBy } from "../../base/issues.js";
import { STATUSES } from "../../model/status.js";
import { CATEGORIES, type Field } from "./fields.js";

const id = z.int().check(z.minimum(1));
const text = z.string().check(z.regex(/\S/));
const texts = z.array(text).check(z.minLength(1));

// Unknown keys are allowed. zod's output drops them, so only its verdict is used.
const task = z.object({
  id,
  title: text,
  description: text,
  acceptance: texts,
  steps: texts,
  category: z.enum(CATEGORIES),
  status: z.enum(STATUSES),
  blocked_by: z.nullish(z.array(id)),
  files_modified: z.nullish(z.array(text)),
  verify: z.nullish(z.union([text, texts])),
} satisfies Record<Field, unknown>);

export const taskIssues = issuesBy(task);

/** An archive may keep a summary of a task. */
export const archivedTaskIssues = issuesBy(
  z.partial(task, { description: true, acceptance: true, steps: true, category: true }),
);
