import { CannotCheck } from "../base/errors.js";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const controller = new AbortController();

function onSignal(signal: NodeJS.Signals): void {
  if (controller.signal.aborted) return;
  controller.abort(new CannotCheck("interrupted before the checks had finished"));
  // Dying of the signal, once everything is put back, lets a calling script stop too.
  if (process.platform !== "win32") process.once("exit", () => process.kill(process.pid, signal));
}

/** Holds back Ctrl-C and the like while `work` runs, so that it can tidy up. `work` learns of them by its argument. */
export async function interruptible<Value>(work: (interrupt: AbortSignal) => Promise<Value>): Promise<Value> {
  for (const signal of SIGNALS) process.on(signal, onSignal);
  try {
    controller.signal.throwIfAborted();
    const value = await work(controller.signal);
    controller.signal.throwIfAborted();
    return value;
  } finally {
    for (const signal of SIGNALS) process.off(signal, onSignal);
  }
}
