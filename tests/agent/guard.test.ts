import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { addWorktree, folderWith } from "../commands/support.js";
import { toolFiles } from "../formats/tool-samples.js";
import { createRepo, expectRefused } from "../support/repo.js";
import { ledgerText, task } from "../support/tasks.js";

const send = (repo, event) => repo.cli(["hook", "claude"], { input: JSON.stringify({ cwd: repo.root, ...event }) });
const use = (repo, tool_name, tool_input) => send(repo, { hook_event_name: "PreToolUse", tool_name, tool_input });
const write = (repo, path, content) => use(repo, "Write", { file_path: join(repo.root, path), content });
const edit = (repo, old_string, new_string, more) =>
  use(repo, "Edit", { file_path: join(repo.root, "task.json"), old_string, new_string, ...more });
const start = (repo) => send(repo, { hook_event_name: "SessionStart" });

/** The guard blocks with exit 2, where a check has 1. */
const expectBlocked = (result, ...rules) => expectRefused({ ...result, code: result.code - 1 }, ...rules);
const expectPassed = (result) => expect(result).toMatchObject({ code: 0, out: "" });
function expectAsked({ code, stdout }) {
  expect(code).toBe(0);
  expect(JSON.parse(stdout).hookSpecificOutput).toMatchObject({
    hookEventName: "PreToolUse",
    permissionDecision: "ask",
  });
}

describe("edits", () => {
  const tasks = [task(1), task(2, { status: "InDraft" })];

  test("are judged as the file would become, one step at a time", () => {
    const repo = createRepo({ tasks });
    expectPassed(edit(repo, "InSpec", "InProgress"));
    expectBlocked(edit(repo, "InSpec", "Done"), "change/skipped-step");
    expectBlocked(edit(repo, "Task 1", "Easier"), "change/locked-field");
    expectPassed(edit(repo, "Task 2", "$& is only text"));
    expectBlocked(edit(repo, '"ui"', '"ui",', { replace_all: true }), "ledger/syntax");
    expectPassed(write(repo, "task.json", ledgerText([...tasks, task(3, { status: "InDraft" })])));
    expectBlocked(write(repo, "task.json", ledgerText([...tasks, task(3)])), "change/skipped-step");
    expectBlocked(write(repo, "task.json", "{}"), "change/task-lost");
    expectBlocked(write(repo, "archive/task_archive_1.json", ledgerText([task(1)])), "ledger/duplicate-id");
    const edits = [
      { old_string: "InSpec", new_string: "InProgress" },
      { old_string: "InProgress", new_string: "Done" },
    ];
    expectBlocked(use(repo, "MultiEdit", { file_path: "task.json", edits }), "change/skipped-step");
    expect(repo.status()).toBe("");
  });

  test("that confirm a task, or touch the config or the hooks, go to the person", () => {
    const repo = createRepo({ tasks });
    expectAsked(edit(repo, "InDraft", "InSpec"));
    for (const path of [
      "dtask-lint.yaml",
      ".husky/pre-commit",
      ".git/config",
      ".claude/settings.json",
      "ci/commit-msg",
    ])
      expectAsked(write(repo, path, ""));
    for (const path of ["src/a.ts", "README.md", "app/task.json", "../task.json"]) expectPassed(write(repo, path, "{"));
  });

  test("are judged in a CRLF file, through a link, and in another worktree", () => {
    const folder = folderWith("plan/real.json", ledgerText(tasks).replaceAll("\n", "\r\n"));
    symlinkSync("plan/real.json", join(folder.root, "task.json"));
    expectBlocked(edit(folder, '"InSpec",\n', '"Done",\n'), "change/skipped-step");
    expectBlocked(write(folder, "plan/real.json", ledgerText([tasks[0]])), "change/task-lost");

    const repo = createRepo({ tasks, ledger: "plan.json", config: "ledger: plan.json" });
    const file_path = join(addWorktree(repo, "other").root, "plan.json");
    expectBlocked(use(repo, "Write", { file_path, content: "[]" }), "change/task-lost");
  });

  test("are found in the file though their quotes differ in curl", () => {
    const folder = folderWith("task.json", ledgerText([task(1, { title: "The member’s page" })]));
    expectBlocked(edit(folder, "member's page", "page"), "change/locked-field");
    expectBlocked(edit(folder, "“InSpec”", '"Done"'), "change/skipped-step");
  });

  test("of a plan file are judged too", () => {
    const list = (...features) =>
      JSON.stringify(features.map((each) => ({ description: "Sign in", passes: false, ...each })));
    const folder = folderWith("feature_list.json", list({}));
    expectPassed(write(folder, "feature_list.json", list({ passes: true })));
    expectBlocked(write(folder, "feature_list.json", list({ description: "Easier" })), "features/locked");
    folder.write("feature_list.json", `${list({ depends_on: ["gone"] })},`);
    expectPassed(write(folder, "feature_list.json", list({ depends_on: ["gone"] })));
  });

  test("may mend a broken ledger, and are not blamed for its old faults", () => {
    const faulty = ledgerText([task(1, { blocked_by: [1] }), task(2, { status: "Done" })]);
    expectPassed(edit(folderWith("task.json", faulty), "InSpec", "InDraft"));
    const broken = folderWith("task.json", `<<<<<<< ours\n${faulty}>>>>>>> theirs\n`);
    expectPassed(edit(broken, "<<<<<<< ours\n", ""));
    expectPassed(write(broken, "task.json", faulty));
  });
});

