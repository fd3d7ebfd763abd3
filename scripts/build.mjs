// Builds dist/: the program, the library with its types, the JSON Schemas and the licence notices.
import { chmodSync, mkdirSync, rmSync } from "node:fs";
import { build } from "esbuild";
import { writeNotices } from "./build/notices.mjs";
import { importingOnUse, writeProgram } from "./build/program.mjs";
import { writeSchemas } from "./build/schemas.mjs";
import { writeTypes } from "./build/types.mjs";
import { withoutUnused } from "./build/unused.mjs";
import { withValidators } from "./build/validators.mjs";

const shared = {
  bundle: true,
  platform: "node",
  target: "node20",
  // jsonc-parser's "main" is a UMD file that hides its imports from the bundler.
  mainFields: ["module", "main"],
  logLevel: "warning",
  metafile: true,
};

const program = { ...shared, minify: true, plugins: [withValidators(shared, importingOnUse), withoutUnused] };

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
const bundles = Promise.all([
  // CommonJS, as it starts faster than an ES module.
  build({ ...program, format: "cjs", entryPoints: ["src/cli/launch.ts"], outfile: "dist/cli.cjs" }),
  writeProgram(program),
  build({
    ...shared,
    format: "esm",
    entryPoints: ["src/index.ts", "src/commitlint.ts"],
    outdir: "dist",
    splitting: true,
    plugins: [
      withValidators(shared, (name, path) => `import * as _${name} from ${path}; const ${name} = () => _${name};`),
    ],
    banner: {
      js: 'import { createRequire as _createRequire } from "node:module"; const require = _createRequire(import.meta.url);',
    },
  }),
]);
await Promise.all([bundles.then(writeNotices), writeSchemas(shared), writeTypes(["index", "commitlint"])]);
chmodSync("dist/cli.cjs", 0o755);
