import { CannotCheck } from "../base/errors.js";
import type { Terminal } from "../report/terminal.js";

/** Runs a step of auto-clear. A correct commit goes ahead without it, so a failure is a note. */
export async function orNote<Value>(out: Terminal, step: Promise<Value>): Promise<Value | undefined> {
  try {
    return await step;
  } catch (error) {
    if (!(error instanceof CannotCheck || (error instanceof Error && "syscall" in error))) throw error;
    out.line(
      ["yellow", "dtask-lint: auto-clear stopped: "],
      `${error.message}. Nothing is lost; dtask-lint --fix finishes it.`,
    );
    return undefined;
  }
}
