import * as z from "zod/mini";
import { PLAN_NAMES } from "./config.js";

const text = z.string().check(z.minLength(1));
const texts = z.array(text);
const count = z.int().check(z.minimum(0));
const planPath = z.optional(z.union([text, z.literal(false)]));

export const configSchema = z.partial(
  z.strictObject({
    $schema: text,
    ledger: z.union([text, texts.check(z.minLength(1))]),
    preset: z.enum(["default", "strict", "report"]),
    rules: z.record(z.string(), z.enum(["error", "warn", "off"])),
    untagged: z.enum(["reject", "allow", "commitlint"]),
    ignore: z.partial(z.strictObject({ authors: texts, subjects: texts })),
    chores: texts,
    waivers: z.boolean(),
    autoClear: z.boolean(),
    workLog: text,
    aheadLimit: count,
    largeChange: z.partial(z.strictObject({ lines: count, contracts: texts })),
    verify: text,
    verifyTimeout: z.int().check(z.minimum(1)),
    plans: z.strictObject(Object.fromEntries(PLAN_NAMES.map((name) => [name, planPath]))),
  }),
);
