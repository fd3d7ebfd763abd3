import * as z from "zod/mini";
import { PastLimit } from "./limits.js";
import { once } from "./values.js";

/** What a schema finds wrong with a value. The schema is compiled on first use, as a list checks many values. */
export function issuesBy(schema: z.ZodMiniType): (value: unknown) => readonly z.core.$ZodIssue[] {
  const compiled = once(() => z.compile(schema));
  const issuesOf = (value: unknown) => {
    try {
      return compiled().safeParse(value).error?.issues ?? [];
    } catch (error) {
      // zod overflows the stack at about 100,000 issues in one field.
      if (!(error instanceof RangeError)) throw error;
      throw new PastLimit("one field has more wrong values than can be listed", "Check that the file is a task list.");
    }
  };
  return Object.assign(issuesOf, { schema });
}
