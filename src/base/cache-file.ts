import { closeSync, fstatSync, mkdirSync, openSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

// A cache file holds its key, then its content twice. So a stale or damaged one is found by comparing bytes, which costs
// less than loading a hash function. Whatever goes wrong, there is simply no cache.

/** The content that was stored under this key, if the file is whole and only its user could have written it. */
export function readCacheFile(path: string, key: Buffer): Buffer | undefined {
  try {
    const descriptor = openSync(path, "r");
    const { uid, mode } = fstatSync(descriptor);
    const isPrivate = !process.getuid || (uid === process.getuid() && (mode & 0o077) === 0);
    const file = isPrivate ? readFileSync(descriptor) : Buffer.alloc(0);
    closeSync(descriptor);
    const content = file.subarray(key.length, (file.length + key.length) / 2);
    const isWhole = content.length > 0 && file.subarray(key.length + content.length).equals(content);
    return isWhole && file.subarray(0, key.length).equals(key) ? content : undefined;
  } catch {
    return undefined;
  }
}

export function writeCacheFile(path: string, key: Buffer, content: Buffer, tidy?: () => void): void {
  const draft = `${path}.${process.pid}`;
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileSync(draft, Buffer.concat([key, content, content]), { mode: 0o600, flag: "wx" });
    renameSync(draft, path);
    tidy?.();
  } catch {
    // It is only slower without one.
  }
}
