import * as z from "zod/mini";
import { issuesBy } from "../../base/issues.js";

const text = z.string().check(z.regex(/\S/));
const id = z.union([text, z.number()]);
const feature = z.object({
  id: z.nullish(id),
  description: text,
  passes: z.boolean(),
  category: z.nullish(z.string()),
  priority: z.nullish(z.union([z.number(), z.string().check(z.regex(/^(?:high|medium|low)$/i))])),
  steps: z.nullish(z.array(z.unknown())),
  depends_on: z.nullish(z.array(id)),
  dependencies: z.nullish(z.array(id)),
});

export const featureIssues = issuesBy(feature);
