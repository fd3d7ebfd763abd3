import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { CannotCheck } from "../base/errors.js";
import { CLEAR_LINE } from "../base/stdio.js";
import { quoted, shown } from "../base/text.js";
import type { Check } from "../model/checks.js";
import { checkEnvironment, MARKER, refuseInsideCheck } from "./environment.js";
import { interruptible } from "./interrupt.js";
import { OutputTail } from "./output-tail.js";
import { startInShell } from "./shell.js";

type Command = Pick<Check, "command" | "folder">;

export interface Outcome {
  /** Absent when the time ran out. */
  exitCode: number | undefined;
  seconds: number;
  /** The last lines that it printed. */
  output: string[];
}

const GRACE_MS = 2000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** What `work` gives, or nothing if the time runs out or the interrupt comes first. */
function within<Value>(ms: number, work: Promise<Value>, interrupt?: AbortSignal): Promise<Value | undefined> {
  let giveUp = () => {};
  const givenUp = new Promise<undefined>((resolve) => {
    giveUp = () => resolve(undefined);
  });
  const timer = setTimeout(giveUp, Math.min(ms, LONGEST_TIMER_MS));
  interrupt?.addEventListener("abort", giveUp);
  return Promise.race([work, givenUp]).finally(() => {
    clearTimeout(timer);
    interrupt?.removeEventListener("abort", giveUp);
  });
}

/** Keeps the command and its running time on the terminal's last line. Returns the function that removes them. */
function showProgress(command: string, seconds: () => number): () => void {
  const { stderr } = process;
  if (!stderr.isTTY || process.env.TERM === "dumb") return () => {};
  // With wrapping off, a long command stays on the one line that is cleared.
  const draw = () =>
    stderr.write(`${CLEAR_LINE}\x1b[?7lrunning for ${Math.floor(seconds())} s: ${shown(command)}\x1b[?7h`);
  const timer = setInterval(draw, 1000);
  draw();
  return () => {
    clearInterval(timer);
    stderr.write(CLEAR_LINE);
  };
}

/** Runs a command in the shell. However it ends, nothing that it started is left running. */
export async function runCommand(root: string, { command, folder }: Command, timeoutSeconds: number): Promise<Outcome> {
  const cwd = join(root, folder);
  if (!existsSync(cwd)) throw new CannotCheck(`${quoted(command)} runs in ${shown(folder)}, which is not on disk`);
  refuseInsideCheck(root);
  return interruptible(async (interrupt) => {
    const marker = MARKER + randomBytes(8).toString("hex");
    const startedAt = performance.now();
    const seconds = () => (performance.now() - startedAt) / 1000;
    const started = startInShell(command, {
      cwd,
      env: { ...checkEnvironment(root, folder), [marker]: root },
      marker,
    });
    const tail = new OutputTail();
    const drained = Promise.all(
      started.outputs.map(
        (output) => new Promise((resolve) => output.on("data", (chunk) => tail.add(chunk)).on("close", resolve)),
      ),
    );
    const hideProgress = showProgress(command, seconds);
    try {
      const exitCode = await within(timeoutSeconds * 1000, started.exitCode, interrupt);
      const took = seconds();
      started.signal("SIGTERM");
      await within(GRACE_MS, drained);
      return { exitCode, seconds: took, output: tail.lines() };
    } finally {
      started.signal("SIGKILL");
      for (const output of started.outputs) output.destroy();
      hideProgress();
    }
  });
}
