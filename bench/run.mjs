// npm run bench [-- group…]. Prints the tables of docs/performance.md. BENCH_SEED picks other inputs.
import { cpus } from "node:os";
import { commands, scale } from "./groups/commands.mjs";
import { commits, size, syntaxes } from "./groups/commits.mjs";
import hooks from "./groups/hooks.mjs";
import plans from "./groups/plans.mjs";
import { ranges, walk } from "./groups/ranges.mjs";
import { SEED } from "./ledgers.mjs";
import { installPeers } from "./peers.mjs";
import { sh, WORK } from "./place.mjs";

const GROUPS = { commits, hooks, ranges, walk, commands, syntaxes, plans, size, scale };
const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(GROUPS);
const unknown = wanted.find((name) => !(name in GROUPS));
if (unknown) {
  console.error(`Unknown group "${unknown}". The groups: ${Object.keys(GROUPS).join(", ")}`);
  process.exit(2);
}

installPeers();
console.log(
  `${cpus().length} × ${cpus()[0].model}, Node ${process.version}, ${sh(WORK, "git --version").trim()}, seed ${SEED}`,
);
for (const name of wanted) await GROUPS[name]();
