#!/usr/bin/env node
// Starts the bundle from V8's compiled code where it can: compiling would be a large part of each hook's time.
import { mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { Script } from "node:vm";

const bundle = join(__dirname, "main.cjs");
const source = readFileSync(bundle);
const [command = "", name = ""] = process.argv.slice(2);
const { XDG_CACHE_HOME, LOCALAPPDATA, HOME } = process.env;
const home = [XDG_CACHE_HOME, LOCALAPPDATA, HOME && join(HOME, ".cache")].find((path) => path && isAbsolute(path));
// Each command keeps the code that it needs, and no other.
const slot = /^[a-z-]{1,24}$/.exec(command === "hook" ? name : command)?.[0] ?? "check";
const cache = home && join(home, "dtask-lint", `${process.version}-${process.arch}-${source.length}-${slot}`);

function isPrivate(path: string): boolean {
  const { uid, mode } = statSync(path);
  return !process.getuid || (uid === process.getuid() && (mode & 0o077) === 0);
}

// V8 checks neither that cached code was made from this source nor that it is whole. So the file holds the source, then
// the code twice: comparing them costs less than loading a hash function.
function readCache(path: string): Buffer | undefined {
  try {
    const file = isPrivate(dirname(path)) ? readFileSync(path) : Buffer.alloc(0);
    const code = file.subarray(source.length, (file.length + source.length) / 2);
    const isSound =
      file.subarray(0, source.length).equals(source) && file.subarray(source.length + code.length).equals(code);
    return isSound && code.length > 0 ? code : undefined;
  } catch {
    return undefined;
  }
}

function writeCache(path: string, code: Buffer): void {
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    if (!isPrivate(dirname(path))) return;
    writeFileSync(`${path}.${process.pid}`, Buffer.concat([source, code, code]), { mode: 0o600 });
    renameSync(`${path}.${process.pid}`, path);
  } catch {
    // Without a cache it only starts more slowly.
  }
}

const cachedData = cache ? readCache(cache) : undefined;
const script = new Script(`(function(require,__dirname,__filename){${source}\n})`, { filename: bundle, cachedData });
if (cache && (!cachedData || script.cachedDataRejected))
  process.on("exit", () => writeCache(cache, script.createCachedData()));
script.runInThisContext()(require, __dirname, bundle);
