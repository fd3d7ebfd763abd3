import { expect, test } from "vitest";
import { ralphFile, toolFiles } from "../formats/tool-samples.js";
import { createRepo } from "../support/repo.js";
import { checkpoint, task } from "../support/tasks.js";
import { addArgs, addWorktree, allAtOnce, answer } from "./support.js";

const briefing = (repo) =>
  repo.cli(["hook", "claude"], { input: JSON.stringify({ cwd: repo.root, hook_event_name: "SessionStart" }) }).stdout;

test("next passes over what another worktree has started, and over its files", () => {
  const repo = createRepo({
    tasks: [task(1, { files_modified: ["src"] }), task(2, { files_modified: ["src/a.ts"] }), task(3)],
  });
  const other = addWorktree(repo, "other");
  expect(answer(other, ["next", "--start"]).task.id).toBe(1);
  expect(answer(repo, ["next"])).toMatchObject({ task: { id: 3 }, elsewhere: [{ id: 1, worktree: other.root }] });
  other.edit(1, { status: "Done" }).force("Finish");
  expect(repo.cli(["next", "--parallel"]).stdout).toMatch(/^1 task .*#3.*Task#1 in /s);
});

test("worktrees that start at the same moment get different tasks", async () => {
  const repo = createRepo({ tasks: [task(1), task(2), task(3)] });
  const all = [repo, addWorktree(repo, "a"), addWorktree(repo, "b")];
  await allAtOnce(all.map((each) => [each, ["next", "--start"]]));
  const started = all.map((each) => each.tasks().find(({ status }) => status === "InProgress").id);
  expect(started.sort()).toEqual([1, 2, 3]);
});

test("a task that was sent back here is free, though an older worktree still has it in progress", () => {
  const repo = createRepo({ tasks: [task(1, { status: "InProgress" })] });
  addWorktree(repo, "old");
  repo.edit(1, { status: "InSpec" }).force("[Plan] Pause");
  expect(answer(repo, ["next"]).task.id).toBe(1);
});

test("next and the briefing give the body of the last checkpoint, by header or by trailer", () => {
  const repo = createRepo({ tasks: [1, 11].map((id) => task(id, { status: "InProgress" })) });
  repo.write("a.ts", "a").commit(`${checkpoint(1)}\n\nThe form is built.`);
  expect(answer(repo, ["next"]).lastCheckpoint.body).toBe("The form is built.");
  const commit = repo.force("wip\n\nTests are next.\n\nTask: 1 checkpoint\nCo-Authored-By: A <a@example.com>");
  repo.force(`${checkpoint(11)}\n\nAnother task's notes.`);
  expect(answer(repo, ["next"]).lastCheckpoint).toEqual({ commit, body: "Tests are next." });
  expect(briefing(repo)).toMatch(/Last checkpoint .*\n {2}Tests are next\./);
});

test("a session starts with the edges back that a hand edit reopened", () => {
  const repo = createRepo({ tasks: [task(1, { status: "InReview" }), task(2, { blocked_by: [1] })] });
  answer(repo, ["move", "1", "Done"]);
  expect(briefing(repo.edit(1, { status: "InProgress" }))).toMatch(/^Task#2 is blocked again/);
  expect(repo.tasks()[1].blocked_by).toEqual([1]);
});

test.each([
  ["speckit", "T001"],
  ["openspec", "1.1"],
  ["kiro", "1"],
  ["taskmaster", "1"],
  ["backlog", "TASK-1"],
  ["ralph", "us-001"],
])("show finds the commit that finished a task of %s, and its rewording", (format, id) => {
  const files = (title, done) => toolFiles(format, [{ title, done }, { title: "Test it" }]);
  const repo = createRepo({ files: files("Add the new login form", false), hooks: false });
  for (const path of Object.keys(files("Add the new login form"))) repo.remove(path);
  for (const [path, text] of Object.entries(files("Add the new login link", true))) repo.write(path, text);
  const commit = repo.force("feat: login");
  const shown = answer(repo, ["show", id]);
  expect(shown).toMatchObject({ format, status: "Done", commits: [{ commit, kind: "completed" }], proven: false });
  expect(shown.changes[0].summary).toMatch(/login form.*→.*login link/);
});

test("show does not compare a story with one that had its id in an earlier plan", () => {
  const repo = createRepo({ files: { "prd.json": ralphFile([{ id: "US-001", title: "Parse", done: true }]) } });
  const commit = repo.write("prd.json", ralphFile([{ id: "US-001", title: "Write" }], "ralph/docs")).force("New plan");
  expect(answer(repo, ["show", "US-001"])).toMatchObject({ confirmedIn: commit, changes: [], commits: [] });
});

test("status and next count a cleared blocker that is open again, and the next write says that it is back", () => {
  const repo = createRepo({ tasks: [task(1, { status: "InReview" }), task(2, { blocked_by: [1] })] });
  answer(repo, ["move", "1", "Done"]);
  const edited = repo.edit(1, { status: "InProgress" }).read(repo.ledger);
  expect(answer(repo, ["status"])).toMatchObject({ ready: [], blocked: [{ id: 2, blocked_by: [1] }], errors: 0 });
  expect(answer(repo, ["next", "--parallel"]).tasks).toEqual([]);
  expect(repo.read(repo.ledger)).toBe(edited);
  expect(repo.cli(addArgs("Other")).stdout).toContain("Task#2 is blocked again");
  expect(repo.tasks()[1].blocked_by).toEqual([1]);
});

test("next gives the last checkpoint of a task that was confirmed again", () => {
  const repo = createRepo({ tasks: [task(1, { status: "InProgress" })] });
  repo.write("a.ts", "a").commit(`${checkpoint(1)}\n\nThe form is built.`);
  answer(repo, ["edit", "1", "--title", "Other", "--reason", "Why"]);
  answer(repo, ["confirm", "1"]);
  expect(answer(repo, ["next"])).toMatchObject({ why: "ready", lastCheckpoint: { body: "The form is built." } });
});

test("a command that only the ledger has says what to do in another format, where show asks for no evidence", () => {
  const repo = createRepo({ files: toolFiles("speckit", [{ title: "Build it", done: true }]), hooks: false });
  expect(repo.cli(["done", "T001"])).toMatchObject({ code: 2, stderr: expect.stringContaining("in its file") });
  expect(repo.cli(["archive"]).stderr).toContain("the speckit format has no archive command");
  expect(repo.cli(["show", "T001"]).stdout).not.toContain("evidence");
});
