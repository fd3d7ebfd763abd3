import { rangeFloor } from "../floors.mjs";
import { ledgerText, message, random, task, times, words } from "../ledgers.mjs";
import { compare } from "../measure.mjs";
import { addCommitlint, COMMITLINT } from "../peers.mjs";
import { DTASK, sh, writeFiles } from "../place.mjs";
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
  addCommitlint(cwd);
  const refs = `main ${sh(cwd, "git rev-parse HEAD").trim()} refs/heads/main ${sh(cwd, "git rev-parse HEAD~20").trim()}`;
  const against = { commitlint: { faster: 4 } };
  compare("20 commits that each edit a 200-task ledger", 9, {
    commitlint: commitlint(cwd, 20),
    ...rangeFloor(cwd, 20, { commitlint: { faster: 0 } }),
    "`dtask-lint --from`": ours(cwd, 20, against),
    "pre-push": { ...ours(cwd, 20, against), run: `${DTASK} hook pre-push origin url <<< "${refs}"` },
    "a bare run in CI": {
      ...ours(cwd, 20, against),
      run: `GITLAB_CI=true CI_COMMIT_BEFORE_SHA=${refs.split(" ")[3]} ${DTASK}`,
    },
  });

  const longer = await withHistory(1000, 100, 1);
  addCommitlint(longer);
  compare("1,000 commits that each edit a 100-task ledger", 5, {
    commitlint: commitlint(longer, 1000),
    ...rangeFloor(longer, 1000, { commitlint: { faster: 0 } }),
    "`dtask-lint --from`": ours(longer, 1000, { commitlint: { faster: 1.25 } }),
  });
}

/** What CI meets: a pull request, which is also judged as one change, and a clone that must fetch each file. */
export async function branches() {
  for (const length of [20, 200]) {
    const cwd = await withHistory(250, 200, 3);
    const [base, head] = sh(cwd, `git rev-parse HEAD~${length} HEAD`).split("\n");
    const event = {
      pull_request: { title: "Work", base: { sha: base, ref: "main" }, head: { sha: head, ref: "work" } },
    };
    writeFiles(cwd, { ".git/event.json": JSON.stringify(event) });
    sh(cwd, `git update-ref refs/remotes/origin/main ${base}`);
    const onGitHub = "GITHUB_ACTIONS=true GITHUB_EVENT_NAME=pull_request GITHUB_EVENT_PATH=.git/event.json";
    const range = ours(cwd, length);
    const against = { "`--from`": {} };
    compare(`A branch of ${length} commits that each edit 3 tasks of 200`, 3, {
      "`--from`": range,
      "a pull request on GitHub": { ...range, run: `${onGitHub} ${DTASK}`, against },
      "`--from` in a new blobless clone": {
        ...range,
        before: `rm -rf .git/clone; git clone -q --filter=blob:none "file://${cwd}" .git/clone`,
        run: `${range.run} --cwd .git/clone`,
        against,
      },
    });
  }
}
