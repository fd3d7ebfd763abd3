import { describe, expect, test } from "vitest";
import { addRemote, expectGated, project, setUp, succeed, worktreeOf } from "../install/support.js";
import { expectRefused, scratch } from "../support/repo.js";
import { checkpoint, completed } from "../support/tasks.js";
import { freshSource, ONLINE } from "./fresh-source.js";

const EDITOR = { GIT_EDITOR: "sed -i.bak 's/^Evidence:.*/Evidence: L3 (npm test)/'" };

/** A first push, which holds the root commit, passes. An empty commit with a false claim does not. */
function expectPushGated(repo, env) {
  addRemote(repo);
  const push = (...refs) => repo.tryGit(["push", "origin", ...refs], { env });
  expect(succeed(push("-u", "main")).out).toMatch(/dtask-lint: .* commits? \(main\)/);
  succeed(repo.tryGit(["commit", "--no-verify", "--allow-empty", "-m", completed(2)], { env }));
  expectRefused(push("main"), "message/status");
  expectRefused(push("main:other"), "message/status");
}

describe("lefthook, with the lines that init prints", () => {
  const env = { ...ONLINE, NO_COLOR: "1" };
  const installed = () => {
    const repo = project({ "lefthook.yml": "post-merge:\n  jobs:\n    - run: echo theirs\n" });
    const lines = setUp(repo).out.match(/^pre-commit:\n.*?\n\n/ms)[0];
    repo.write("lefthook.yml", repo.read("lefthook.yml") + lines).force("Set up dtask-lint", "--amend");
    succeed(repo.run("lefthook", ["install"], { env }));
    succeed(repo.cli(["doctor"]));
    return repo;
  };

  test("gates commits and pushes, in a linked worktree too", () => {
    const repo = installed();
    expectGated(worktreeOf(repo), env);
    expectGated(repo, env);
    expectPushGated(repo, env);
  });

  test("drafts the message, and keeps the ledger's unstaged edits", () => {
    const repo = installed();
    repo.edit(1, { status: "Done" }).git("add", "-A");
    repo.edit(2, { note: "unstaged" });
    succeed(repo.tryGit(["commit"], { env: { ...env, ...EDITOR } }));
    expect(repo.git("log", "-1", "--format=%s")).toBe("[Task#1] Task 1 - completed");
    expect(repo.tasks()[1]).toMatchObject({ note: "unstaged" });
    expect(repo.tasks("HEAD")[1]).toEqual({ ...repo.tasks()[1], note: undefined });
  });
});

describe("the pre-commit framework", () => {
  const source = freshSource();
  const ids = ["pre-commit", "prepare-commit-msg", "commit-msg", "pre-push"].map((name) => `{id: dtask-lint-${name}}`);
  const ENTRIES = {
    "the lines that init prints": (printed) => printed.match(/^ {2}- repo: local\n.*?\n\n/ms)[0],
    ".pre-commit-hooks.yaml": () =>
      `  - repo: ${source.root}\n    rev: "${source.git("rev-parse", "HEAD")}"\n    hooks: [${ids.join(", ")}]\n`,
  };

  test.each(Object.keys(ENTRIES))("gates commits and pushes with %s, and clears", (entry) => {
    const env = { ...ONLINE, PRE_COMMIT_HOME: scratch() };
    const repo = project({ ".pre-commit-config.yaml": "repos:\n" });
    const { out } = setUp(repo);
    repo.write(".pre-commit-config.yaml", `repos:\n${ENTRIES[entry](out)}`).force("Set up dtask-lint", "--amend");
    succeed(repo.run("sh", ["-c", out.match(/pre-commit install .*/)[0]], { env }));
    succeed(repo.cli(["doctor"]));

    const commit = (...args) => repo.tryGit(["commit", "-a", ...args], { env: { ...env, ...EDITOR } });
    repo.write("work.txt", "").git("add", "-A");
    expectRefused(commit("-m", completed(1)), "message/status");
    succeed(commit("-m", checkpoint(1)));
    repo.edit(1, { status: "Done" });
    expect(succeed(commit()).out).toContain("Task#2 unblocked");
    expect(repo.git("log", "-1", "--format=%s")).toBe("[Task#1] Task 1 - completed");
    expect(repo.status()).toBe("");
    expect(repo.tasks("HEAD")[1].blocked_by).toEqual([]);
    expectPushGated(repo, env);
  });
});
