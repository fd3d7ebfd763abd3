// Builds dist/: the program, the library with its types, the JSON Schemas and the licence notices.
import { mkdirSync, rmSync } from "node:fs";
import { build } from "esbuild";
import { writeNotices } from "./build/notices.mjs";
import { writeProgram } from "./build/program.mjs";
import { writeSchemas } from "./build/schemas.mjs";
import { writeTypes } from "./build/types.mjs";

const shared = {
  bundle: true,
  platform: "node",
  target: "node20",
  // jsonc-parser's "main" is a UMD file that hides its imports from the bundler.
  mainFields: ["module", "main"],
  logLevel: "warning",
  metafile: true,
};

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
const [program, library] = await Promise.all([
  writeProgram(shared),
  build({
    ...shared,
    format: "esm",
    entryPoints: ["src/index.ts", "src/commitlint.ts"],
    outdir: "dist",
    splitting: true,
    banner: {
      js: 'import { createRequire as _createRequire } from "node:module"; const require = _createRequire(import.meta.url);',
    },
  }),
  writeSchemas(shared),
  writeTypes(["index", "commitlint"]),
]);
writeNotices([...program, library]);
