import * as z from "zod/mini";
import { issuesBy } from "../../base/issues.js";
import type { InvalidField } from "../../model/task.js";
import { lettersOf, misspeltKey, wrongPasses, wrongValue } from "../invalid-fields.js";
import type { Data } from "../json-lists.js";

/** Each key with its schema, and the same in words. */
type Fields = Record<string, [schema: z.ZodMiniType, wanted: string]>;

export const PRIORITIES = ["HIGH", "MEDIUM", "LOW"];

const text = z.string().check(z.regex(/\S/));
const id = z.union([text, z.number()]);
const priority = z.union([z.number(), z.string().check(z.regex(/^(?:high|medium|low)$/i))]);

const LINKS: Fields = {
  id: [z.nullish(id), "text or a number"],
  depends_on: [z.nullish(z.array(id)), "a list of ids"],
  dependencies: [z.nullish(z.array(id)), "a list of ids"],
};

function checkerOf(fields: Fields): (data: Data) => InvalidField[] {
  const issuesOf = issuesBy(z.object(Object.fromEntries(Object.entries(fields).map(([key, [type]]) => [key, type]))));
  const byLetters = new Map(Object.keys(fields).map((key) => [lettersOf(key), key]));
  return (data) => {
    const invalid: InvalidField[] = [];
    const misspelt: string[] = [];
    for (const key in data) {
      const meant = Object.hasOwn(fields, key) ? undefined : byLetters.get(lettersOf(key));
      if (meant === undefined) continue;
      misspelt.push(meant);
      invalid.push({ ...misspeltKey(key, meant, data), field: meant === "passes" ? "status" : meant });
    }
    const issues = issuesOf(data);
    for (const key of issues.length > 0 ? new Set(issues.map(({ path }) => String(path[0]))) : []) {
      if (!(key in data) && misspelt.includes(key)) continue;
      invalid.push(key === "passes" ? wrongPasses(data.passes) : wrongValue([key], data[key], fields[key]?.[1] ?? ""));
    }
    return invalid;
  };
}

export const invalidFields = checkerOf({
  ...LINKS,
  description: [text, "text that is not blank"],
  passes: [z.boolean(), "true or false"],
  category: [z.nullish(z.string()), "text"],
  priority: [z.nullish(priority), `${PRIORITIES.join(", ")} or a number`],
  steps: [z.nullish(z.array(z.unknown())), "a list"],
});

/** Lists with `status` follow no common schema. These are the fields whose misreading would mislead. */
export const misleadingFields = checkerOf({ ...LINKS, status: [text, 'a word such as "pending" or "done"'] });
