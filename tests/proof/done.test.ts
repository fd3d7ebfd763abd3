import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { CLI } from "../support/hooks.js";
import { createRepo, Repo, scratch } from "../support/repo.js";
import { task } from "../support/tasks.js";
import { COUNTED, expectEnded, FINISH, finish, lastMessage, pidIn, project, runsIn, start } from "./support.js";

function done(repo, ...args) {
  const result = repo.cli(["done", ...args]);
  expect(result.code, result.out).toBe(0);
  expect(repo.check(["--last"]).errors).toEqual([]);
  return result.out;
}

const committedFiles = (repo) => repo.git("show", "--name-only", "--format=").split("\n");
const stateOf = (repo) => [
  repo.git("rev-parse", "HEAD"),
  repo.read(repo.ledger),
  repo.git("ls-files", "--stage"),
  repo.status(),
];
const waiting = [task(2, { blocked_by: [1] })];

function expectNothingChanged(repo, args, text) {
  const before = stateOf(repo);
  expect(repo.cli(["done", ...args])).toMatchObject({ code: 1, out: expect.stringContaining(text) });
  expect(stateOf(repo)).toEqual(before);
}

test("commits what is staged and the task's files, runs the check once, and names the rest", () => {
  const repo = project({ verify: COUNTED, fields: { status: "InSpec", files_modified: ["sum.*"] }, others: waiting });
  repo.write("sum.js", "right").write("README.md", "").write("notes.txt", "").git("add", "README.md");
  expect(done(repo, "1", "-m", "Co-Authored-By: A <a@example.com>", "-m", "#1 of many.")).toContain(
    "Left out: changes to notes.txt",
  );
  expect(lastMessage(repo)).toBe(`${FINISH}

#1 of many.

Category: ui
Files: README.md, sum.js
Evidence: L3 (dtask-lint ran \`${COUNTED}\`: passed)
Acceptance: [x] GWT-1 PASS
Status: Done
Co-Authored-By: A <a@example.com>`);
  expect([runsIn(repo), repo.status(), repo.tasks("HEAD")[1].blocked_by]).toEqual([1, "?? notes.txt", []]);
  expectNothingChanged(repo, ["1"], "follow-up");
});

