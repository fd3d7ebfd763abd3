// The least that any gate on Node has to do: get the data and parse it, with no rule.
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { sh, WORK, writeFiles } from "./place.mjs";

const FOLDER = join(WORK, "floors");
const READ_STAGED = `node "${FOLDER}/staged.cjs"`;
const HOOKS = ["pre-commit", "commit-msg", "post-commit"];

writeFiles(FOLDER, {
  "staged.cjs": 'JSON.parse(require("node:child_process").execFileSync("git", ["cat-file", "blob", ":task.json"]));',
  "disk.cjs": 'console.log(JSON.parse(require("node:fs").readFileSync("task.json")).tasks.length);',
  "archive.cjs": `const { readFileSync, writeFileSync } = require("node:fs");
    const { tasks } = JSON.parse(readFileSync("task.json"));
    require("node:child_process").spawnSync("git", ["check-ignore", "archive"]);
    for (const isDone of [true, false]) {
      const own = tasks.filter(({ status }) => (status === "Done") === isDone);
      writeFileSync(".git/floor-" + isDone, JSON.stringify({ tasks: own }, null, 2), { flush: true });
    }`,
  ...Object.fromEntries(HOOKS.map((name) => [name, `#!/bin/sh\n${READ_STAGED}\n`])),
});
for (const name of HOOKS) chmodSync(join(FOLDER, name), 0o755);

export const hookFloor = (cwd, against) => ({
  "floor: Node parses the ledger from one git call": { cwd, run: READ_STAGED, against },
});

export const commitFloor = ({ cwd, finished }, against) => ({
  "floor: three hooks that only get the ledger from git and parse it": {
    cwd,
    before: finished,
    run: `git -c core.hooksPath="${FOLDER}" commit -q -F .git/bench/completed`,
    against,
  },
});

export const fileFloor = ({ cwd, reset }, against) => ({
  "floor: Node parses the file and prints a line": { cwd, before: reset, run: `node "${FOLDER}/disk.cjs"`, against },
});

export const archiveFloor = ({ cwd, reset }, against) => ({
  "floor of `archive`: the same, one git call and two synced files": {
    cwd,
    before: `${reset}; rm -f .git/floor-*`,
    run: `node "${FOLDER}/archive.cjs"`,
    against,
  },
});

export const RANGE_FLOOR = "floor: `git cat-file --batch` pipes the ledgers to Node";

export function rangeFloor(cwd, length, against) {
  const names = `git rev-list --reverse -n ${length + 1} HEAD | sed 's/$/:task.json/'`;
  sh(cwd, `${names} | git cat-file --batch-check='%(objectname)' > .git/blobs`);
  const run = `git cat-file --batch < .git/blobs | node -e 'process.stdin.on("data", () => {})'`;
  return { [RANGE_FLOOR]: { cwd, run, against } };
}
