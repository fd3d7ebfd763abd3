import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { hookFloor } from "../floors.mjs";
import { compare, nearNode, nodeStart } from "../measure.mjs";
import { addLinters, COMMITLINT, hasGitlint } from "../peers.mjs";
import { DTASK, PROJECT, writeFiles } from "../place.mjs";
import { project } from "../repos.mjs";

export default async function hooks() {
  const { cwd, finished, edited } = await project();
  addLinters(cwd);
  const preCommit = `${DTASK} hook pre-commit`;
  const typed = `${finished}; ${preCommit}; cp .git/bench/completed .git/message`;
  const against = nearNode(2);
  compare("Each hook, 200 tasks", 21, {
    ...nodeStart,
    ...hookFloor(cwd, { ...nearNode(), commitlint: { faster: 0 } }),
    "pre-commit, no ledger change": { cwd, before: edited, run: preCommit, against },
    "pre-commit that clears a blocker": {
      cwd,
      before: finished,
      run: `${preCommit} && test -f .git/dtask-lint/clear`,
      against,
    },
    "prepare-commit-msg (only with an editor)": {
      cwd,
      before: `${finished}; : > .git/message`,
      run: `${DTASK} hook prepare-commit-msg .git/message && test -s .git/message`,
      against,
    },
    "commit-msg, a completion": {
      cwd,
      before: typed,
      run: `${DTASK} hook commit-msg .git/message`,
      says: /no faults/,
      against: { ...against, commitlint: { faster: 8 } },
    },
    "commit-msg, a refusal": {
      cwd,
      before: `${edited}; cp .git/bench/completed .git/message`,
      run: `${DTASK} --edit .git/message`,
      code: 1,
      says: /message\/status/,
      against,
    },
    "post-commit (only after a clear)": {
      cwd,
      before: `${typed}; git -c core.hooksPath=none commit -qF .git/message`,
      run: `${DTASK} hook post-commit`,
      says: /unblocked/,
      against,
    },
    "commit-msg, with no code cache": {
      cwd,
      before: typed,
      run: `HOME= ${DTASK} hook commit-msg .git/message`,
      against: nearNode(),
    },
    commitlint: { cwd, run: `${COMMITLINT} --edit .git/bench/completed` },
    gitlint: hasGitlint && { cwd, run: "gitlint --msg-filename .git/bench/completed" },
  });

  const user = join(cwd, ".git/user");
  writeFiles(user, {
    "node_modules/.keep": "",
    "commitlint.config.mjs": 'export { default } from "dtask-lint/commitlint";',
    "ledger.mjs":
      'import { readFileSync } from "node:fs"; import { checkLedger } from "dtask-lint"; console.log((await checkLedger(readFileSync("task.json", "utf8"))).summary);',
    "message.mjs":
      'import { checkMessage } from "dtask-lint"; for (let id = 1; id <= process.argv[2]; id++) if ((await checkMessage("[Task#" + id + "] Form - completed\\n\\nEvidence: L3")).findings.length) process.exit(1);',
    "range.mjs":
      'import { checkRange } from "dtask-lint"; console.log((await checkRange({ from: "HEAD~20" })).summary);',
  });
  symlinkSync(PROJECT, join(user, "node_modules/dtask-lint"));
  compare("The library and the commitlint config, with Node's start", 9, {
    ...nodeStart,
    "`checkLedger`, 200 tasks": { cwd, run: "node .git/user/ledger.mjs", says: /errors: 0/, against: nearNode() },
    "`checkMessage`, once": { cwd, run: "node .git/user/message.mjs 1", against: nearNode() },
    "`checkMessage`, 10,000 times": { cwd, run: "node .git/user/message.mjs 10000", against: nearNode() },
    "`checkRange`, 20 commits": {
      cwd,
      run: "node .git/user/range.mjs",
      says: /errors: 0.*commits: 20/,
      against: nearNode(),
    },
    "commitlint with three plain rules": { cwd, run: `${COMMITLINT} --edit .git/bench/completed` },
    "commitlint with `dtask-lint/commitlint`": {
      cwd,
      run: `${COMMITLINT} --config .git/user/commitlint.config.mjs --edit .git/bench/completed`,
      against: { "commitlint with three plain rules": {} },
    },
  });
}
