// A cache file holds a checksum, a key and the content. Whatever goes wrong, there is simply no cache.
import { closeSync, fstatSync, openSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { crc32 } from "node:zlib";
import { makeFolder } from "./files.js";

const CHECKSUM_BYTES = 4;

function readIfPrivate(path: string): Buffer | undefined {
  const descriptor = openSync(path, "r");
  try {
    const { uid, mode } = fstatSync(descriptor);
    const isPrivate = !process.getuid || (uid === process.getuid() && (mode & 0o077) === 0);
    return isPrivate ? readFileSync(descriptor) : undefined;
  } finally {
    closeSync(descriptor);
  }
}

/** Starting from the key's length tells a key from a longer one that begins with it. */
const checksum = (key: Buffer, content: Buffer) => crc32(content, key.length);

/** The content that was stored under this key, if the file is whole and only its user could have written it. */
export function readCacheFile(path: string, key: Buffer): Buffer | undefined {
  try {
    const file = readIfPrivate(path);
    const keyEnd = CHECKSUM_BYTES + key.length;
    if (!file?.subarray(CHECKSUM_BYTES, keyEnd).equals(key)) return undefined;
    const content = file.subarray(keyEnd);
    return file.readUInt32BE() === checksum(key, content) ? content : undefined;
  } catch {
    return undefined;
  }
}

export function writeCacheFile(path: string, key: Buffer, content: Buffer, tidy?: () => void): void {
  const draft = `${path}.${process.pid}`;
  const file = Buffer.concat([Buffer.alloc(CHECKSUM_BYTES), key, content]);
  file.writeUInt32BE(checksum(key, content));
  try {
    makeFolder(dirname(path), 0o700);
    writeFileSync(draft, file, { flag: "wx", mode: 0o600 });
    renameSync(draft, path);
    tidy?.();
  } catch {
    // It is only slower without one.
  }
}
