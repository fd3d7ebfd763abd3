// The least that any gate on Node has to do: get the data and parse it, with no rule.
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { sh, WORK, writeFiles } from "./place.mjs";

const READ_STAGED =
  'JSON.parse(require("node:child_process").execFileSync("git", ["cat-file", "blob", ":task.json"]));';

/** A commit with these hooks, each of which only gets the ledger from git and parses it. */
export function commitFloor(cwd, before, hooks, against) {
  const folder = join(WORK, `floor-${hooks.length}`);
  writeFiles(folder, { "staged.cjs": READ_STAGED });
  for (const name of hooks) {
    writeFiles(folder, { [name]: `#!/bin/sh\nnode "${folder}/staged.cjs"\n` });
    chmodSync(join(folder, name), 0o755);
  }
  const run = `git -c core.hooksPath="${folder}" commit -qm Floor`;
  return { [`floor: Node parses the ledger in ${hooks.join(" and ")}`]: { cwd, before, run, against } };
}

export function rangeFloor(cwd, length, against) {
  const names = `git rev-list --reverse -n ${length + 1} HEAD | sed 's/$/:task.json/'`;
  sh(cwd, `${names} | git cat-file --batch-check='%(objectname)' > .git/blobs`);
  const run = `git cat-file --batch < .git/blobs | node -e 'process.stdin.on("data", () => {})'`;
  return { "floor: `git cat-file --batch` pipes the ledgers to Node": { cwd, run, against } };
}
