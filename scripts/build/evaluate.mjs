import { createRequire } from "node:module";
import { build } from "esbuild";

/** The exports of a module that imports from src/. `globals` hide the real ones of their names. */
export async function evaluate(options, contents, globals = {}) {
  const { outputFiles } = await build({
    ...options,
    format: "cjs",
    write: false,
    stdin: { contents, resolveDir: "." },
  });
  const scope = { ...globals, module: {}, require: createRequire(import.meta.url) };
  new Function(...Object.keys(scope), outputFiles[0].text)(...Object.values(scope));
  return scope.module.exports;
}
