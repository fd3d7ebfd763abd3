// Keeps V8's compiled code: compiling would be a large part of each hook's time.
import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join } from "node:path";
import { Script } from "node:vm";
import { readCacheFile, writeCacheFile } from "../base/cache-file.js";

const REFRESH_CHANCE = 1 / 20;
const UNUSED_MS = 30 * 24 * 60 * 60 * 1000;

const { XDG_CACHE_HOME, LOCALAPPDATA, HOME } = process.env;
const home = [XDG_CACHE_HOME, LOCALAPPDATA, HOME && join(HOME, ".cache")].find((path) => path && isAbsolute(path));

/** Other versions of dtask-lint and of Node leave files behind. */
function removeOld(from: string): void {
  for (const name of readdirSync(from)) {
    if (Date.now() - statSync(join(from, name)).mtimeMs > UNUSED_MS) rmSync(join(from, name));
  }
}

/**
 * The value of a script in ASCII. `slot` names a use of it that keeps its own code. `chunks` are the parts that have run
 * by the time of the exit.
 */
export function runCached(filename: string, slot: string, chunks: () => string[]): unknown {
  const source = readFileSync(filename);
  const name = [process.version, process.arch, slot, basename(filename), source.length].join("-");
  const path = home && join(home, "dtask-lint", name);
  // V8 checks neither that cached code was made from this source nor that it is whole.
  const content = path ? readCacheFile(path, source) : undefined;
  // The code is followed by a line that names the chunks in it.
  const codeEnd = content?.lastIndexOf("\n");
  const script = new Script(source.toString("latin1"), { filename, cachedData: content?.subarray(0, codeEnd) });
  const known = (script.cachedDataRejected ? undefined : content?.toString("latin1", codeEnd)) ?? "\n";

  process.on("exit", () => {
    const added = chunks().filter((chunk) => !known.includes(chunk));
    // The cache holds only the functions that have run, so now and then it takes in those of other paths.
    if (!path || (added.length === 0 && Math.random() >= REFRESH_CHANCE)) return;
    const renewed = Buffer.concat([script.createCachedData(), Buffer.from([known, ...added].join(" "))]);
    writeCacheFile(path, source, renewed, () => removeOld(dirname(path)));
  });
  return script.runInThisContext();
}
