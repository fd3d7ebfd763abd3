import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { commitFloor } from "../floors.mjs";
import { ledgerText, task, times } from "../ledgers.mjs";
import { compare, nearNode, nodeStart } from "../measure.mjs";
import { addFourToolStack } from "../peers.mjs";
import { DTASK, PROJECT, sh, writeFiles } from "../place.mjs";
import { COMMIT, init, project, wholeCommit } from "../repos.mjs";

const STACK = "the four-tool stack";
const CHECKPOINT = "git commit -q -F .git/bench/checkpoint";

function underHusky(repo) {
  writeFiles(repo, { "package.json": '{"devDependencies": {"dtask-lint": "*"}}' });
  mkdirSync(join(repo, "node_modules"));
  symlinkSync(PROJECT, join(repo, "node_modules/dtask-lint"));
  init(repo);
  sh(repo, "git config core.hooksPath");
}

export async function commits() {
  const plain = await project();
  const husky = await project({ setUp: underHusky });
  const peer = await project({ setUp: addFourToolStack });
  const faster = (times) => ({ [STACK]: { faster: times } });
  const { cwd } = plain;
  compare("A whole `git commit`, 200 tasks", 15, {
    ...nodeStart,
    "git with no hooks": {
      cwd,
      before: plain.finished,
      run: "git -c core.hooksPath=none commit -q -F .git/bench/completed",
    },
    [STACK]: { cwd: peer.cwd, before: peer.finished, run: COMMIT, says: /ajv/ },
    ...commitFloor(plain, faster(0)),
    "finishes a task and clears, plain hooks": wholeCommit(plain, faster(8)),
    "the same under husky": wholeCommit(husky, faster(6)),
    "the same with `-a`, plain hooks": {
      ...wholeCommit(plain, faster(0)),
      before: plain.unstaged,
      run: `${COMMIT} -a`,
    },
    "`--amend` of it": {
      cwd,
      before: `${plain.finished}; ${COMMIT} 2>&1`,
      run: "git commit -q --amend --no-edit",
      says: /no faults/,
      against: faster(0),
    },
    "no ledger change, plain hooks": {
      cwd,
      before: plain.edited,
      run: CHECKPOINT,
      says: /no faults/,
      against: { "the stack, no ledger change": { faster: 0 } },
    },
    "no ledger change, under husky": {
      cwd: husky.cwd,
      before: husky.edited,
      run: CHECKPOINT,
      says: /no faults/,
      against: { "the stack, no ledger change": { faster: 0 } },
    },
    "the stack, no ledger change": { cwd: peer.cwd, before: peer.edited, run: CHECKPOINT },
  });
}

export async function syntaxes() {
  for (const count of [200, 5000]) {
    const sides = { ...nodeStart };
    for (const [name, ledger] of Object.entries({ JSON: "task.json", YAML: "task.yaml", TOML: ".diwu/dtask.toml" })) {
      const made = await project({ ledger, count });
      const { cwd, finished, reset } = made;
      sides[`${name}: whole commit`] = wholeCommit(made, nearNode());
      sides[`${name}: commit-msg`] = {
        cwd,
        before: `${finished}; cp .git/bench/completed .git/message`,
        run: `${DTASK} hook commit-msg .git/message`,
        against: nearNode(count === 200 ? 2 : undefined),
      };
      sides[`${name}: check of a file never seen`] = {
        cwd,
        before: `${reset}; rm -rf .git/dtask-lint/cache`,
        run: `${DTASK} ${ledger}`,
        says: /no faults/,
        against: nearNode(),
      };
    }
    compare(`Ledger syntaxes, ${count.toLocaleString("en")} tasks`, count === 200 ? 11 : 3, sides);
  }
}

export async function size() {
  const tree = Object.fromEntries(
    times(100_000, (index) => [`lib/${index % 100}/${index % 997}/${index}.ts`, `${index}\n`]),
  );
  const archives = times(10, (month) => [
    `archive/task_archive_2026-${month}.json`,
    ledgerText(times(1000, (index) => task((month - 1) * 1000 + index, { status: "Done" }))),
  ]);
  const projects = {
    "small repository": await project(),
    "100,000 commits": await project({ history: 100_000 }),
    "100,000 commits and 100,000 files": await project({ history: 100_000, files: tree }),
    "10,000 archived tasks": await project({ files: Object.fromEntries(archives), firstId: 10_001 }),
  };
  const sides = {};
  for (const [name, made] of Object.entries(projects)) {
    sides[name] = wholeCommit(made, name === "small repository" ? {} : { "small repository": {} });
    const bare = {
      cwd: made.cwd,
      before: made.finished,
      run: "git -c core.hooksPath=none commit -q -F .git/bench/completed",
    };
    if (/small|files/.test(name))
      sides[`${name}, no hooks`] = { ...bare, against: /files/.test(name) ? { "small repository, no hooks": {} } : {} };
  }
  compare("A whole commit in a large repository", 7, sides);
}
