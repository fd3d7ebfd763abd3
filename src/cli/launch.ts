#!/usr/bin/env node
import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { Script } from "node:vm";
import { readCacheFile, writeCacheFile } from "../base/cache-file.js";
// Starts the bundles from V8's compiled code where it can: compiling would be a large part of each hook's time.
import { tuneForGit } from "./tune.js";

const REFRESH_CHANCE = 1 / 20;
const UNUSED_MS = 30 * 24 * 60 * 60 * 1000;

const [command = "", hook = ""] = process.argv.slice(2);
const { XDG_CACHE_HOME, LOCALAPPDATA, HOME } = process.env;
const home = [XDG_CACHE_HOME, LOCALAPPDATA, HOME && join(HOME, ".cache")].find((path) => path && isAbsolute(path));
const folder = home && join(home, "dtask-lint");
// Each command keeps the code that it needs, and no other.
const slot =
  /^[a-z][a-z-]{0,23}$/.exec(command === "hook" ? hook : command)?.[0] ??
  (/^(?:$|--(?:from|to|all|last|staged|edit|format|strict))/.test(command) ? "commits" : "files");

/** Other versions of dtask-lint and of Node leave files behind. */
function removeOld(from: string): void {
  for (const name of readdirSync(from)) {
    if (Date.now() - statSync(join(from, name)).mtimeMs > UNUSED_MS) rmSync(join(from, name));
  }
}

type Chunk = (load: typeof loadChunk, require: (name: string) => unknown, folder: string) => unknown;

/** A bundle is a table of chunks, in ASCII. scripts/build/program.mjs writes them. */
function readBundle(name: string): Record<string, Chunk> {
  const filename = join(__dirname, `${name}.cjs`);
  const source = readFileSync(filename);
  const cache = folder && join(folder, `${process.version}-${process.arch}-${slot}-${name}-${source.length}`);
  // V8 checks neither that cached code was made from this source nor that it is whole.
  const cachedData = cache ? readCacheFile(cache, source) : undefined;
  const script = new Script(source.toString("latin1"), { filename, cachedData });
  // The cache holds only the functions that have run, so now and then it takes in those of other paths.
  if (cache && (!cachedData || script.cachedDataRejected || Math.random() < REFRESH_CHANCE)) {
    process.on("exit", () => writeCacheFile(cache, source, script.createCachedData(), () => removeOld(folder)));
  }
  return script.runInThisContext();
}

const bundles: Record<string, Record<string, Chunk>> = {};
const loaded = new Map<string, unknown>();
// `require` would also build an ES module of each built-in one.
const builtInOrInstalled = (name: string) => process.getBuiltinModule(name) ?? require(name);

function loadChunk(bundle: string, name: string): unknown {
  bundles[bundle] ??= readBundle(bundle);
  if (!loaded.has(name)) loaded.set(name, (bundles[bundle][name] as Chunk)(loadChunk, builtInOrInstalled, __dirname));
  return loaded.get(name);
}

if (["pre-commit", "commit-msg", "pre-push", "commits"].includes(slot)) tuneForGit();
loadChunk("main", "main");
