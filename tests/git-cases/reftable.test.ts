import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { createRepo } from "../support/repo.js";
import { completed, task } from "../support/tasks.js";

const hasReftable = spawnSync("git", ["init", "-h"], { encoding: "utf8" }).stdout.includes("ref-format");

// There git keeps REVERT_HEAD and CHERRY_PICK_HEAD in its table, and not as files.
describe.skipIf(!hasReftable)("a repository with reftable", () => {
  const create = (tasks) => createRepo({ tasks, init: ["--ref-format=reftable"] });

  test("a revert that was stopped may reopen a task", () => {
    const repo = create([task(1, { status: "InReview" })]);
    repo.edit(1, { status: "Done" }).force(completed(1));
    repo.git("revert", "--no-commit", "HEAD");
    const { code, out } = repo.tryGit(["commit", "--no-edit"]);
    expect(code, out).toBe(0);
  });

  test("nothing is cleared in the middle of a cherry-pick", () => {
    const repo = create([task(1, { status: "InReview" }), task(2, { blocked_by: [1] })]);
    repo.git("switch", "-qc", "side");
    const picked = repo.edit(1, { status: "Done" }).write("a.ts", "side\n").force(completed(1));
    repo.git("switch", "-q", "main");
    repo.write("a.ts", "main\n").force("[Task#1] Task 1 - checkpoint");
    expect(repo.tryGit(["cherry-pick", picked]).out).toContain("CONFLICT");
    expect(repo.write("a.ts", "both\n").commit(completed(1)).out).toContain("deps/done");
    expect(repo.tasks("HEAD")[1].blocked_by).toEqual([1]);
  });
});
