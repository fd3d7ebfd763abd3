import { describe, expect, test } from "vitest";
import { checkMessage, checkRange } from "../../src/index.js";
import { createRepo, Repo, scratch } from "../support/repo.js";
import { completed, ledgerText, task } from "../support/tasks.js";

test("a fault shows its place, its line with a marker, its rule and what to do", () => {
  const folder = new Repo(scratch()).write(
    "task.json",
    `[${JSON.stringify({ 名: "字", status: "done", ...task(1, { status: "done" }) }).replace(',"id"', ',\n"id"')}]`,
  );
  expect(folder.cli(["task.json"])).toMatchObject({
    code: 1,
    stdout: [
      'task.json:1:20: error: Task#1: "status" is "done", not one of InDraft, InSpec, InProgress, InReview, Done, Cancelled [ledger/schema]',
      '    1 | [{"名":"字","status":"done",',
      "      |                      ^",
      '  Write "Done"; dtask-lint --fix does it.',
      "",
      "✖ dtask-lint: 1 error in task.json (1 task)",
      "",
    ].join("\n"),
  });
  expect(folder.cli([], { env: { FORCE_COLOR: "1" } }).stdout).toContain("\x1b[31merror");
});

test("success is one line, or none with --quiet; --strict fails on a warning", () => {
  const repo = createRepo({ tasks: [task(1)] });
  expect(repo.cli()).toMatchObject({
    code: 0,
    out: "✔ dtask-lint: no faults in 1 commit (on no remote), task.json (1 task)\n",
  });
  repo.setTasks([task(2), task(1)]);
  expect(repo.cli(["--quiet"])).toMatchObject({ code: 0, out: "" });
  expect(repo.cli(["--strict"]).code).toBe(1);
});

test("JSON holds the documented keys and no others, the same from the library", async () => {
  const repo = createRepo({ tasks: [task(1)] });
  const commit = repo.edit(1, { blocked_by: [1] }).force("[Plan] Link");
  const result = JSON.parse(repo.cli(["--cwd", ".", "--from", "HEAD~1", "--format", "json"]).stdout);
  const text = expect.any(String);
  expect(result).toStrictEqual({
    version: 1,
    findings: [
      {
        rule: "deps/cycle",
        severity: "error",
        message: text,
        fix: text,
        file: "task.json",
        line: 16,
        column: 9,
        task: 1,
        commit,
      },
    ],
    summary: { errors: 1, warnings: 0, commits: 1 },
  });
  expect(await checkRange({ cwd: repo.root, from: "HEAD~1" })).toStrictEqual(result);
  expect((await checkMessage(completed(1))).findings).toEqual([]);
  expect((await checkMessage(completed(1), { cwd: repo.root })).findings.map(({ rule }) => rule)).toContain(
    "message/status",
  );
  await expect(checkRange({ cwd: repo.root, from: "nowhere" })).rejects.toMatchObject({ name: "CannotCheck" });
});

test("a bare run judges the change since HEAD, --staged the index alone, --to another branch", () => {
  const repo = createRepo({ tasks: [task(1), task(2)] });
  repo.setTasks([task(1)]);
  expect(repo.check().errors).toEqual(["change/task-lost"]);
  expect(repo.check(["--staged"]).errors).toEqual([]);
  expect(repo.check(["task.json"]).errors).toEqual([]);
  repo.git("switch", "-qc", "side");
  repo.force("[Plan] Drop");
  repo.git("switch", "-q", "main");
  expect(repo.check(["--from", "main", "--to", "side"]).errors).toEqual(["change/task-lost"]);
});

test.each([
  [["--formt", "json"], "Did you mean --format?"],
  [["--format", "xml"], "Use one of: text, json"],
  [["--last", "--all"], "cannot be combined"],
  [["--dry-run"], "goes with --fix"],
  [["--from"], "argument missing"],
  [["--from", "--output=x"], "is not a commit"],
  [["explian"], 'Did you mean "explain"?'],
  [["gone.json"], "does not exist"],
  [["."], "is not a file"],
  [["--cwd", "gone"], "is not a folder"],
  [["--config", "gone.yaml"], "does not exist"],
  [["explain", "deps/cycel"], 'Did you mean "deps/cycle"?'],
  [["hook", "pre-comit"], "unknown hook"],
])("%j is exit 2 and says why", (args, words) => {
  expect(createRepo({ tasks: [task(1)], hooks: false }).cli(args)).toMatchObject({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining(words),
  });
});

