import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { commitFloor } from "../floors.mjs";
import { ledgerText, plan, task, times } from "../ledgers.mjs";
import { compare, nearNode, nodeStart } from "../measure.mjs";
import { addFourToolStack } from "../peers.mjs";
import { DTASK, PROJECT, sh, writeFiles } from "../place.mjs";
import { CHECKPOINT, COMMIT, checkpointCommit, finishingCommit, init, project } from "../repos.mjs";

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
  const faster = (target) => ({ "the stack": { faster: target } });
  compare("A commit that finishes a task, 200 tasks", 9, {
    ...nodeStart,
    "the stack": { cwd: peer.cwd, before: peer.finished, run: COMMIT, says: /ajv/ },
    ...commitFloor(plain.cwd, plain.finished, ["pre-commit", "commit-msg"], faster(0)),
    "plain hooks": finishingCommit(plain, faster(5)),
    "under husky": finishingCommit(husky, faster(4.5)),
    "plain hooks, with no code cache": { ...finishingCommit(plain, { "plain hooks": {} }), run: `HOME= ${COMMIT}` },
  });
  compare("A commit that changes no list, 200 tasks", 9, {
    "the stack": { cwd: peer.cwd, before: peer.edited, run: CHECKPOINT },
    ...commitFloor(plain.cwd, plain.edited, ["commit-msg"], faster(0)),
    "plain hooks": checkpointCommit(plain, faster(6)),
    "under husky": checkpointCommit(husky, faster(0)),
  });
}

/** Both kinds of commit in each project, against the first project. `within` holds the targets by project. */
function compareProjects(title, projects, within = {}) {
  const [base] = Object.keys(projects);
  const sides = {};
  for (const [name, made] of Object.entries(projects)) {
    const against = (kind, target) => (name === base ? {} : { [`${base}: ${kind}`]: { within: target } });
    sides[`${name}: changes no list`] = checkpointCommit(made, against("changes no list", within[name]));
    sides[`${name}: finishes a task`] = finishingCommit(made, against("finishes a task"));
  }
  compare(title, 5, sides);
}

export async function size() {
  const archives = times(10, (month) => [
    `archive/task_archive_2026-${month}.json`,
    ledgerText(times(1000, (index) => task((month - 1) * 1000 + index, { status: "Done" }))),
  ]);
  const projects = {
    "small repository": await project(),
    "100,000 commits": await project({ history: 100_000 }),
    "10,000 archived tasks": await project({ files: Object.fromEntries(archives), firstId: 10_001 }),
  };
  compareProjects("A commit in an old repository", projects, { "10,000 archived tasks": 1.5 });
}

export async function ledgers() {
  const projects = {};
  for (const count of [1, 3, 30]) {
    const others = times(count - 1, (index) => [`apps/app-${index}/task.json`, ledgerText(plan(200).tasks)]);
    const config = `ledger: ${JSON.stringify(["task.json", ...others.map(([path]) => path)])}\n`;
    const files = { ...Object.fromEntries(others), "dtask-lint.yaml": config };
    projects[count === 1 ? "one ledger" : `${count} ledgers`] = await project({ files });
  }
  compareProjects("A commit beside other ledgers, each of 200 tasks", projects);
}

export async function syntaxes() {
  for (const count of [200, 2000]) {
    const sides = { ...nodeStart };
    for (const [name, ledger] of Object.entries({ JSON: "task.json", YAML: "task.yaml", TOML: ".diwu/dtask.toml" })) {
      const made = await project({ ledger, count });
      const { cwd, reset } = made;
      const against = nearNode();
      sides[`${name}: a commit that finishes a task`] = finishingCommit(made, against);
      sides[`${name}: \`archive\``] = { cwd, before: reset, run: `${DTASK} archive`, says: /Moved/, against };
      const uncached = `${reset}; rm -rf .git/dtask-lint/cache`;
      sides[`${name}: check of a file never seen`] = { cwd, before: uncached, run: `${DTASK} ${ledger}`, against };
    }
    compare(`Ledger syntaxes, ${count.toLocaleString("en")} tasks`, 3, sides);
  }
}
