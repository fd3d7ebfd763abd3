import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { changed, ledgerText, task, times } from "../ledgers.mjs";
import { compare, nearNode, nodeStart } from "../measure.mjs";
import { DTASK, PROJECT, sh, writeFiles } from "../place.mjs";
import { finishingCommit, project } from "../repos.mjs";

const ADD = `${DTASK} add --title T --description D --category infra --acceptance A --step S`;

/** Every command that reads or writes a ledger, each from the same start. */
function commandsIn({ cwd, tasks, current, reset, unstaged }) {
  const last = tasks.at(-1);
  const edit = {
    file_path: join(cwd, "task.json"),
    old_string: '"status": "InProgress"',
    new_string: '"status": "InReview"',
  };
  const event = (tool_name, tool_input) =>
    JSON.stringify({ hook_event_name: "PreToolUse", cwd, tool_name, tool_input });
  writeFiles(join(cwd, ".git/bench"), {
    theirs: ledgerText([...changed(tasks, last.id, { status: "InDraft" }), task(last.id + 1)]),
    edit: event("Edit", edit),
    bash: event("Bash", { command: "npm test && git commit --no-verify -m x" }),
    session: JSON.stringify({ hook_event_name: "SessionStart", cwd }),
  });
  const side = (run, more) => ({ cwd, before: reset, run, ...more });
  return {
    "`dtask-lint task.json`": side(`${DTASK} task.json`, { says: /no faults/ }),
    "`--fix`": side(`${DTASK} --fix task.json`, { before: unstaged, says: /unblocked/ }),
    "`status`": side(`${DTASK} status`),
    "`next`": side(`${DTASK} next`, { says: new RegExp(`#${current.id}`) }),
    "`next --parallel`": side(`${DTASK} next --parallel`),
    "`graph`": side(`${DTASK} graph`),
    "`show`": side(`${DTASK} show 1`, { says: /follow-up/ }),
    "`edit`": side(`${DTASK} edit ${last.id} --title T --reason R`),
    "`add`": side(ADD, { says: new RegExp(last.id + 1) }),
    "`move`": side(`${DTASK} move ${current.id} InReview`),
    "`confirm`": side(`${DTASK} confirm ${last.id + 1}`, { before: `${reset}; ${ADD}` }),
    "`archive`": side(`${DTASK} archive`, { says: /Moved/ }),
    "merge driver": side(`${DTASK} hook merge task.json .git/ours .git/bench/theirs 7 task.json`, {
      before: `${reset}; cp .git/bench/done .git/ours`,
    }),
    "guard: Edit of the ledger": side(`${DTASK} hook claude < .git/bench/edit`),
    "guard: Bash": side(`${DTASK} hook claude < .git/bench/bash`, { code: 2 }),
    "guard: SessionStart": side(`${DTASK} hook claude < .git/bench/session`, { says: new RegExp(`#${current.id}`) }),
  };
}

const mapSides = (sides, change) => Object.fromEntries(Object.entries(sides).map(([name, side]) => change(name, side)));

export async function commands() {
  const branched = await project();
  for (const index of times(50, (each) => each)) {
    writeFiles(branched.cwd, { "task.json": ledgerText([...branched.tasks, task(200 + index)]) });
    sh(branched.cwd, `git commit -qnam "[Plan] Add"; git branch side-${index}; git reset -q --hard HEAD~1`);
  }
  const plain = await project();
  const sides = {
    ...commandsIn(plain),
    "`add`, 50 branches that each add a task": { cwd: branched.cwd, before: branched.reset, run: ADD, says: /251/ },
    "the same, when a branch has moved": {
      cwd: branched.cwd,
      before: `${branched.reset}; echo $RANDOM$RANDOM > moved; git add moved; git commit -qnm Moved; git branch -f moved; git reset -q --hard HEAD~1`,
      run: ADD,
      says: /251/,
    },
  };
  compare("Commands, 200 tasks", 7, {
    ...nodeStart,
    ...mapSides(sides, (name, side) => [name, { ...side, against: nearNode(3) }]),
  });
}

export async function scale() {
  const sidesAt = async (count) => {
    const made = await project({ count, links: 5 });
    const { "guard: Bash": _, ...sides } = commandsIn(made);
    return { "a commit that finishes a task": finishingCommit(made), ...sides };
  };
  const [small, large] = [await sidesAt(2000), await sidesAt(20_000)];
  const sides = {};
  for (const name of Object.keys(small)) {
    sides[name] = small[name];
    sides[`${name}, 20,000`] = { ...large[name], against: { [name]: { within: 12 } } };
  }
  compare("2,000 and 20,000 tasks, each with 5 blockers", 3, sides);
}

export async function library() {
  const { cwd } = await project();
  const user = join(cwd, ".git/user");
  writeFiles(user, { "node_modules/.keep": "" });
  symlinkSync(PROJECT, join(user, "node_modules/dtask-lint"));
  const calling = (name, argument) => {
    const imports = `import { readFileSync } from "node:fs"; import { ${name} } from "dtask-lint";`;
    writeFiles(user, { [`${name}.mjs`]: `${imports} console.log((await ${name}(${argument})).summary);` });
    return { cwd, run: `node .git/user/${name}.mjs`, says: /errors: 0/, against: nearNode() };
  };
  compare("The library, with Node's start", 5, {
    ...nodeStart,
    "`checkLedger`, 200 tasks": calling("checkLedger", 'readFileSync("task.json", "utf8")'),
    "`checkMessage`": calling("checkMessage", 'readFileSync(".git/bench/completed", "utf8")'),
    "`checkRange`, 20 commits": calling("checkRange", '{ from: "HEAD~20" }'),
  });
}
