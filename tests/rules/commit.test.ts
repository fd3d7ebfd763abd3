import { stringify as toToml } from "smol-toml";
import { describe, expect, test } from "vitest";
import { stringify as toYaml } from "yaml";
import { createRepo, expectRefused, rulesIn } from "../support/repo.js";
import { checkpoint, completed, ledgerText, task } from "../support/tasks.js";

const AHEAD = "[Task#2] Task 2 (超前 1/5, blocked_by Task#1)\n\nEvidence: L4 (looked)\nStatus: InReview(超前 1/5)";
const PARALLEL =
  "[Task#2] Task 2 - completed (parallel)\n\n## A\nFiles: a.ts\nEvidence: L3 (ran it)\n\n## B\nFiles: a.ts\n";

test.each([
  ["InReview", completed(2), ["message/status"]],
  ["InReview", completed(2, "Evidence: L4 (ran it)\nStatus: InReview"), []],
  ["InReview", completed(2, "Evidence: L5 (ran it)\nStatus: InReview"), ["message/evidence"]],
  ["InReview", completed(2, "Evidence: L4 (ran it)\nStatus: InReview\nAcceptance: [ ] GWT-1"), []],
  ["Done", completed(2, "Evidence: L3 (ran it)\nStatus: InReview"), ["message/status"]],
  ["Done", completed(2, "Evidence: L3 (ran it)\nStatus: nearly"), ["message/status"]],
  ["Done", checkpoint(2), ["message/status"]],
  ["Done", PARALLEL, ["message/evidence"]],
  ["Done", `${PARALLEL}Evidence: L4 (ran it)`, []],
  ["InReview", AHEAD, []],
  ["InReview", AHEAD.replace("Task#1", "Task#3"), ["message/status"]],
  ["InProgress", AHEAD, ["message/status"]],
  ["InReview", `${checkpoint(2)}\n\nStatus: InReview(超前 3/5)`, []],
  ["InProgress", `${checkpoint(2)}\n\nStatus: Done`, ["message/status"]],
  ["InDraft", checkpoint(2), ["message/status"]],
  ["Cancelled", "[Task#2] Task 2 - follow-up", ["message/status"]],
])("a task that goes to %s under %j: %j", (status, message, errors) => {
  const repo = createRepo({
    hooks: false,
    tasks: [task(1, { status: "Done" }), task(2, { status: "InProgress" }), task(3)],
  });
  repo.edit(2, { status }).write("a.ts", "a").force(message);
  expect(repo.check(["--last"]).errors).toEqual(errors);
});

describe("the task's earlier commits count", () => {
  const lines = (count) => "line\n".repeat(count);

  test("for Files:", () => {
    const repo = createRepo({ tasks: [task(1), task(2)] });
    repo.write("early.ts", "a").commit(checkpoint(1));
    repo.write("other.ts", "a").commit(checkpoint(2));
    repo.edit(1, { status: "Done" });
    expectRefused(repo.tryCommit(completed(1, "Files: other.ts\nEvidence: L3 (ran it)")), "message/files");
    expect(rulesIn(repo.commit(completed(1, "Files: early.ts, other.ts\nEvidence: L3 (ran it)")), "warning")).toEqual([
      "message/files",
    ]);
    expect(repo.check(["--last"])).toMatchObject({ errors: [], warnings: ["message/files"] });
  });

  test("for size, where lock and generated files do not", () => {
    const repo = createRepo({ tasks: [task(1)], files: { ".gitattributes": "*.gql linguist-generated\n" } });
    repo
      .write("a.ts", lines(1500))
      .write("yarn.lock", lines(3000))
      .write("api/x.gql", lines(3000))
      .commit(checkpoint(1));
    repo.edit(1, { status: "Done" }).write("b.ts", lines(501));
    expectRefused(repo.tryCommit(completed(1)), "commit/large");
    expectRefused(repo.tryCommit(completed(1, "Evidence: L3 (ran it)\nApproved-by: <their name>")), "commit/large");
    repo.write("b.ts", lines(500)).commit(completed(1));
    repo.write("b.ts", lines(501)).force(completed(1), "--amend");
    expect(repo.check(["--last"]).errors).toEqual(["commit/large"]);
  });
});

