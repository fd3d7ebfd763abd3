import { join } from "node:path";
import { archiveFloor, fileFloor } from "../floors.mjs";
import { changed, ledgerText, task, times } from "../ledgers.mjs";
import { compare, NODE, nearNode, nodeStart } from "../measure.mjs";
import { DTASK, sh, writeFiles } from "../place.mjs";
import { project } from "../repos.mjs";

const ADD = `${DTASK} add --title T --description D --category infra --acceptance A --step S`;

/** Every command that reads or writes a ledger, each from the same start. */
function commandsIn({ cwd, tasks, current, reset, finished, unstaged }) {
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
    "pre-commit": side(`${DTASK} hook pre-commit`, { before: finished }),
    "`--fix`": side(`${DTASK} --fix task.json`, { before: unstaged, says: /unblocked/ }),
    "`status`": side(`${DTASK} status`),
    "`next`": side(`${DTASK} next`, { says: new RegExp(`#${current.id}`) }),
    "`next --parallel`": side(`${DTASK} next --parallel`),
    "`graph`": side(`${DTASK} graph`),
    "`add`": side(ADD, { says: new RegExp(last.id + 1) }),
    "`move`": side(`${DTASK} move ${current.id} InReview`),
    "`archive`": side(`${DTASK} archive`, { before: `${reset}; rm -rf archive` }),
    "merge driver": side(`${DTASK} hook merge task.json .git/ours .git/bench/theirs 7 task.json`, {
      before: `${reset}; rm -rf archive; cp .git/bench/done .git/ours`,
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
  compare("Commands, 200 tasks", 21, {
    ...nodeStart,
    ...fileFloor(plain, nearNode()),
    ...archiveFloor(plain, nearNode()),
    ...mapSides(sides, (name, side) => [name, { ...side, against: nearNode(2) }]),
  });
}

export async function scale() {
  for (const [shape, links] of [
    ["a chain", 1],
    ["20 blockers each", 20],
  ]) {
    const projects = [await project({ count: 10_000, links }), await project({ count: 100_000, links })];
    const [small, large] = projects.map(commandsIn);
    const sides = { ...nodeStart, ...fileFloor(projects[0], nearNode()) };
    for (const name of Object.keys(small).filter((each) => each !== "guard: Bash")) {
      sides[name] = { ...small[name], against: { [NODE]: { within: 12 } } };
      sides[`${name}, 100,000`] = { ...large[name], against: { [name]: { within: 12 } } };
    }
    compare(`10,000 and 100,000 tasks, ${shape}`, 3, sides);
  }
}
