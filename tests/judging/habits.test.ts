import { writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { createRepo, expectRefused, rulesIn } from "../support/repo.js";
import { checkpoint, completed, ledgerText, task } from "../support/tasks.js";
import { finishing, stored, underway, verdictOf, working } from "./support.js";

describe("chores", () => {
  test("pass under any header, as does an empty commit", () => {
    const repo = working();
    const paths =
      "README.md web/README.zh-CN.md docs/a/b.png CHANGELOG.md .changeset/x.md LICENSE web/package.json bun.lock .github/workflows/ci.yml .gitignore .husky/pre-push AGENTS.md";
    for (const path of paths.split(" ")) repo.write(path, "x");
    repo.write("task.json", JSON.stringify({ tasks: repo.tasks() }));
    expect(verdictOf(repo, "typo").findings).toEqual([]);
    expect(verdictOf(repo, "run CI again", "--allow-empty").findings).toEqual([]);
  });

  test.each([
    ["code", (repo) => repo.write("src/README_parser.ts", "x")],
    ["a docs folder in the code", (repo) => repo.write("src/docs/page.ts", "x")],
    ["a task", (repo) => repo.edit(1, { status: "InReview" })],
  ])("a commit that also changes %s is none", (_, more) => {
    expect(verdictOf(more(working().write("README.md", "x")), "typo").errors).toEqual(["message/header"]);
  });

  test("the config's list replaces the default, and a chore's claim is still checked", () => {
    const repo = working({ config: "chores: [assets]" });
    repo.write("assets/logo.svg", "x").commit("New logo");
    expectRefused(repo.write("assets/logo.svg", "y").tryCommit(completed(1)), "message/status");
    expectRefused(repo.write("README.md", "x").tryCommit("typo"), "message/header");
  });

  test.each(["pre-commit-ci[bot]", "autofix-ci[bot]"])("%s needs no task", (name) => {
    expect(
      verdictOf(working().write("a.ts", "a"), "auto fixes", "--author", `${name} <bot@example.com>`).findings,
    ).toEqual([]);
  });

  test("a commit written before the set-up commit keeps its header after a rebase", () => {
    const repo = createRepo({ tasks: underway(1), hooks: false });
    repo.git("switch", "-q", "-c", "side");
    repo.write("a.ts", "a").commit("old work", "--date", "2020-01-01T00:00:00");
    repo.git("switch", "-q", "main");
    repo.write("dtask-lint.yaml", "").commit("Set up dtask-lint");
    repo.git("rebase", "main", "side");
    const late = repo.write("b.ts", "b").force("new work");
    expect(repo.check(["--from", "main"]).findings).toMatchObject([{ rule: "message/header", commit: late }]);
  });
});

describe("trailers", () => {
  const free = (tasks) => working({ config: "untagged: allow", ...(tasks && { tasks }) });

  test("the hook adds one for each task that became Done, above the shared evidence", () => {
    const repo = finishing(finishing(free()), 2);
    expectRefused(repo.tryCommit("feat(login): add the form"), "message/evidence", "message/evidence");
    const verdict = verdictOf(
      repo,
      "feat(login): add the form\n\nWhy.\n\nEvidence: L3 (npm test)\nCo-Authored-By: A <a@example.com>",
    );
    expect(verdict.findings).toEqual([]);
    expect(stored(repo)).toBe(
      "feat(login): add the form\n\nWhy.\n\nTask: 1 completed\nTask: 2 completed\nEvidence: L3 (npm test)\nCo-Authored-By: A <a@example.com>",
    );
  });

  test("without the hook, a missing one is an error", () => {
    const repo = finishing(free());
    repo.force("feat: add the form\n\nEvidence: L3 (npm test)");
    expect(repo.check(["--last"]).errors).toEqual(["message/unnamed-completion"]);
  });

  test.each([
    ["Task: 1 checkpoint", []],
    ["Task: #1, #2 checkpoint", []],
    ["Task: PROJ-123", []],
    ["Task: 1 completed\nEvidence: L3 (npm test)", ["message/status"]],
    ["Task: 1 follow-up", ["message/status"]],
    ["Task: 9 checkpoint", ["message/unknown-task"]],
  ])("%j is checked against the ledger", (body, errors) => {
    expect(verdictOf(free().write("a.ts", "a"), `feat: work\n\n${body}`).errors).toEqual(errors);
  });

  test("the commits that they name are the task's, and may be squashed", () => {
    const repo = free();
    repo.git("switch", "-q", "-c", "side");
    repo.write("a.ts", "line\n".repeat(2500)).commit("feat: most of it\n\nTask: 1 checkpoint");
    const last = "feat: the rest\n\nEvidence: L3 (npm test)";
    expectRefused(repo.edit(1, { status: "Done" }).tryCommit(last), "commit/large");
    repo.commit(`${last}\nApproved-by: the team lead`);
    repo.git("switch", "-q", "main");
    repo.git("merge", "--squash", "side");
    repo.git("commit", "--no-edit");
    expect(repo.check(["--last"]).findings).toEqual([]);
  });

  test("under untagged: reject they lift no header, and finish no second task", () => {
    const repo = finishing(working());
    expect(rulesIn(repo.tryCommit("feat: form\n\nTask: 1 completed\nEvidence: L3 (npm test)"))).toContain(
      "message/header",
    );
    expectRefused(finishing(repo, 2).tryCommit(`${completed(1)}\nTask: 2 completed`), "message/unnamed-completion");
  });

  test("a task header behind a prefix is a claim, and its added lines are short enough for commitlint", () => {
    const repo = free().write("a.ts", "a");
    expectRefused(repo.tryCommit(`feat(login)!: ${completed(1)}`), "message/status");
    for (let at = 0; at < 12; at++) repo.write(`src/some/folder/file-number-${at}.ts`, "x");
    expect(verdictOf(finishing(repo), `feat: ${completed(1)}`).findings).toEqual([]);
    expect(stored(repo)).toContain("file-number-11.ts");
    expect(
      Math.max(
        ...stored(repo)
          .split("\n")
          .map(({ length }) => length),
      ),
    ).toBeLessThanOrEqual(100);
  });
});

describe("a closeout of diwu-flow", () => {
  const HEADER = "[功能] Session 2027-01-02-110000 — closeout";
  const closeout = (mark) =>
    finishing(working({ ledger: ".diwu/dtask.json", config: "ignore: {subjects: ['— closeout$']}" })).write(
      ".diwu/recording/session-2027-01-02-110000.md",
      `## Session\n\n### Task#1: Task 1 → Done\n\n**验收验证**:\n- [x] 页面加载\n- [${mark}] 出错提示\n\n**提交**: 无\n`,
    );

  test("passes on its log section, with and without the hook", () => {
    expect(verdictOf(closeout("x"), HEADER).findings).toEqual([]);
    const repo = closeout("x");
    repo.force(HEADER);
    expect(repo.check(["--last"]).findings).toEqual([]);
  });

  test("but not with a line unticked", () => {
    expectRefused(closeout(" ").tryCommit(HEADER), "message/evidence");
  });
});

describe("Chinese input", () => {
  test("假如, - 完成, 证据： and [任务#7] read as the English does", () => {
    const seven = task(7, {
      title: "登录表单",
      status: "InProgress",
      acceptance: ["假如用户已注册，当她登录，则看到订单"],
    });
    const repo = createRepo({ files: { "README.md": "" } }).write("task.json", ledgerText([seven]));
    repo.commit("[Plan] 开始");
    const message = "[任务#7] 登录表单 - 完成\n\n证据：L3（单元测试通过）";
    expectRefused(repo.write("a.ts", "a").tryCommit(message), "message/status");
    expect(verdictOf(finishing(repo, 7), message).findings).toEqual([]);
  });

  test("a message in the repository's i18n.commitEncoding is read, completed and kept", () => {
    const repo = working({ tasks: [task(1, { title: "登录", status: "InProgress" })] });
    repo.git("config", "i18n.commitEncoding", "GBK");
    const gbk = Buffer.concat([
      Buffer.from("[Task#1] "),
      Buffer.from("b5c7c2bc", "hex"),
      Buffer.from(" - checkpoint\n"),
    ]);
    writeFileSync(`${repo.root}/.git/message`, gbk);
    repo.write("登录.ts", "a").git("add", "-A");
    repo.git("commit", "-F", ".git/message");
    expect(repo.git("log", "-1", "--encoding=UTF-8", "--format=%s")).toBe(checkpoint(1).replace("Task 1", "登录"));
    expect(repo.check(["--last"]).findings).toEqual([]);
  });
});

describe("a header with a ticket or a tag", () => {
  test("that starts with #12 is a header, for a chore and for a claim", () => {
    const repo = working();
    expect(verdictOf(repo.write("README.md", "typo"), "#12 Fix a typo").errors).toEqual([]);
    expect(verdictOf(finishing(repo), `#12 ${completed(1)}`).errors).toEqual([]);
    expect(verdictOf(repo.write("2.ts", "code"), `#12 ${completed(2)}`).errors).toEqual(["message/status"]);
  });

  test("that starts with #12 ties its lines to the task", () => {
    const repo = working({ config: "largeChange: {lines: 2}" });
    repo.write("a.ts", "1\n2\n3\n").commit("#12 [Task#1] Task 1 - checkpoint");
    expect(verdictOf(finishing(repo), completed(1)).errors).toEqual(["commit/large"]);
  });

  test.each([["--edit"], ["--cleanup=strip"]])("that starts with #12 is none where git strips it: %s", (flag) => {
    const repo = working();
    finishing(repo).commit(`#12 is the ticket\n${completed(1)}`, flag);
    expect(stored(repo)).toMatch(/^\[Task#1\]/);
  });

  test.each(["[skip ci]", "(PROJ-12)", "[PROJ-12] [skip ci] (#7)"])("that ends in %s is a claim", (tag) => {
    const repo = working({ config: "untagged: allow" });
    const message = (id) => completed(id).replace("completed", `completed ${tag}`);
    expect(verdictOf(finishing(repo), message(1)).findings).toEqual([]);
    expect(verdictOf(repo.write("2.ts", "code"), `feat: ${message(2)}`).errors).toEqual(["message/status"]);
  });
});
