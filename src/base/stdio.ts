// By file descriptor: Node's streams would add about a tenth of Node's own start to each command.
import { fstatSync, readSync, writeSync } from "node:fs";
import { errorCode } from "./errors.js";
import { MAX_FILE_BYTES, tooLarge } from "./limits.js";

export interface Output {
  readonly isTTY: boolean;
  write(text: string): unknown;
}

const CHUNK_BYTES = 64 * 1024;
const PAUSE_MS = 2;

/** Another process may have made a pipe or terminal that we share non-blocking. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (errorCode(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MS);
    }
  }
}

/** A reader that has seen enough, such as `head`, is no fault. */
function throwUnlessReaderLeft(error: unknown): void {
  if (errorCode(error) !== "EPIPE") throw error;
}

function outputTo(descriptor: number): Output {
  return {
    get isTTY() {
      return fstatSync(descriptor).isCharacterDevice();
    },
    write(text) {
      const bytes = Buffer.from(text);
      try {
        for (let at = 0; at < bytes.length; ) at += whenReady(() => writeSync(descriptor, bytes, at));
      } catch (error) {
        throwUnlessReaderLeft(error);
      }
    },
  };
}

// A Windows console shows UTF-8 only through the streams.
const usesStreams = process.platform === "win32";
export const stdout: Output = usesStreams ? process.stdout.on("error", throwUnlessReaderLeft) : outputTo(1);
export const stderr: Output = usesStreams ? process.stderr.on("error", throwUnlessReaderLeft) : outputTo(2);

/** Ends the process without waiting for what git or V8's compiler are still at. A stream may hold output yet. */
export function exitWith(code: number): void {
  process.exitCode = code;
  if (!usesStreams) process.exit();
}

export function readStandardInput(limit = MAX_FILE_BYTES): Buffer {
  const chunks: Buffer[] = [];
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  for (let size = 0; size <= limit; ) {
    const length = whenReady(() => readSync(0, chunk));
    if (length === 0) return Buffer.concat(chunks);
    chunks.push(Buffer.from(chunk.subarray(0, length)));
    size += length;
  }
  throw tooLarge("standard input", limit, "Send less.");
}