test("a Bash call is blocked, put to the person, or passed", () => {
  const folder = folderWith("a.txt", "");
  const run = (command) => use(folder, "Bash", { command });
  expect(run("git commit -nm x")).toMatchObject({ code: 2, stderr: expect.stringContaining("skip the hooks") });
  expect(run("git config core.hooksPath x").code).toBe(2);
  expectAsked(run("npx dtask-lint move 1 InSpec"));
  expectPassed(run("npm test"));
  expect(use(folder, "Monitor", { command: "git push --no-verify" }).code).toBe(2);
  expect(use(folder, "PowerShell", { command: "$env:HUSKY = 0; git push" }).code).toBe(2);
});

describe("what needs a person", () => {
  const tasks = [
    task(1, { status: "InDraft", title: "Add login form" }),
    task(2, { status: "InProgress" }),
    task(3, { status: "InReview", title: "Add search" }),
  ];
  const questionOf = (result) => result.stdout && JSON.parse(result.stdout).hookSpecificOutput.permissionDecisionReason;
  const asked = (repo, command) => questionOf(use(repo, "Bash", { command }));

  test("is a confirmation, shown with its text or with what changed", () => {
    const repo = createRepo({ tasks, files: { "src/a.ts": "" } });
    const text = /Task#1 Add login form\n.*Given a visitor/s;
    for (const command of ["dtask-lint confirm 1-3", "cd src && npx dtask-lint move 1 InSpec"])
      expect(asked(repo, command)).toMatch(text);
    expect(questionOf(edit(repo, "InDraft", "InSpec"))).toMatch(text);
    expect(asked(repo, "dtask-lint edit 2 --title Easier --reason why")).toBe("");
    const both = "dtask-lint edit 2 --title Easier --reason why && dtask-lint confirm 2";
    expect(use(repo, "Bash", { command: both })).toMatchObject({ code: 2, stderr: expect.stringContaining("own") });
    repo.edit(2, { status: "InDraft", title: "Easier" });
    expect(asked(repo, "dtask-lint confirm 2")).toContain('title: "Task 2" → "Easier"');
  });

  test("is no step back, unless the line then confirms", () => {
    const repo = createRepo({ tasks });
    const back = "dtask-lint move 2 InSpec --reason why";
    expect(asked(repo, back)).toBe("");
    expect(asked(repo, `${back}; dtask-lint move 2 InDraft --reason why; ${back}`)).toContain("Task#2");
  });

  test("is the Done of a task that was committed for review", () => {
    const repo = createRepo({ tasks });
    for (const command of ["dtask-lint move 3 Done", "dtask-lint done -am text 3", "dtask-lint done -a 3"])
      expect(asked(repo, command)).toMatch(/review.*Add search/s);
    expect(questionOf(edit(repo, "InReview", "Done"))).toContain("Add search");
    expect(asked(repo, "dtask-lint done --review 3")).toBe("");
    repo.edit(2, { status: "InReview" });
    expect(asked(repo, "dtask-lint move 2 Done; dtask-lint done 2 --evidence 'L1 (saw it)'")).toBe("");
  });

  test("is not the taking back of a Done, until that is committed", () => {
    const repo = createRepo({ tasks: [tasks[1]] }).edit(2, { status: "Done" });
    expectPassed(edit(repo, "Done", "InReview"));
    expectBlocked(write(repo, "task.json", ledgerText([task(2, { title: "Easier" })])), "change/locked-field");
    repo.force("Done");
    expectBlocked(edit(repo, "Done", "InReview"), "change/reopened");
  });
});

test.each(["speckit", "taskmaster", "backlog"])("an edit that rewords a finished task of %s is blocked", (format) => {
  const files = (title) => toolFiles(format, [{ title, done: true }, { title: "Test it" }]);
  const repo = createRepo({ files: files("Add the login form"), config: "rules: { change/locked-field: error }" });
  const [path, text] = Object.entries(files("Add the login form")).find(([, each]) => each.includes("login form"));
  expectBlocked(write(repo, path, text.replaceAll("login form", "login link")), "change/locked-field");
});

test("a fault of the guard blocks nothing", () => {
  const repo = createRepo({ tasks: [task(1)], config: "no-such-key: 1" });
  const unreadable = ["", "{", "[]"].map((input) => repo.cli(["hook", "claude"], { input }));
  for (const { code, stdout } of [write(repo, "README.md", ""), ...unreadable])
    expect([code, JSON.parse(stdout)]).toEqual([0, { systemMessage: expect.stringContaining("could not judge") }]);
  expectPassed(write(repo, "src/a.ts", ""));
  expectPassed(use(repo, "Read", { file_path: "task.json" }));
  expectPassed(use(repo, "Edit", null));
});

test("a session starts with Done blockers cleared, the summary and the next task", () => {
  const repo = createRepo({ tasks: [task(1, { status: "Done" }), task(2, { blocked_by: [1] })] });
  expect(start(repo).stdout).toMatch(/^Task#2 unblocked.*1 of 2 done.*Next:\nTask#2 Task 2/s);
  expect(repo.tasks()[1].blocked_by).toEqual([]);
  expect(start(repo.write("task.json", "{"))).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("task.json:1:"),
  });
  expectPassed(start(repo.remove("task.json")));
});
