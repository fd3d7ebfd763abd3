import fc from "fast-check";

/** Seeded and quick. FUZZ_SECONDS makes each property run that long on a random seed. */
export function holds(property, numRuns = 300, { shrinks = true } = {}) {
  const seconds = Number(process.env.FUZZ_SECONDS);
  const runs = seconds ? { numRuns: 1e9, interruptAfterTimeLimit: seconds * 1000 } : { seed: 20270101, numRuns };
  return fc.assert(property, { ...runs, endOnFailure: !shrinks, includeErrorInReport: true });
}
