// The program, in the form that src/cli/launch.ts starts. esbuild cuts it into chunks at each `import()`. Each chunk
// becomes a function, so V8 loads no code of a chunk that a command does not reach.
import { writeFileSync } from "node:fs";
import { basename } from "node:path";
import { build } from "esbuild";

// Every hook reads main.cjs, so large libraries that few commands need get a file of their own.
const APART = /node_modules\/(zod|simple-git|markdown-it|yaml|smol-toml|toml-eslint-parser|unbash)\//;

const IMPORT = /\bimport(?:(\{[\w$, ]*\})from|(?: |\*as )([\w$]+) from)?"((?:\.\/|node:)[^"]+)";/g;
const IMPORT_ON_USE = /\bloadNow\(import\("(\.\/[^"]+)"\)\)/g;
const LATE_IMPORT = /\bimport\("(\.\/[^"]+)"\)/g;
const EXPORT = /\bexport(\{[\w$, ]*\});/;

/** Declares a function that gives a module at once, and loads it when first called. */
export const importingOnUse = (name, path) => `const ${name} = () => loadNow(import(${path}));`;

function asFunction(code, loading) {
  const binding = (names, whole) => (names || whole ? `const ${names?.replaceAll(" as ", ":") ?? whole}=` : "");
  const body = code
    .replace(IMPORT, (_, names, whole, path) => `${binding(names, whole)}${loading(path)};`)
    .replace(IMPORT_ON_USE, (_, path) => loading(path))
    .replace(LATE_IMPORT, (_, path) => `Promise.resolve(${loading(path)})`)
    .replace(EXPORT, (_, names) => `return${names.replace(/([\w$]+) as ([\w$]+)/g, "$2:$1")};`);
  return `function(loadChunk,require,__dirname){${body}}`;
}

/** Node reads ASCII without decoding it. */
const inAscii = (text) =>
  text.replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

export async function writeProgram(options) {
  const result = await build({
    ...options,
    entryPoints: ["src/cli/main.ts"],
    format: "esm",
    splitting: true,
    outdir: "dist",
    chunkNames: "[hash]",
    write: false,
  });
  const bundleOf = (name) => APART.exec(Object.keys(result.metafile.outputs[`dist/${name}`].inputs))?.[1] ?? "main";
  const loading = (path) =>
    path.startsWith("node:")
      ? `require("${path}")`
      : `loadChunk("${bundleOf(basename(path))}","${basename(path, ".js")}")`;

  const bundles = {};
  for (const { path, text } of result.outputFiles) {
    const bundle = bundleOf(basename(path));
    bundles[bundle] = `${bundles[bundle] ?? ""}"${basename(path, ".js")}":${asFunction(text, loading)},\n`;
  }
  for (const [name, chunks] of Object.entries(bundles))
    writeFileSync(`dist/${name}.cjs`, inAscii(`"use strict";({${chunks}})\n`));
  return result;
}
