import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { createRepo } from "../support/repo.js";
import { checkpoint, completed, task } from "../support/tasks.js";

const CACHE = ".git/dtask-lint/cache";
const done = (id, fields = {}) => task(id, { status: "Done", ...fields });
const ARCHIVED = Array.from({ length: 60 }, (_, index) => done(index + 1, index === 9 ? { blocked_by: [70] } : {}));
const current = task(70, { status: "InProgress" });

test.each([
  ["json", (tasks) => JSON.stringify({ tasks }, null, 2)],
  ["yaml", (tasks) => stringify(tasks)],
])("a cached %s archive gives the findings that reading it gives", (extension, write) => {
  const path = `archive/task_archive_2026-01.${extension}`;
  const repo = createRepo({ hooks: false, tasks: [current], files: { [path]: write(ARCHIVED) } });
  const rulesFor = (message, edit = () => {}) => {
    repo.git("reset", "--quiet", "--hard");
    repo.check(["--staged"]);
    expect(readdirSync(join(repo.root, CACHE))).toContainEqual(expect.stringMatching(/^archive-/));
    edit();
    repo.write("work", "x").git("add", "-A");
    const cached = repo.check(["--message", message]);
    expect(repo.remove(CACHE).check(["--message", message])).toEqual(cached);
    return cached.findings.map(({ rule }) => rule);
  };
  expect(rulesFor(checkpoint(70))).not.toContain("message/title");
  expect(rulesFor("[Task#5] Task 70 - follow-up")).toContain("message/title");
  expect(rulesFor(checkpoint(70), () => repo.setTasks([task(5), current]))).toContain("ledger/duplicate-id");
  expect(rulesFor(checkpoint(70), () => repo.edit(70, { blocked_by: [10] }))).toContain("deps/cycle");
  expect(rulesFor(checkpoint(70), () => repo.remove(path))).toContain("change/task-lost");
  const reworded = ARCHIVED.with(3, done(4, { title: "Other" }));
  expect(rulesFor(checkpoint(70), () => repo.write(path, write(reworded)))).toContain("change/locked-field");
});

test("a commit that finishes a task and clears a blocker does not ask git for a cached archive", () => {
  const path = "archive/task_archive_2026-01.json";
  const files = { [path]: JSON.stringify(ARCHIVED.with(9, done(10))) };
  const repo = createRepo({ tasks: [current, task(71, { blocked_by: [70] })], files });
  repo.check(["--staged"]);
  const id = repo.git("rev-parse", `HEAD:${path}`);
  repo.edit(70, { status: "Done" }).write("work", "x").git("add", "-A");
  const trace = join(repo.root, ".git/trace");
  expect(repo.tryGit(["commit", "-m", completed(70)], { env: { GIT_TRACE: trace } }).code).toBe(0);
  expect(repo.tasks()[1].blocked_by).toEqual([]);
  expect(repo.read(".git/trace")).toContain("cat-file");
  expect(repo.read(".git/trace")).not.toContain(id);
});
