// Measured on Node 20's V8. Later ones have other flags, and print an error for one that they do not know.
const FLAGS: Record<string, string> = {
  // Optimising code that is hot for a few milliseconds costs more than it gains, and the exit waits for it. So code
  // must run 32 times as long first. Regular expressions are compiled once, not for the interpreter and then again.
  "11": "--interrupt-budget=2162688 --no-regexp-tier-up",
};

/** Sets V8 up for a short run that starts git. Without git, loading what sets flags would cost more than they gain. */
export function tuneForGit(): void {
  const flags = FLAGS[Number.parseInt(process.versions.v8, 10)];
  if (flags === undefined) return;
  // First, as other flags make V8 refuse the compiled code that comes with Node.
  process.getBuiltinModule("node:child_process");
  process.getBuiltinModule("node:v8").setFlagsFromString(flags);
}
