#!/usr/bin/env node
// Starts the bundles that scripts/build/program.mjs writes. Each is a table of chunks.
import { join } from "node:path";
import { runCached } from "./code-cache.js";
import { tune } from "./tune.js";

type Chunk = (load: typeof loadChunk, require: (name: string) => unknown, folder: string) => unknown;

interface Bundle {
  chunks: Record<string, Chunk>;
  /** What each chunk that has run exports. */
  loaded: Map<string, unknown>;
}

const [command = "", hook = ""] = process.argv.slice(2);
// Each command keeps the code that it needs, and no other. A wrong guess costs only time.
const slot =
  /^[a-z][a-z-]{0,23}$/.exec(command === "hook" ? hook : command)?.[0] ??
  (/^(?:$|--(?!fix|cwd|help|version))/.test(command) ? "commits" : "files");

function readBundle(name: string): Bundle {
  const loaded = new Map<string, unknown>();
  const chunks = runCached(join(__dirname, `${name}.cjs`), slot, () => [...loaded.keys()]);
  return { chunks: chunks as Bundle["chunks"], loaded };
}

const bundles: Record<string, Bundle> = {};
// `require` would also build an ES module of each built-in one.
const builtInOrInstalled = (name: string) => process.getBuiltinModule(name) ?? require(name);

function loadChunk(bundle: string, name: string): unknown {
  bundles[bundle] ??= readBundle(bundle);
  const { chunks, loaded } = bundles[bundle];
  if (!loaded.has(name)) loaded.set(name, (chunks[name] as Chunk)(loadChunk, builtInOrInstalled, __dirname));
  return loaded.get(name);
}

tune(slot);
loadChunk("main", "main");
