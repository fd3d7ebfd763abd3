import { createRequire } from "node:module";
import { build } from "esbuild";

/** The exports of a module that imports from src/. */
export async function evaluate(options, contents) {
  const stdin = { contents, resolveDir: "." };
  const { outputFiles } = await build({ ...options, format: "cjs", write: false, stdin });
  const module = {};
  new Function("module", "require", outputFiles[0].text)(module, createRequire(import.meta.url));
  return module.exports;
}