test("with nothing to check it is exit 2, never a pass", () => {
  const repo = createRepo({ files: { "a.ts": "a" }, hooks: false });
  for (const args of [[], ["--all"], ["--staged"]])
    expect(repo.cli(args)).toMatchObject({ code: 2, stderr: expect.stringContaining("nothing to check") });
  expect(new Repo(scratch()).cli(["--last"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("not a git repository"),
  });
});

test("--help has examples, and explain a wrong and a right one", () => {
  const folder = new Repo(scratch());
  expect(folder.cli(["--help"])).toMatchObject({ code: 0, stdout: expect.stringContaining("Examples:") });
  expect(folder.cli(["explain", "deps/cycle"]).stdout).toMatch(/Why: .*Wrong:.*"blocked_by": \[2\].*Right:/s);
});

describe("the config", () => {
  test.each([
    ["untaged: allow", '1:1: unknown key "untaged"\n  Did you mean "untagged"?'],
    ["ignore:\n  author: []", '2:3: unknown key "author"\n  Did you mean "authors"?'],
    ["rules:\n  deps/cycel: off", '2:3: unknown rule "deps/cycel"\n  Did you mean "deps/cycle"?'],
    ["rules:\n  deps/cycle: warning", "must be one of error, warn, off"],
    ["autoClear: no", "must be true or false"],
    ["aheadLimit: -1", "must be a whole number"],
    ["workLog: ../../notes.md", "inside the repository"],
    ["ignore: {subjects: ['(']}", "not a regular expression"],
    ["- a", "must be a map"],
    ["a: [", "dtask-lint.yaml:1:"],
  ])("%j is exit 2", (config, words) => {
    const folder = new Repo(scratch()).setTasks([]).write("dtask-lint.yaml", config);
    expect(folder.cli()).toMatchObject({ code: 2, stderr: expect.stringContaining(words) });
  });

  test.each([
    ["# nothing\nrules:\n", [], ["task/file-overlap"]],
    ["preset: strict", ["task/file-overlap"], []],
    ["\ufeffpreset: strict\r\nrules:\r\n  task/file-overlap: off\r\n", [], []],
  ])("%j sets the levels", (config, errors, warnings) => {
    const tasks = [1, 2].map((id) => task(id, { status: "InProgress", files_modified: ["a.ts"] }));
    expect(new Repo(scratch()).setTasks(tasks).write("dtask-lint.yaml", config).check()).toMatchObject({
      errors,
      warnings,
    });
  });

  test("a broken one can be mended, and the staged one then rules", () => {
    const repo = createRepo({ tasks: [task(1)], config: "nonsense: 1" });
    expect(repo.write("a.ts", "a").tryCommit("tidy").stderr).toContain('unknown key "nonsense"');
    repo.write("dtask-lint.yaml", "untagged: allow").git("add", "-A");
    expect(repo.write("dtask-lint.yaml", "").tryGit(["commit", "-m", "tidy"])).toMatchObject({ code: 0 });
  });
});

describe("--fix", () => {
  const loose = [
    task("1", { status: "done", category: "UI" }),
    task(2, { steps: "Write it", blocked_by: undefined, blockedBy: ["1", 3] }),
    task(3),
  ];

  test("writes what was meant, clears Done blockers and logs them; --dry-run only says so", () => {
    const folder = new Repo(scratch()).setTasks(loose).write("dtask-lint.yaml", "workLog: log.md");
    const dry = folder.cli(["--fix", "--dry-run"]);
    expect(dry).toMatchObject({
      code: 1,
      stdout: expect.stringContaining("would fix: Task#2 unblocked: Task#1 is done"),
    });
    expect(folder.read("task.json")).toBe(ledgerText(loose));
    expect(folder.cli(["--fix"]).code).toBe(0);
    expect(folder.tasks()).toEqual([task(1, { status: "Done" }), task(2, { blocked_by: [3] }), task(3)]);
    expect(folder.read("log.md")).toBe("Task#2 阻塞解除：Task#1 已完成\n");
  });

  test("keeps a YAML file's comments and quotes", () => {
    const text = (id, status) =>
      `- id: ${id} # first\n  title: T\n  description: d\n  acceptance: [a]\n  steps: [s]\n  category: 'infra'\n  status: ${status} # now\n`;
    const folder = new Repo(scratch()).write("plan.yaml", text('"1"', "in_spec").replace("infra", "Infra"));
    expect(folder.cli(["--fix", "plan.yaml"]).code).toBe(0);
    expect(folder.read("plan.yaml")).toBe(text(1, "InSpec"));
  });
});
