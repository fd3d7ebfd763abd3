// node tests/upgrade/record.mjs <a released version's dist/cli.cjs>
// Lets that version work in a few repositories, and records every file that it leaves for upgrade.test.ts.
import { execFileSync } from "node:child_process";
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";

const program = resolve(process.argv[2]);
const version = execFileSync("node", [program, "--version"], { encoding: "utf8" }).trim();

const CONFIG = `workLog: log.md
aheadLimit: 3
rules:
  task/acceptance-size: off
ignore:
  subjects: ["^WIP: "]
largeChange:
  lines: 1000
  contracts: ["api/**"]
plans:
  rune: false
`;
// Task 1 is finished and archived, task 2 is about to be finished, and tasks 3 and 4 wait in a chain.
const WORK = `
  dtask init; git add -A; git commit -m "[Plan] Set up"
  add() { dtask add --title "$@" --description '说明 #1' --category infra --acceptance 'It runs' --step 'Write it'; }
  add One; add Two; add 'Fix issue #3' --blocked-by 2; add Four --blocked-by 3
  git commit -am "[Plan] Add tasks"
  for id in 1 2 3 4; do dtask move $id InSpec; done; git commit -am "[Plan] Confirm"
  finish() { for status in InProgress InReview Done; do dtask move $1 $status; done; echo $1 > work-$1; git add -A; }
  finish 1; git commit -m "[Task#1] One - completed" -m "Evidence: L3 (npm test)"
  dtask archive; git add -A; git commit -m "[Plan] Archive"
  for status in InProgress InReview; do dtask move 2 $status; done; git commit -am "[Task#2] Two - checkpoint"`;
const CLEAR = `sed -i 's/"InReview"/"Done"/' task.json; echo 2 > work-2; git add -A; dtask hook pre-commit`;
const COMMIT_UNFINISHED =
  'git -c core.hooksPath=none commit -m "[Task#2] Two - completed" -m "Evidence: L3 (npm test)"';

const CASES = {
  "json-plain-hooks": {},
  "yaml-husky": { ledger: "task.yaml", empty: "tasks: []\n", husky: true },
  "toml-plain-hooks": { ledger: ".diwu/dtask.toml", empty: "tasks = []\n" },
  "clear-of-abandoned-commit": { last: CLEAR },
  "clear-before-post-commit": { last: `${CLEAR}; ${COMMIT_UNFINISHED}` },
};
// husky's own files are left out: the test lets husky write them.
const SKIPPED = /^(?:node_modules|\.husky\/_\/|\.git\/(?!hooks\/|dtask-lint\/|config$)|AGENTS\.md)/;

for (const [name, { ledger = "task.json", empty = '{\n  "tasks": []\n}\n', husky, last = ":" }] of Object.entries(
  CASES,
)) {
  const root = mkdtempSync(join(tmpdir(), "dtask-lint-record-"));
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" };
  const sh = (lines) =>
    execFileSync("sh", ["-ec", `dtask() { node "${program}" "$@"; }\n${lines}`], { cwd: root, env, encoding: "utf8" });
  const write = (path, text) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  };
  sh("git init -q --template= -b main; git config user.name Author; git config user.email author@example.com");
  write("dtask-lint.yaml", CONFIG);
  write("log.md", "");
  write(".git/info/exclude", "AGENTS.md\nnode_modules\n");
  write(ledger, empty);
  if (husky) {
    write("package.json", `{\n  "devDependencies": { "dtask-lint": "^${version}" }\n}\n`);
    mkdirSync(join(root, "node_modules"));
    symlinkSync(dirname(dirname(program)), join(root, "node_modules/dtask-lint"));
  }
  sh(`${WORK}\n${last}`);

  const paths = readdirSync(root, { recursive: true }).sort();
  const files = paths.filter((path) => !SKIPPED.test(path) && statSync(join(root, path)).isFile());
  const textOf = (path) => readFileSync(join(root, path), "utf8").replaceAll(program, "<program>");
  const staged = sh("git diff --cached --name-only").split("\n").filter(Boolean);
  const recording = {
    ledger,
    history: sh("git fast-export main"),
    staged: Object.fromEntries(staged.map((path) => [path, sh(`git show :${path}`)])),
    files: Object.fromEntries(files.map((path) => [path, textOf(path)])),
    executable: files.filter((path) => statSync(join(root, path)).mode & 0o100),
    answers: Object.fromEntries(
      ["status", "next"].map((each) => [each, JSON.parse(sh(`dtask ${each} --format json`))]),
    ),
  };
  mkdirSync(new URL(version, import.meta.url), { recursive: true });
  writeFileSync(new URL(`${version}/${name}.json`, import.meta.url), `${JSON.stringify(recording, null, 2)}\n`);
  rmSync(root, { recursive: true });
}
