import { errorCode } from "./errors.js";
import { MAX_FILE_BYTES, tooLarge } from "./limits.js";
import { once } from "./values.js";

export interface Output {
  readonly isTTY: boolean;
  write(text: string): unknown;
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

export async function readStandardInput(limit = MAX_FILE_BYTES): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    size += chunk.length;
    if (size > limit) throw tooLarge("standard input", limit, "Send less.");
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export const CLEAR_LINE = "\r\x1b[K";
