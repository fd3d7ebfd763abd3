// Keeps V8's compiled code between runs: compiling would be a large part of each hook's time.
import { readdirSync, readFileSync, statSync, unlinkSync } from "node:fs";
import { basename, isAbsolute, join } from "node:path";
import { Script } from "node:vm";
import { crc32 } from "node:zlib";
import { readCacheFile, writeCacheFile } from "../base/cache-file.js";

const REFRESH_CHANCE = 1 / 20;
const UNUSED_MS = 30 * 24 * 60 * 60 * 1000;
/** Such as `v20.19.0-x64-commit-msg-main.cjs-388166`, or a draft of it that ends in a process id. */
const CACHE_NAME = /^v\d+\.\d+\.\d+-[\w.-]+\.cjs-\d+(?:\.\d+)?$/;

const { XDG_CACHE_HOME, LOCALAPPDATA, HOME } = process.env;
const home = [XDG_CACHE_HOME, LOCALAPPDATA, HOME && join(HOME, ".cache")].find((path) => path && isAbsolute(path));
const cacheFolder = home && join(home, "dtask-lint");

/** Other versions of dtask-lint and of Node leave files behind. */
function removeUnused(folder: string): void {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isFile() && CACHE_NAME.test(entry.name) && Date.now() - statSync(path).mtimeMs > UNUSED_MS)
      unlinkSync(path);
  }
}

/** Compiles a CommonJS file to a function. */
function compile(filename: string, command: string, buildId: string): (...scope: unknown[]) => void {
  const source = readFileSync(filename);
  const name = [process.version, process.arch, command, basename(filename), source.length].join("-");
  // V8 checks no more of the source than its length. The checksum tells a build that was patched afterwards.
  const key = Buffer.from(`${buildId} ${crc32(source)}`);
  const cachedData = cacheFolder ? readCacheFile(join(cacheFolder, name), key) : undefined;
  const script = new Script(`(function(module,exports,require,__dirname){${source}\n})`, { filename, cachedData });
  // The cache holds only the functions that have run, so now and then it takes in those of another run.
  if (cacheFolder && (!cachedData || script.cachedDataRejected || Math.random() < REFRESH_CHANCE)) {
    process.on("exit", () =>
      writeCacheFile(join(cacheFolder, name), key, script.createCachedData(), () => removeUnused(cacheFolder)),
    );
  }
  return script.runInThisContext();
}

/** A `require` that loads the bundles in `folder` through the cache of this command. */
export function cachingRequire(folder: string, command: string, buildId: string): (name: string) => unknown {
  const modules = new Map<string, { exports: unknown }>();
  return function load(name) {
    if (!name.startsWith("./")) return require(name);
    let module = modules.get(name);
    if (!module) {
      module = { exports: {} };
      modules.set(name, module);
      compile(join(folder, name), command, buildId)(module, module.exports, load, folder);
    }
    return module.exports;
  };
}
