// npm run bench [-- group…]. Prints the tables behind docs/performance.md.
import { cpus } from "node:os";
import { commands, library, scale } from "./groups/commands.mjs";
import { commits, ledgers, size, syntaxes } from "./groups/commits.mjs";
import { formats } from "./groups/formats.mjs";
import { globs } from "./groups/globs.mjs";
import { proof } from "./groups/proof.mjs";
import { branches, ranges } from "./groups/ranges.mjs";
import { SEED } from "./ledgers.mjs";
import { sh, WORK } from "./place.mjs";

const GROUPS = { commits, ranges, branches, commands, proof, size, ledgers, syntaxes, formats, scale, globs, library };
const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(GROUPS);
const unknown = wanted.find((name) => !Object.hasOwn(GROUPS, name));
if (unknown) {
  console.error(`Unknown group "${unknown}". The groups: ${Object.keys(GROUPS).join(", ")}`);
  process.exit(2);
}

console.log(
  `${cpus().length} × ${cpus()[0].model}, Node ${process.version}, ${sh(WORK, "git --version").trim()}, seed ${SEED}`,
);
for (const name of wanted) {
  const start = Date.now();
  try {
    await GROUPS[name]();
    console.error(`(${name} took ${Math.round((Date.now() - start) / 1000)} s)`);
  } catch (error) {
    console.error(`The group ${name} failed: ${error.message}`);
    process.exitCode = 1;
  }
}