test("a reason may stand in the work log, but auto-clear's line is none", () => {
  const warningsWith = (line) => {
    const repo = createRepo({ hooks: false, tasks: [task(1)], files: { "recording/a.md": "Task#1 began\n" } });
    repo
      .edit(1, { status: "InDraft" })
      .write("recording/a.md", `Task#1 began\n${line}\n`)
      .force("[记录] Back to draft");
    return repo.check(["--last"]).warnings;
  };
  expect(warningsWith("Task#1: the customer changed her mind")).toEqual([]);
  expect(warningsWith("Task#1 阻塞解除：Task#2 已完成")).toEqual(["change/unrecorded"]);
});

describe("where the ledger is", () => {
  const tasks = [task(1, { status: "Done", description: "two\nlines" }), task(2)];

  test("moving and converting it loses no task", () => {
    const repo = createRepo({ tasks });
    repo.remove("task.json").write(".diwu/dtask.toml", toToml({ tasks })).commit("[Plan] Convert");
    repo
      .remove(".diwu")
      .write("plan.yaml", toYaml(tasks))
      .write("dtask-lint.yaml", "ledger: plan.yaml")
      .commit("[Plan] Convert again");
    repo
      .remove("plan.yaml")
      .write("docs/plan.json", ledgerText(tasks))
      .write("dtask-lint.yaml", "ledger: docs/plan.json")
      .commit("[Plan] Move");
    expect(repo.check(["--all"])).toMatchObject({ errors: [], warnings: ["change/config"], summary: { commits: 4 } });
    repo.write("dtask-lint.yaml", "ledger: typo.json").commit("[Plan] Point away");
    expect(repo.check(["--last"]).warnings).toEqual(["change/task-lost", "change/config"]);
    expect(repo.check(["--from", "HEAD~1"]).errors).toEqual(["change/task-lost"]);
  });

  test.each(['{"name": "build", "inputs": []}', '{"tasks": [{"id": 1, "title": "x", "status": "done"}]}'])(
    "another tool's %s is passed over",
    (text) => {
      const repo = createRepo({ files: { "task.json": text } });
      expect(repo.write("a.ts", "a").commit("any words").out).toContain("another tool's file");
      expect(repo.cli()).toMatchObject({ code: 2, stderr: expect.stringContaining("nothing to check") });
      repo.write(".claude/task.json", ledgerText(tasks)).commit("[Plan] Ours");
      expect(repo.check().findings).toEqual([]);
    },
  );

  test("archived tasks resolve, stay taken and stay locked, and a summary is enough", () => {
    const path = "archive/task_archive_2027-01.yaml";
    const summary = (title) => toYaml([{ id: 1, title, status: "Done" }]);
    const repo = createRepo({ tasks: [task(1, { status: "InReview" }), task(2, { blocked_by: [1] })] });
    repo.setTasks(repo.tasks().slice(1)).write(path, summary("Task 1")).commit(completed(1));
    expect(repo.tasks()).toEqual([task(2)]);
    expectRefused(repo.write(path, summary("Other")).tryCommit("[Plan] Rename"), "change/locked-field");
    expectRefused(
      repo
        .write(path, summary("Task 1"))
        .setTasks([task(1, { title: "New" }), task(2)])
        .tryCommit("[Plan] Add"),
      "ledger/duplicate-id",
    );
    expectRefused(
      repo
        .write(path, summary("Task 1") + toYaml([task(2)]))
        .setTasks([])
        .tryCommit("[Plan] Bury"),
      "change/task-lost",
    );
  });
});

describe("a file with a list's name", () => {
  test.each([
    ["deploy/task.yaml", "kind: Task\n---\nkind: Task\n"],
    ["src/task.json", '{"friendlyName": "Build"}'],
    ["prd.json", '{"product": "Shop"}'],
    ["feature_list.json", '{"features": [{"name": "dark mode", "status": "enabled"}]}'],
  ])("is work if it is another tool's: %s", (path, text) => {
    const repo = createRepo({ tasks: [task(1, { status: "InProgress" })] }).write(path, text);
    expectRefused(repo.tryCommit("[Plan] Tidy"), "message/header");
    expect(rulesIn(repo.edit(1, { status: "Done" }).commit(completed(1)), "warning")).toEqual([]);
  });

  test("is bookkeeping if it is a ledger that the config does not list, also when empty or deleted", () => {
    const repo = createRepo({ tasks: [task(1)] });
    expect(repo.write("web/task.json", '{"tasks": []}').tryCommit("[Plan] Add a ledger").code).toBe(0);
    expect(repo.write("web/task.json", repo.read("task.json")).tryCommit("[Plan] Fill it").code).toBe(0);
    expect(repo.remove("web").tryCommit("[Plan] Drop it").code).toBe(0);
  });
});
