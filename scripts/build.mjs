// Bundles the program and the library into dist/.
import { chmodSync, rmSync } from "node:fs";
import { build } from "esbuild";

const shared = {
  bundle: true,
  platform: "node",
  target: "node20",
  // jsonc-parser's "main" is a UMD file that hides its imports from the bundler.
  mainFields: ["module", "main"],
  logLevel: "warning",
};

// CommonJS, as it starts faster than an ES module and can use V8's code cache.
const program = { ...shared, format: "cjs", minify: true };

rmSync("dist", { recursive: true, force: true });
await Promise.all([
  build({ ...program, entryPoints: ["src/cli/launch.ts"], outfile: "dist/cli.cjs" }),
  build({ ...program, entryPoints: ["src/cli/main.ts"], outfile: "dist/main.cjs" }),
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
]);
chmodSync("dist/cli.cjs", 0o755);
