import * as z from "zod/mini";
import { once } from "../../base/values.js";

export const featureSchema = once(() => {
  const text = z.string().check(z.regex(/\S/));
  const id = z.union([text, z.number()]);
  return z.object({
    id: z.nullish(id),
    description: text,
    passes: z.boolean(),
    category: z.nullish(z.string()),
    priority: z.nullish(z.union([z.number(), z.string().check(z.regex(/^(?:high|medium|low)$/i))])),
    steps: z.nullish(z.array(z.unknown())),
    depends_on: z.nullish(z.array(id)),
    dependencies: z.nullish(z.array(id)),
  });
});
