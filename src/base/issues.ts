import type * as z from "zod/mini";

/**
 * What a schema finds wrong with a value. A file named `*.issues.ts` exports such functions and nothing else: the build
 * puts zod's generated validator in front of each, so that zod itself loads only for a value with a fault.
 */
export function issuesBy(schema: z.ZodMiniType): (value: unknown) => readonly z.core.$ZodIssue[] {
  return Object.assign((value: unknown) => schema.safeParse(value).error?.issues ?? [], { schema });
}
