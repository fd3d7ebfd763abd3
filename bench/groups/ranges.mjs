import { RANGE_FLOOR, rangeFloor } from "../floors.mjs";
import { ledgerText, message, random, task, times, words } from "../ledgers.mjs";
import { compare } from "../measure.mjs";
import { addLinters, COMMITLINT, hasGitlint } from "../peers.mjs";
import { DTASK, sh } from "../place.mjs";
import { code, repoWith } from "../repos.mjs";

/** Each commit works on one task and edits `edits` scattered ones. Over the history, half the tasks get finished. */
function* history(length, count, edits) {
  const tasks = times(count, (id) => task(id, { blocked_by: id > count / 2 + 1 ? [id - 1] : [] }));
  const spell = (each) => JSON.stringify(each, null, 2).replace(/^/gm, "    ");
  const texts = tasks.map(spell);
  const source = code();
  yield ["[Plan] Start", { "task.json": ledgerText(tasks), "dtask-lint.yaml": "untagged: reject\n" }];
  const commitsPerTask = Math.ceil(length / (count / 2));
  for (let index = 0; index < length; index++) {
    const own = tasks[Math.floor(index / commitsPerTask)];
    own.status = (index + 1) % commitsPerTask === 0 ? "Done" : "InProgress";
    for (const each of [own, ...times(edits - 1, () => tasks[random(count)])]) {
      each.note = words(4);
      texts[each.id - 1] = spell(each);
    }
    yield [
      message(own),
      {
        "task.json": `{\n  "tasks": [\n${texts.join(",\n")}\n  ]\n}\n`,
        [own.files_modified[0]]: `${source}// ${words(8)}\n`,
      },
    ];
  }
}

async function withHistory(...shape) {
  const cwd = await repoWith(history(...shape));
  addLinters(cwd);
  // Packed as a clone would be.
  sh(cwd, "git repack -adfq");
  return cwd;
}

const ours = (cwd, length, against) => ({
  cwd,
  run: `${DTASK} --from HEAD~${length}`,
  says: new RegExp(`no faults in ${length} commits`),
  against,
});
const commitlint = (cwd, length) => ({ cwd, run: `${COMMITLINT} --from HEAD~${length}` });

export async function ranges() {
  const cwd = await withHistory(250, 200, 1);
  const refs = `main ${sh(cwd, "git rev-parse HEAD").trim()} refs/heads/main ${sh(cwd, "git rev-parse HEAD~20").trim()}`;
  const against = { commitlint: { faster: 5 } };
  compare("20 commits that each edit a 200-task ledger", 21, {
    commitlint: commitlint(cwd, 20),
    gitlint: hasGitlint && { cwd, run: "gitlint --commits HEAD~20..HEAD" },
    ...rangeFloor(cwd, 20, { commitlint: { faster: 0 } }),
    "`dtask-lint --from`, the last commit alone": {
      ...ours(cwd, 1, { commitlint: { faster: 0 } }),
      says: /in 1 commit/,
    },
    "`dtask-lint --from`": ours(cwd, 20, against),
    "pre-push": { ...ours(cwd, 20, against), run: `${DTASK} hook pre-push origin url <<< "${refs}"` },
    "a bare run in CI": {
      ...ours(cwd, 20, against),
      run: `GITLAB_CI=true CI_COMMIT_BEFORE_SHA=${refs.split(" ")[3]} ${DTASK}`,
    },
  });

  const longer = await withHistory(1000, 100, 1);
  compare("1,000 commits that each edit a 100-task ledger", 7, {
    commitlint: commitlint(longer, 1000),
    ...rangeFloor(longer, 1000, { commitlint: { faster: 0 } }),
    "`dtask-lint --from`": ours(longer, 1000, { commitlint: { faster: 2 } }),
  });
}

export async function walk() {
  const cwd = await withHistory(10_000, 500, 3);
  compare("10,000 commits that each edit 3 scattered tasks of 500", 3, {
    ...rangeFloor(cwd, 10_000),
    "`dtask-lint --from`": ours(cwd, 10_000, { [RANGE_FLOOR]: { within: 2 } }),
  });
}
