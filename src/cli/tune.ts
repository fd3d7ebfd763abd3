// Measured on Node 20's V8. Later ones have other flags, and print an error for one that they do not know.
const TUNED_VERSION = "11.";
const USUAL_BUDGET = 67_584;

/**
 * Optimising code that is hot for a few milliseconds costs more than it gains. So in these slots it must first run this
 * many times as long. All of them start git: without that, loading what sets flags would cost more than they gain.
 */
const PATIENCE = new Map([
  ["pre-commit", 32],
  ["commit-msg", 32],
  ["pre-push", 4],
  ["commits", 4],
]);

export function tune(slot: string): void {
  const patience = PATIENCE.get(slot);
  if (patience === undefined || !process.versions.v8.startsWith(TUNED_VERSION)) return;
  // First, as other flags make V8 refuse the compiled code that comes with Node.
  process.getBuiltinModule("node:child_process");
  // Regular expressions are compiled once, not for the interpreter and then again.
  process
    .getBuiltinModule("node:v8")
    .setFlagsFromString(`--interrupt-budget=${USUAL_BUDGET * patience} --no-regexp-tier-up`);
}
