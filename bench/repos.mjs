// Builds the repositories that are timed.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { changed, ledgerText, message, plan, times, words } from "./ledgers.mjs";
import { DTASK, ENV, sh, WORK, writeFiles } from "./place.mjs";

export const code = () => times(40, () => `// ${words(8)}\n`).join("");

/** A repository with these commits, each `[message, { path: text }]`, checked out. */
export async function repoWith(commits) {
  const repo = mkdtempSync(join(WORK, "repo-"));
  sh(repo, "git init -q; printf 'node_modules\\ncommitlint.config.mjs\\n' > .git/info/exclude");
  const importer = spawn("git", ["fast-import", "--quiet"], {
    cwd: repo,
    env: ENV,
    stdio: ["pipe", "inherit", "inherit"],
  });
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  let time = 1_700_000_000;
  for (const [text, files] of commits) {
    const changes = Object.entries(files).map(([path, content]) => `M 100644 inline ${path}\n${data(content)}`);
    const commit = `commit refs/heads/main\ncommitter Bench <bench@example.com> ${time++} +0000\n${data(text)}${changes.join("")}`;
    if (!importer.stdin.write(commit)) await once(importer.stdin, "drain");
  }
  importer.stdin.end();
  await once(importer, "exit");
  sh(repo, "git reset -q --hard");
  return repo;
}

/** Installs the hooks as a user would: plain ones, or husky's if the repository has a package.json. */
export function init(repo) {
  sh(repo, `${DTASK} init; git add -A; git commit -qnm "[Plan] Set up" --allow-empty`);
}

/**
 * A project with `history` commits, whose current task is about to be finished. `setUp` installs hooks. The result has
 * shell lines that bring the repository to each starting point.
 */
export async function project({
  count = 200,
  ledger = "task.json",
  history = 250,
  files = {},
  setUp = init,
  ...shape
} = {}) {
  const { tasks, current } = plan(count, shape);
  const [source] = current.files_modified;
  function* commits() {
    yield ["[Plan] Start", { [ledger]: ledgerText(tasks, ledger), [source]: code(), ...files }];
    for (let index = 0; index < history; index++) {
      const { id, title, files_modified } = tasks[index % Math.floor(count / 3)];
      yield [`[Task#${id}] ${title} - follow-up`, { [files_modified[0]]: words(9) }];
    }
  }
  const cwd = await repoWith(commits());
  setUp(cwd);
  writeFiles(join(cwd, ".git/bench"), {
    done: ledgerText(changed(tasks, current.id, { status: "Done" }), ledger),
    code: code(),
    completed: `[Task#${current.id}] ${current.title} - completed\n\nEvidence: L3 (npm test)\n`,
    checkpoint: message(current),
  });
  const head = sh(cwd, "git rev-parse HEAD").trim();
  const reset = `rm -rf .git/dtask-lint/*clear*.json archive/task_archive_$(date +%Y-%m).* .diwu/archive; git reset -q --hard ${head}`;
  const edit = `${reset}; cp .git/bench/code ${source}`;
  const finish = `${edit}; cp .git/bench/done ${ledger}`;
  const stage = `git add ${source} ${ledger}`;
  return { cwd, tasks, current, reset, edited: `${edit}; ${stage}`, unstaged: finish, finished: `${finish}; ${stage}` };
}

export const COMMIT = "git commit -q -F .git/bench/completed";
export const CHECKPOINT = "git commit -q -F .git/bench/checkpoint";

/** The commit that finishes the task and unblocks the next. */
export const finishingCommit = ({ cwd, finished }, against) => ({
  cwd,
  before: finished,
  run: COMMIT,
  says: /unblocked/,
  against,
});

/** A commit of work on the task, which changes no list. */
export const checkpointCommit = ({ cwd, edited }, against) => ({
  cwd,
  before: edited,
  run: CHECKPOINT,
  says: /no faults/,
  against,
});
