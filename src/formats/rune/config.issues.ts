import * as z from "zod/mini";
import { issuesBy } from "../../base/issues.js";

const text = z.string().check(z.regex(/\S/));
const stage = z.nullish(z.object({ prompt: text }));
const schema = z.object({
  stages: z.nullish(
    z.object({
      plan: z.nullish(z.object({ documents: z.array(z.object({ name: text, prompt: text })) })),
      build: stage,
      archive: stage,
    }),
  ),
  metadata: z.nullish(z.object({ tracked: z.nullish(z.boolean()) })),
});

export type RuneSettings = z.infer<typeof schema>;

export const configIssues = issuesBy(schema);
