import { lchownSync, mkdirSync, renameSync, statSync, unlinkSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { errorCode } from "./errors.js";

const IN_USE = ["EPERM", "EACCES", "EBUSY"];
const RETRY_FOR_MS = 5000;
const RETRY_EVERY_MS = 25;

/** Windows refuses to replace, move or delete a file that an editor, indexer or virus scanner has open. */
export function retryWhileInUse<Value>(action: () => Value): Value {
  for (const deadline = Date.now() + RETRY_FOR_MS; ; ) {
    try {
      return action();
    } catch (error) {
      if (process.platform !== "win32" || !IN_USE.includes(errorCode(error) ?? "") || Date.now() > deadline)
        throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_EVERY_MS);
    }
  }
}

export function renameFile(from: string, to: string): void {
  retryWhileInUse(() => renameSync(from, to));
}

/** Gives `path` the owner and group of `model`, as far as this user may. Else `sudo` or a container would take it over. */
export function copyOwner(model: string, path: string): void {
  if (!process.getuid) return;
  const { uid, gid } = statSync(model);
  try {
    lchownSync(path, process.getuid() === 0 ? uid : -1, gid);
  } catch {
    // This user is not in that group, or the file system has no owners.
  }
}

/** Makes a folder and its missing parents, for the owner of the folder that they are made in. */
export function makeFolder(path: string, mode?: number): void {
  const first = mkdirSync(resolve(path), { recursive: true, mode });
  if (first === undefined) return;
  for (let made = resolve(path); made.length >= first.length; made = dirname(made)) copyOwner(dirname(first), made);
}

/** Deletes a file if it is there. `rmSync` would first load the code that deletes trees. */
export function removeFile(path: string): void {
  try {
    retryWhileInUse(() => unlinkSync(path));
  } catch (error) {
    if (errorCode(error) !== "ENOENT") throw error;
  }
}
