import * as z from "zod/mini";

const text = z.string().check(z.minLength(1));
const texts = z.array(text);
const count = z.int().check(z.minimum(0));
const planPath = z.optional(z.union([text, z.literal(false)]));

export const configSchema = z.partial(
  z.strictObject({
    $schema: text,
    ledger: text,
    preset: z.enum(["default", "strict"]),
    rules: z.record(z.string(), z.enum(["error", "warn", "off"])),
    untagged: z.enum(["reject", "allow", "commitlint"]),
    ignore: z.partial(z.strictObject({ authors: texts, subjects: texts })),
    waivers: z.boolean(),
    autoClear: z.boolean(),
    workLog: text,
    aheadLimit: count,
    largeChange: z.partial(z.strictObject({ lines: count, contracts: texts })),
    plans: z.strictObject({ rune: planPath, features: planPath, spec: planPath, control: planPath }),
  }),
);
