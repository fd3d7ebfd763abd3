import { join } from "node:path";
import { whileLocked } from "../../edit/write.js";
import { beginSetup, type Setup } from "../../install/setup.js";
import type { Terminal } from "../../report/terminal.js";

export function setupHere(): Promise<Setup> {
  return beginSetup(process.cwd(), join(__dirname, "cli.cjs"));
}

/** Does the work and lists what it changed, also when it stops halfway. */
export async function listingChanges<Value>(
  setup: Setup,
  out: Terminal | undefined,
  work: () => Promise<Value>,
): Promise<Value> {
  try {
    return await whileLocked(setup, work);
  } finally {
    setup.repository.objects.close();
    for (const [verb, what] of setup.changes) out?.line(["green", verb.padEnd(8)], what);
  }
}

export function printAdvice(out: Terminal, advice: readonly string[]): void {
  for (const text of advice) out.lines(`\n${text}`);
}
