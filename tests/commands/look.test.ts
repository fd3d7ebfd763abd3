import { describe, expect, test } from "vitest";
import { widthOf } from "../../src/base/width.js";
import { createRepo } from "../support/repo.js";
import { ledgerText, task } from "../support/tasks.js";
import { addArgs, answer, folderWith } from "./support.js";

const ledger = (...tasks) => folderWith("task.json", ledgerText(tasks));
const at = (status, id, ...blockers) => task(id, { status, blocked_by: blockers });
const ids = (tasks) => tasks.map(({ id }) => id);

describe("next", () => {
  test.each([
    ["a task in progress", [at("InSpec", 1), at("InProgress", 2)], 2, "in-progress"],
    ["the lowest free one", [at("InDraft", 1), at("InSpec", 2, 4), at("InSpec", 4), at("InSpec", 3)], 3, "ready"],
    ["one whose blocker is Done and not yet cleared", [at("Done", 1), at("InSpec", 2, 1)], 2, "ready"],
    ["a free one before work ahead", [at("InReview", 1), at("InSpec", 2, 1), at("InSpec", 3)], 3, "ready"],
    ["work ahead", [at("InReview", 1), at("InSpec", 2, 1)], 2, "ahead"],
    ["the blocker that fell back", [at("InProgress", 1, 2), at("InProgress", 2)], 2, "in-progress"],
    ["nothing while a person is needed", [at("InDraft", 1), at("InSpec", 2, 1)], undefined, "waiting"],
    ["nothing in a cycle", [at("InSpec", 1, 2), at("InSpec", 2, 1)], undefined, "waiting"],
    ["nothing when all is closed", [at("Done", 1)], undefined, "finished"],
    ["nothing in an empty ledger", [], undefined, "finished"],
  ])("picks %s", (_, tasks, id, why) => {
    expect(answer(ledger(...tasks), ["next"])).toMatchObject({ task: id ? { id } : null, why });
  });

  test("stops at the ahead limit, and says what everything waits on", () => {
    const folder = ledger(at("InReview", 1), at("InReview", 2, 1), at("InSpec", 3, 1));
    expect(answer(folder, ["next"]).task.id).toBe(3);
    folder.write("other.yaml", "aheadLimit: 1");
    const { stdout } = folder.cli(["next", "--config", "other.yaml"]);
    expect(stdout).toContain("A person has to review Task#1, Task#2");
    expect(stdout).toContain("(1/1)");
  });

  test("numbers the steps, unless their author did", () => {
    const printed = (...steps) => ledger(task(1, { steps })).cli(["next"]).stdout;
    expect(printed("Read", "2 tests")).toContain("Steps\n  1. Read\n  2. 2 tests\n");
    expect(printed("1. Read", "2、Write")).toContain("Steps\n  1. Read\n  2、Write\n");
  });

  test("advises checkpoints above five steps", () => {
    const advises = (count) => answer(ledger(task(1, { steps: Array(count).fill("Do") })), ["next"]).checkpoints;
    expect([advises(5), advises(6)]).toEqual([false, true]);
  });

  test("--parallel leaves out blocked tasks and shared files, and --start takes them", () => {
    const on = (id, path, fields) => task(id, { files_modified: [path], ...fields });
    const folder = ledger(
      on(1, "src/api", { status: "InProgress" }),
      on(2, "src/api/user.ts"),
      on(3, "src/ui/*.ts"),
      on(4, "src/ui/form.ts"),
      on(5, "docs", { blocked_by: [1] }),
      on(6, "README.md"),
    );
    expect(ids(answer(folder, ["next", "--parallel"]).tasks)).toEqual([3, 6]);
    answer(folder, ["next", "--parallel", "--start"]);
    expect(ids(answer(folder, ["status"]).inProgress)).toEqual([1, 3, 6]);
  });
});

test("status counts archived tasks, and says who waits for what", () => {
  const folder = ledger(
    at("InReview", 3),
    at("InProgress", 4, 3),
    at("InSpec", 5, 4),
    at("InDraft", 6),
    at("InSpec", 7),
  );
  folder.write("archive/task_archive_2026-01.json", ledgerText([at("Done", 1), at("Cancelled", 2)]));
  expect(answer(folder, ["status"])).toMatchObject({
    total: 6,
    done: 1,
    errors: 0,
    ahead: { count: 1, limit: 5 },
    ready: [{ id: 7 }],
    blocked: [{ id: 5, blocked_by: [4] }],
    toReview: [{ id: 3 }],
    toConfirm: [{ id: 6 }],
  });
  expect(ledger(at("InSpec", 1, 9)).cli(["status"]).stdout).toContain("The ledger has 1 error");
});

test("graph finds the longest chain, also beside a cycle", () => {
  const folder = ledger(task(1), at("InSpec", 2, 1), at("InSpec", 3, 1, 2), at("InSpec", 4, 5), at("InSpec", 5, 4));
  expect(answer(folder, ["graph"])).toMatchObject({ longestChain: [1, 2, 3], cycles: [[4, 5, 4]] });
  expect(folder.cli(["graph"]).stdout).toMatch(/^\* +└─ #3 Task 3 +InSpec +also #1$/m);
  expect(folder.cli(["graph", "--format", "dot"]).stdout).toContain("t1 -> t3;\n  t2 -> t3 [penwidth=3];");
});

test("500 tasks with wide and hostile titles stay aligned within 80 columns", () => {
  const titles = ["实现用户登录与会话保持".repeat(5), "a\x1b[31m\nb".repeat(20), "Short"];
  const chained = (id) => task(id, { title: titles[id % 3], blocked_by: id > 30 ? [id - 1, id - 2, id - 3] : [] });
  const folder = ledger(...Array.from({ length: 500 }, (_, index) => chained(index + 1)));
  for (const args of [["status"], ["graph"], ["next", "--parallel"]]) {
    const { stdout } = folder.cli(args);
    expect(stdout).not.toContain("\x1b");
    expect(Math.max(...stdout.split("\n").map(widthOf))).toBeLessThanOrEqual(80);
  }
  const rows = folder.cli(["graph"]).stdout.match(/^.*#\d+ .*(?=InSpec)/gm);
  expect(new Set(rows.map(widthOf)).size).toBe(1);
  expect(folder.cli(["status"]).stdout.split("\n").length).toBeLessThan(40);
});

describe.each([["status"], ["next"], ["graph"], ["archive"], ["move", "1", "InProgress"], addArgs("New")])(
  "%s",
  (...args) => {
    test("has help, and works from a subfolder and with --cwd", () => {
      const repo = createRepo({ tasks: [task(1)], files: { "src/a.ts": "" }, hooks: false });
      expect(repo.cli([args[0], "--help"]).stdout).toMatch(/Examples?:\n {2}dtask-lint /);
      expect(answer(repo, args, { cwd: "src" }).version).toBe(1);
      repo.git("checkout", ".");
      expect(answer(repo, ["--cwd", repo.root, ...args], { cwd: ".." }).version).toBe(1);
    });

    test("says what is wrong with a missing or broken ledger", () => {
      expect(folderWith("a.txt", "").cli(args)).toMatchObject({ code: 2, stderr: expect.stringContaining("init") });
      const broken = folderWith("task.json", '{"tasks": [1,]}').cli(args);
      expect(broken).toMatchObject({ code: 2, stderr: expect.stringContaining("task.json:1:13") });
    });
  },
);
