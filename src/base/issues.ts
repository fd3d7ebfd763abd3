import * as z from "zod/mini";
import { once } from "./values.js";

/** What a schema finds wrong with a value. The schema is compiled on first use, as a list checks many values. */
export function issuesBy(schema: z.ZodMiniType): (value: unknown) => readonly z.core.$ZodIssue[] {
  const compiled = once(() => z.compile(schema));
  return Object.assign((value: unknown) => compiled().safeParse(value).error?.issues ?? [], { schema });
}
