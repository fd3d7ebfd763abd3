import { closeSync, fstatSync, mkdirSync, openSync, readSync, renameSync, writevSync } from "node:fs";
import { dirname } from "node:path";

// A cache file holds its key, then its content twice. So a stale or damaged one is found by comparing bytes, which costs
// less than loading a hash function. Whatever goes wrong, there is simply no cache.

// Compared piece by piece, as fresh memory costs more than the reading does.
const piece = Buffer.allocUnsafe(64 * 1024);

function holds(descriptor: number, position: number, expected: Buffer): boolean {
  for (let at = 0; at < expected.length; at += piece.length) {
    const length = Math.min(piece.length, expected.length - at);
    if (readSync(descriptor, piece, 0, length, position + at) < length) return false;
    if (piece.compare(expected, at, at + length, 0, length) !== 0) return false;
  }
  return true;
}

function contentOf(descriptor: number, key: Buffer): Buffer | undefined {
  const { uid, mode, size } = fstatSync(descriptor);
  const isPrivate = !process.getuid || (uid === process.getuid() && (mode & 0o077) === 0);
  const length = (size - key.length) / 2;
  if (!isPrivate || length <= 0 || !Number.isInteger(length) || !holds(descriptor, 0, key)) return undefined;
  const content = Buffer.allocUnsafe(length);
  const isRead = readSync(descriptor, content, 0, length, key.length) === length;
  return isRead && holds(descriptor, key.length + length, content) ? content : undefined;
}

/** The content that was stored under this key, if the file is whole and only its user could have written it. */
export function readCacheFile(path: string, key: Buffer): Buffer | undefined {
  try {
    const descriptor = openSync(path, "r");
    const content = contentOf(descriptor, key);
    closeSync(descriptor);
    return content;
  } catch {
    return undefined;
  }
}

export function writeCacheFile(path: string, key: Buffer, content: Buffer, tidy?: () => void): void {
  const draft = `${path}.${process.pid}`;
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    const descriptor = openSync(draft, "wx", 0o600);
    writevSync(descriptor, [key, content, content]);
    closeSync(descriptor);
    renameSync(draft, path);
    tidy?.();
  } catch {
    // It is only slower without one.
  }
}
