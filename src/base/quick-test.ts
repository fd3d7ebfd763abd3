import * as z from "zod/mini";
import { once } from "./values.js";

/**
 * Whether a value fits a schema, by the code that zod generates for it. For the program, the build generates that code
 * and puts it in place of each file named `*.quick.ts`, which therefore exports such tests and nothing else.
 */
export function quickTest(schema: () => z.ZodMiniType): (value: unknown) => boolean {
  const compiled = once(() => z.compile(schema()));
  return Object.assign((value: unknown) => z.validate(compiled(), value), { schema });
}