test("takes this task's change alone when another is Done on disk", () => {
  const others = [task(2, { status: "InReview" }), task(3, { blocked_by: [1, 2] })];
  const repo = project({
    verify: COUNTED,
    fields: { status: "InReview" },
    others,
    config: "workLog: recording.md",
    files: { "recording.md": "# Log\n" },
  });
  for (const id of ["1", "2"]) expect(repo.cli(["move", id, "Done"]).code).toBe(0);
  repo.write("sum.js", "right").git("add", "task.json");
  done(repo, "1", "--all");
  expect(repo.tasks("HEAD").map(({ status, blocked_by }) => [status, blocked_by])).toEqual([
    ["Done", []],
    ["InReview", []],
    ["InSpec", [2]],
  ]);
  expect(repo.tasks()[1].status).toBe("Done");
  done(repo.write("b.js", ""), "2", "--all");
  expect(repo.status()).toBe("");
  expect(repo.read("recording.md").match(/^Task#3/gm)).toHaveLength(2);
});

test("a red check, missing evidence, unstaged work and a draft change nothing", () => {
  const others = [task(2, { verify: "manual" }), task(3, { status: "InDraft" })];
  const repo = project({ verify: COUNTED, others }).write("sum.js", "wrong");
  expectNothingChanged(repo, ["1"], "dtask-lint done 1 --all");
  expectNothingChanged(repo, ["1", "--all"], "[proof/failed]");
  expectNothingChanged(repo, ["3"], "dtask-lint confirm 3");
  expectNothingChanged(repo.write("sum.js", "right"), ["2", "--all"], "dtask-lint done 2 --evidence");
  done(repo, "2", "--all", "--evidence", "L1 (saw it)");
  expect(lastMessage(repo)).toContain("[x] GWT-1 stated");
});

test("another hook's refusal, after auto-clear, changes nothing", () => {
  const repo = project({ verify: "true", fields: { reason: "The API was late" }, others: waiting }).write("sum.js", "");
  repo.write(".git/hooks/pre-commit", `${repo.read(".git/hooks/pre-commit")}\necho lint failed; exit 1`);
  expectNothingChanged(repo, ["1", "--all"], "lint failed");
});

test.each([
  ["the check", "verify"],
  ["a hook", "hook"],
])("Ctrl-C during %s changes nothing", async (_, where) => {
  const hang = "echo $$ >.git/pid; exec sleep 300";
  const repo = project({ verify: where === "verify" ? hang : "true", others: waiting }).write("sum.js", "");
  if (where === "hook") repo.write(".git/hooks/commit-msg", hang);
  const before = stateOf(repo);
  const running = start(repo, process.execPath, [CLI, "done", "1", "--all"]);
  const pid = await pidIn(repo.root, ".git/pid");
  running.signal("SIGINT");
  expect((await running.ended).signal).toBe("SIGINT");
  await expectEnded(pid);
  expect(stateOf(repo)).toEqual(before);
});

test("a large change stops at InReview until it is approved", () => {
  const repo = project({ verify: COUNTED, config: "largeChange: {lines: 1}", others: waiting });
  expect(done(finish(repo, "right\n\n"), "1", "--all")).toContain("stops at InReview: Task#1 changes 2 lines");
  expect([repo.tasks()[0].status, repo.tasks()[1].blocked_by, repo.status()]).toEqual(["InReview", [1], ""]);
  expectNothingChanged(repo, ["1"], 'done 1 -m "Approved-by:');
  done(repo, "1", "-m", "Approved-by: Reviewer");
  expect([repo.tasks("HEAD")[0].status, runsIn(repo)]).toEqual(["Done", 1]);
});

test("--review commits for review, with weaker evidence", () => {
  const repo = project().write("sum.js", "");
  done(repo, "1", "--all", "--review", "--evidence", "L4 (it compiles)");
  expect(repo.tasks("HEAD")[0].status).toBe("InReview");
});

test("without hooks the message is whole; beside commitlint it has a type", () => {
  const repo = project({
    verify: "true",
    config: "untagged: commitlint",
    fields: { category: "bugfix" },
    hooks: false,
  });
  const { commit, files } = JSON.parse(repo.write("sum.js", "").cli(["done", "1", "-a", "--format", "json"]).stdout);
  expect([commit, files]).toEqual([repo.git("rev-parse", "HEAD"), ["sum.js", "task.json"]]);
  expect(lastMessage(repo)).toMatch(/^fix: \[Task#1\] Task 1 - completed\n/);
  expect(repo.check(["--last"]).findings).toEqual([]);
});

test("finishes a task that no commit has yet, and one of an untracked ledger", () => {
  const repo = project({ verify: "true" });
  done(repo.setTasks([...repo.tasks(), task(2), task(3, { status: "InDraft" })]).write("sum.js", ""), "2", "--all");
  expect(repo.tasks("HEAD").map(({ status }) => status)).toEqual(["InProgress", "Done"]);

  const untracked = project({ verify: COUNTED, files: { ".gitignore": "task.json" } }).write("sum.js", "wrong");
  expectNothingChanged(untracked, ["1", "--all"], "[proof/failed]");
  done(untracked.write("sum.js", "right"), "1", "--all");
  expect([committedFiles(untracked), untracked.tasks()[0].status]).toEqual([["sum.js"], "Done"]);
});

test.each([
  ["web/task.yaml", "tasks: []\r\n"],
  ["web/.diwu/dtask.toml", "tasks = []\n"],
])("finishes a task of %s, from its folder in a linked worktree, beside another ledger", (ledger, empty) => {
  const main = project({ config: `ledger: [task.json, ${ledger}]`, files: { [ledger]: empty } });
  const repo = new Repo(join(scratch(), "linked"));
  main.git("worktree", "add", "-q", repo.root);
  const cli = (...args) => repo.cli(args, { cwd: "web" });
  const fields = "--title T --description D --category infra --acceptance A --step S".split(" ");
  cli("add", ...fields, "--file", "web/sum.js");
  cli("confirm", "1");
  repo.commit("[Plan] Add a task");
  cli("edit", "1", "--verify", "grep -q right sum.js");
  repo.write("web/sum.js", "right");
  expect(cli("done", "1")).toMatchObject({
    code: 0,
    out: expect.stringContaining("`grep -q right sum.js` in web passed"),
  });
  expect([repo.status(), committedFiles(repo).sort()]).toEqual(["", [ledger, "web/sum.js"].sort()]);
  expect(repo.check(["verify", "--from", "HEAD~"]).findings).toEqual([]);
});

test("the Stop hook holds the agent once, while a task is Done on disk alone", () => {
  const repo = project({ verify: COUNTED });
  const stop = (stop_hook_active = false) =>
    repo.cli(["hook", "claude"], {
      input: JSON.stringify({ hook_event_name: "Stop", cwd: repo.root, stop_hook_active }),
    });
  expect(stop()).toMatchObject({ code: 0, out: "" });
  finish(repo);
  expect(JSON.parse(stop().stdout)).toEqual({
    decision: "block",
    reason: expect.stringContaining("dtask-lint done 1"),
  });
  expect([stop(true).out, runsIn(repo)]).toEqual(["", 0]);
  done(repo, "1", "--all");
  expect(stop().out).toBe("");
});

test("names the way out of a squash merge that was given up", () => {
  const repo = project({ verify: COUNTED });
  repo.git("switch", "-qc", "side");
  repo.write("README.md", "").commit("Add a README");
  repo.git("switch", "-q", "main");
  repo.git("merge", "--squash", "side");
  repo.git("restore", "--staged", "--worktree", ".");
  expectNothingChanged(repo.write("sum.js", "right"), ["1", "--all"], "git reset");
  repo.git("reset");
  done(repo, "1", "--all");
});

describe("takes the task as it is written on disk", () => {
  const withOwnKeys = (fields) => ({ meta: { pr: [{ number: 3 }] }, result: null, ...fields });

  test("with keys of the team's own, of any type and in any place", () => {
    const repo = project({ verify: COUNTED, others: waiting });
    const [first, second] = repo.tasks();
    done(repo.setTasks([withOwnKeys(first), second]).write("sum.js", "right"), "1", "--all");
    expect(repo.tasks("HEAD")[0]).toEqual(withOwnKeys({ ...first, status: "Done" }));
    expect(repo.status()).toBe("");
  });

  test("when no commit has it yet", () => {
    const repo = project({ verify: COUNTED });
    repo.setTasks([...repo.tasks(), withOwnKeys(task(2))]);
    done(repo.write("sum.js", "right"), "2", "--all");
    expect([repo.tasks("HEAD")[1], repo.status()]).toEqual([withOwnKeys(task(2, { status: "Done" })), ""]);
  });

  test.each([
    ["task.yaml", "tasks: []\n", /^( +)blocked_by.*\n/m, "$&$1# Asked for by support\n$1meta:\n$1  pr: 3\n"],
    [".diwu/dtask.toml", "tasks = []\n", /^blocked_by.*\n/m, "$&# Asked for by support\nmeta = { pr = 3 }\n"],
  ])("with its comments, in %s", (ledger, empty, line, more) => {
    const repo = createRepo({ config: `verify: ${COUNTED}\nledger: ${ledger}`, files: { [ledger]: empty } });
    const options = ["--description", "Why", "--category", "infra", "--acceptance", "It works", "--step", "Do it"];
    for (const title of ["One", "Two"]) repo.cli(["add", "--title", title, ...options]);
    repo.cli(["confirm", "1-2"]);
    repo.commit("[Plan] Add the tasks");
    done(repo.write(ledger, repo.read(ledger).replace(line, more)).write("sum.js", "right"), "1", "--all");
    expect(repo.git("show", `HEAD:${ledger}`)).toContain("# Asked for by support");
    expect(repo.status()).toBe("");
  });

  test("and leaves a reason that is no text as it was, when a hook refuses", () => {
    const repo = project({ verify: COUNTED, fields: { reason: null } });
    repo.write("sum.js", "right").write(".git/hooks/commit-msg", "#!/bin/sh\nexit 1\n", 0o755);
    expectNothingChanged(repo, ["1", "--all"], "git commit failed");
  });
});
