import { readSync } from "node:fs";
import { errorCode } from "./errors.js";
import { MAX_FILE_BYTES, tooLarge } from "./limits.js";
import { once } from "./values.js";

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

let lastWrites: Promise<unknown> = Promise.resolve();

/** Node sets a stream up when it is first touched, which a command that prints nothing need not pay for. */
function output(name: "stdout" | "stderr"): Output {
  const stream = once(() =>
    process[name].on("error", (error) => {
      // A reader that has seen enough, such as `head`, is no fault.
      if (errorCode(error) !== "EPIPE") throw error;
    }),
  );
  return {
    get isTTY() {
      return stream().isTTY === true;
    },
    write(text) {
      lastWrites = Promise.all([lastWrites, new Promise((resolve) => stream().write(text, resolve))]);
    },
  };
}

export const stdout = output("stdout");
export const stderr = output("stderr");

/** Ends the process once its output is written, without waiting for a git that is still reading ahead. */
export async function exitWith(code: number): Promise<void> {
  await lastWrites;
  process.exit(code);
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
