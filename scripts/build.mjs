// Builds dist/: the program, the library with its types, the JSON Schemas and the licence notices.
import { chmodSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { writeNotices } from "./build/notices.mjs";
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

// CommonJS, as it starts faster than an ES module and can use V8's code cache.
const program = { ...shared, format: "cjs", minify: true };

// Every hook reads main.cjs, so large libraries that few commands need get a file of their own.
const APART = ["simple-git", "markdown-it", "yaml", "smol-toml", "toml-eslint-parser", "unbash"];
const keepApart = {
  name: "keep-apart",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: new RegExp(`^(${APART.join("|")})$`) }, ({ path }) => ({ path, namespace: "apart" }));
    onResolve({ filter: /./, namespace: "apart" }, ({ path }) => ({ path, external: true }));
    onLoad({ filter: /./, namespace: "apart" }, ({ path }) => ({
      contents: `export * from "./${path}.cjs"; export { default } from "./${path}.cjs";`,
    }));
  },
};

/** A bundle for the launcher: one function, and in ASCII, which Node reads without decoding. */
async function launched(options) {
  const result = await build({ ...program, ...options, write: false });
  const [{ path, text }] = result.outputFiles;
  const ascii = text.replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  writeFileSync(path, `(function(module,exports,require,__dirname,__filename){${ascii}})\n`);
  return result;
}

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
const bundles = Promise.all([
  build({ ...program, entryPoints: ["src/cli/launch.ts"], outfile: "dist/cli.cjs" }),
  launched({ entryPoints: ["src/cli/main.ts"], outfile: "dist/main.cjs", plugins: [keepApart] }),
  ...APART.map((name) => launched({ entryPoints: [name], outfile: `dist/${name}.cjs` })),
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
await Promise.all([bundles.then(writeNotices), writeSchemas(shared), writeTypes(["index", "commitlint"])]);
chmodSync("dist/cli.cjs", 0o755);
