import { describe, expect, test } from "vitest";
import { createRepo, expectRefused, Repo, rulesIn, scratch } from "../support/repo.js";
import { checkpoint, completed, ledgerText, task } from "../support/tasks.js";
import { finish, SOFT, underway, verdictOf, working } from "./support.js";

describe("several ledgers", () => {
  const [WEB, API] = ["apps/web/task.json", "apps/api/task.json"];
  function monorepo() {
    const files = { [WEB]: ledgerText(underway(2)), [API]: ledgerText([task(1, { status: "Done" })]) };
    return createRepo({ config: `ledger: [${WEB}, ${API}]`, files, ledger: WEB });
  }

  test("each is checked, at every gate", () => {
    const repo = monorepo().write(API, "{");
    expect(repo.check().findings).toMatchObject([{ rule: "ledger/syntax", file: API }]);
    expect(verdictOf(repo, "[Plan] Break").errors).toEqual(["ledger/syntax"]);
  });

  test("a header means the ledger that the commit changes, or whose folder holds its files", () => {
    const repo = monorepo();
    expect(verdictOf(repo.write("apps/web/a.ts", "a"), checkpoint(1)).findings).toEqual([]);
    expect(verdictOf(repo.write("apps/api/a.ts", "a"), checkpoint(1)).errors).toEqual(["message/status"]);
    expect(verdictOf(repo.edit(1, { status: "Done" }).write("shared.ts", "x"), completed(1)).findings).toEqual([]);
  });

  test("else a tag names the folder, as the refusal says", () => {
    const repo = monorepo().write("shared.ts", "x");
    const result = repo.tryCommit(checkpoint(1));
    expectRefused(result, "message/unknown-task");
    expect(result.out).toContain("[web] [Task#1]");
    expectRefused(repo.tryCommit(`[api] ${checkpoint(1)}`), "message/status");
    expect(verdictOf(repo, `[web] ${checkpoint(1)}`).findings).toEqual([]);
  });

  test("the refusal offers the ledger whose task has that title", () => {
    const repo = monorepo();
    repo.write(API, ledgerText([task(1, { status: "Done" }), task(2, { title: "Add orders" })])).commit("[Plan] Add");
    expect(repo.write("shared.ts", "x").tryCommit("[Task#2] Add orders - checkpoint").out).toContain("[api] [Task#2]");
  });

  test("one ledger's completion does not cover the same id in another", () => {
    const repo = monorepo();
    repo.write(API, ledgerText([task(1, { status: "Done" }), underway(2)[1]])).commit("[Plan] Add");
    repo.edit(2, { status: "Done" }).write(API, ledgerText([1, 2].map((id) => task(id, { status: "Done" }))));
    expect(rulesIn(repo.write("a.ts", "a").tryCommit(`[web] ${completed(2)}`))).toEqual(["message/unnamed-completion"]);
  });

  test("the size of another ledger's task does not count", () => {
    const repo = monorepo();
    repo.write("apps/api/big.ts", "x\n".repeat(1990)).commit("[Task#1] Task 1 - follow-up");
    repo.edit(1, { status: "Done" }).write("apps/web/a.ts", "x\n".repeat(100)).commit(completed(1));
  });

  test("a task may move from one to another, and stays locked", () => {
    const repo = monorepo();
    const [first, second] = repo.tasks();
    const moved = (fields) =>
      repo.setTasks([first]).write(API, ledgerText([task(1, { status: "Done" }), { ...second, ...fields }]));
    expectRefused(moved({ acceptance: SOFT }).tryCommit("[Plan] Move"), "change/locked-field");
    expect(verdictOf(moved({}), "[Plan] Move").findings).toEqual([]);
  });

  test.each([ledgerText([task(1)]), '{"tasks": [{"acceptance": '])(
    "one that is not listed is reported when it is committed",
    (text) => {
      const repo = working().write(WEB, text);
      const verdict = verdictOf(repo, "[Plan] Plan the web app");
      expect(verdict.findings).toMatchObject([{ rule: "ledger/shadowed", file: WEB }]);
      expect(repo.check([], { cwd: "apps/web" }).warnings).toContain("ledger/shadowed");
      repo.write("dtask-lint.yaml", /Write (.*) in dtask-lint.yaml/.exec(verdict.findings[0].fix)[1]);
      expect(repo.cli().stdout).toContain(`${WEB} (`);
    },
  );
});

describe("another program's task.json", () => {
  const THEIRS = '[{"id":"1","description":"Buy milk","status":"Done"}]';

  test("is neither judged nor fixed", () => {
    const repo = createRepo({ files: { "task.json": THEIRS } });
    for (const args of [["--fix"], ["--fix", "task.json"], ["task.json"]]) expect(repo.cli(args).code).toBe(2);
    expect(repo.read("task.json")).toBe(THEIRS);
    repo.write("a.py", "x").commit("any message");
  });

  test.each(["", "[]", '[{"id":"1","descr'])("may be %j for a while, and be mended", (text) => {
    const repo = createRepo({ files: { "task.json": THEIRS } });
    for (const each of [text, THEIRS])
      expect(repo.write("task.json", each).write("a.py", each).commit("any message").out).not.toMatch(/warning/);
  });

  test("our own ledger is still ours when it is emptied", () => {
    expect(verdictOf(working().write("task.json", ""), "[Plan] Oops").errors).toEqual(["ledger/syntax"]);
  });

  test("a file in no format of ours is said to be so", () => {
    const { code, stderr } = new Repo(scratch()).write("notes.md", "```js\nx\n```\n").cli(["notes.md"]);
    expect([code, stderr]).toEqual([2, expect.stringContaining("notes.md is in no format that dtask-lint reads")]);
  });
});

test("a YAML title that a # cuts short is reported, and a comment is not", () => {
  const yaml = (title) =>
    `tasks:\n  - {${Object.entries(task(1))
      .filter(([key]) => key !== "title")
      .map(([key, value]) => `${key}: ${JSON.stringify(value)}`)},\n     title: ${title}\n    }\n`;
  const findings = (title) => new Repo(scratch()).write("task.yaml", yaml(title)).check().findings;
  expect(findings("Fix issue #12 in login")).toMatchObject([
    { rule: "ledger/syntax", message: expect.stringContaining('only "Fix issue"') },
  ]);
  expect(findings("Fix the login # for now")).toEqual([]);
});

test("what a sparse checkout leaves off the disk is not lost", () => {
  const repo = working({ tasks: [...underway(1), task(2, { blocked_by: [1] })], files: { "src/a.ts": "a" } });
  finish(repo);
  expect(repo.cli(["archive"]).code).toBe(0);
  repo.commit("[Plan] Archive");
  repo.git("sparse-checkout", "set", "src");
  expect(repo.has("archive")).toBe(false);
  expect(repo.check()).toMatchObject({ code: 0, findings: [] });
  expect(JSON.parse(repo.cli(["status", "--format", "json"]).stdout).done).toBe(1);
});
