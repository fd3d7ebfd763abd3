import { describe, expect, test } from "vitest";
import { createRepo, expectRefused, rulesIn } from "../support/repo.js";
import { checkpoint, completed, ledgerText, task } from "../support/tasks.js";
import { STYLES, tasksIn } from "./styles.js";
import { addArgs, answer, folderWith } from "./support.js";

const refusal = (repo, ...args) => {
  const before = repo.read(repo.ledger);
  const { code, stderr } = repo.cli(args);
  expect([code > 0, repo.read(repo.ledger)], stderr).toEqual([true, before]);
  return stderr;
};

function run(repo, line, options) {
  const result = repo.run("sh", ["-c", line], options);
  expect(result.code, result.out).toBe(0);
  return result;
}

describe("a requirement that is changed with the commands alone", () => {
  const REDRAFT = ["edit", "1", "--title", "It's a link", "--reason", "The form is the host's"];
  const started = () => createRepo({ tasks: [task(1, { status: "InProgress" })], config: "preset: strict" });

  test("passes when the draft is committed before it is confirmed", () => {
    const repo = started();
    expect(refusal(repo, ...REDRAFT.slice(0, 4))).toContain("--reason");
    expect(answer(repo, REDRAFT)).toMatchObject({ from: "InProgress", to: "InDraft" });
    repo.commit("[Plan] Redraft");
    const { confirmed, commit } = answer(repo, ["confirm", "1"]);
    expect(confirmed[0].changes).toMatchObject([{ field: "title", before: "Task 1", after: "It's a link" }]);
    expect(commit).not.toContain("Approved-by");
    run(repo, commit);
    expect(repo.tasks("HEAD")).toEqual([task(1, { title: "It's a link" })]);
    expect(repo.check(["--from", "HEAD~2"]).errors).toEqual([]);
  });

  test.each([[["confirm", "1"]], [["move", "1", "InSpec"]]])("passes when %j follows at once", (args) => {
    const repo = started().write("src/a.ts", "unfinished work");
    answer(repo, REDRAFT);
    const [line] = repo.cli(args, { cwd: "src" }).stdout.match(/git commit .*/);
    const result = run(repo, line, { cwd: "src" });
    expect(rulesIn(result, "warning")).toEqual(["change/locked-field"]);
    expect(repo.git("log", "-1", "--format=%b")).toBe("Task#1: The form is the host's\n\nApproved-by: Test Author");
    expect(repo.status()).toBe("?? src/");
    expect(answer(repo, ["show", "1"]).changes).toMatchObject([{ field: "title", before: "Task 1" }]);
  });

  test.each([
    ["--title", "Other", "change/locked-field"],
    ["--blocked-by", "", "change/locked-deps"],
  ])("is finished by done as it says, when the edit of %s was never committed", (option, value, rule) => {
    const repo = createRepo({ tasks: [task(1), task(2, { blocked_by: option === "--title" ? [] : [1] })] });
    answer(repo, ["edit", "2", option, value, "--reason", "Why"]);
    answer(repo, ["confirm", "2"]);
    const done = ["done", "2", "--all", "--evidence", "L1 (saw it work)"];
    const said = refusal(repo.write("a.ts", "a"), ...done);
    expect(said).toContain(rule);
    answer(repo, [...done, "-m", /-m "(.*)"/.exec(said)[1].replace("<their name>", "Ann")]);
    expect([repo.tasks("HEAD")[1].status, repo.status()]).toEqual(["Done", ""]);
  });

  test("keeps done from passing over a blocker that was added since the last commit", () => {
    const repo = createRepo({ tasks: [task(1), task(2)] }).write("a.ts", "a");
    answer(repo, ["edit", "2", "--blocked-by", "1", "--reason", "Why"]);
    answer(repo, ["confirm", "2"]);
    expect(refusal(repo, "done", "2", "--all", "--evidence", "L1 (saw it work)")).toContain("deps/started-early");
  });
});

test("with two ledgers, the commands that confirm and the Stop hook print work from the root", () => {
  const files = { "web/task.json": ledgerText([task(1, { status: "InDraft" })]) };
  const repo = createRepo({ tasks: [task(1)], files, config: "ledger: [task.json, web/task.json]" });
  run(repo, answer(repo, ["confirm", "1", "--cwd", "web"]).commit);
  expect(repo.status()).toBe("");
  repo.write("web/task.json", ledgerText([task(1, { status: "Done" })]));
  const input = JSON.stringify({ cwd: repo.root, hook_event_name: "Stop" });
  expect(repo.cli(["hook", "claude"], { input }).stdout).toContain("dtask-lint done 1 --cwd web");
});

test("done counts a cleared blocker that a hand edit has reopened", () => {
  const repo = createRepo({ tasks: [task(1, { status: "InReview" }), task(2, { blocked_by: [1] })] });
  answer(repo, ["move", "1", "Done"]);
  repo.edit(1, { status: "InProgress" }).write("a.ts", "a");
  const said = refusal(repo, "done", "2", "--all", "--evidence", "L1 (saw it work)", "-m", "Approved-by: Ann");
  expect(said).toContain("deps/started-early");
});

test("the command that done prints for after a review passes, for a task without a check", () => {
  const repo = createRepo({ tasks: [task(1)] }).write("a.ts", "a");
  const { stdout } = repo.cli(["done", "1", "--all", "--review", "--evidence", "L4 (it compiles)"]);
  const [, evidence, approval] = /done 1 --evidence "(.*)" -m "(.*)"/.exec(stdout);
  answer(repo, ["done", "1", "--evidence", evidence.replace(/<.*>/, "saw it"), "-m", approval.replace(/<.*>/, "Ann")]);
  expect(repo.tasks("HEAD")[0].status).toBe("Done");
});

test("next prints the task's check", () => {
  const printed = (verify) => folderWith("task.json", ledgerText([task(1, { verify })])).cli(["next"]).stdout;
  expect(printed("npm test")).toContain("Check: npm test");
  expect(printed(["manual"])).toContain("Check\n  1. manual");
});

test("move points to done where Done is more than a step away", () => {
  expect(refusal(createRepo({ tasks: [task(1)] }), "move", "1", "Done")).toContain("dtask-lint done 1");
  expect(refusal(folderWith("task.json", ledgerText([task(1)])), "move", "1", "Done")).not.toContain("dtask-lint done");
});

describe("edit", () => {
  test("needs no reason for a draft, for files or for a first check, and refuses a closed task", () => {
    const tasks = [task(1, { status: "InDraft", blocked_by: [2] }), task(2), task(3, { status: "Done" })];
    const folder = folderWith("task.json", ledgerText(tasks));
    const draft = answer(folder, ["edit", "1", "--step", "One", "--step", "Two", "--blocked-by", ""]).task;
    expect(draft).toEqual(task(1, { status: "InDraft", steps: ["One", "Two"] }));
    const free = answer(folder, ["edit", "2", "--file", "a.ts", "--verify", "npm test"]).task;
    expect(free).toEqual(task(2, { files_modified: ["a.ts"], verify: "npm test" }));
    expect(refusal(folder, "edit", "2", "--verify", "true")).toContain("needs a reason");
    expect(refusal(folder, "edit", "2", "--blocked-by", "1")).toContain("needs a reason");
    expect(refusal(folder, "edit", "3", "--title", "Other")).toContain("Done");
    expect(refusal(folder, "edit", "1", "--blocked-by", "1")).toContain("deps/cycle");
    expect(refusal(folder, "edit", "1", "--verify", "a", "--verify", "manual")).toContain("2 checks for 1");
    expect(refusal(folder, "edit", "1")).toContain("something to change");
  });

  test.each(STYLES)("and confirm keep every other byte in %s", (_, path, write) => {
    const folder = folderWith(path, write([task(1), task(2)]));
    const more = ["--step", "A: b", "--step", "#2", "--file", "a.ts", "--verify", "npm test", "--reason", "Why"];
    answer(folder, ["edit", "1", "--title", "New", ...more]);
    const fields = { title: "New", steps: ["A: b", "#2"], files_modified: ["a.ts"], verify: "npm test" };
    expect(tasksIn(path, folder.read(path))[0]).toEqual(task(1, { ...fields, status: "InDraft", reason: "Why" }));
    answer(folder, ["edit", "1", "--title", "Task 1", "--step", "Write it", "--file", "", "--verify", ""]);
    answer(folder, ["confirm", "1"]);
    expect(tasksIn(path, folder.read(path))).toEqual([task(1), task(2)]);
    // The values that were written anew may be quoted or padded in another way.
    const unquoted = (text) => text.replace(/["']|(?<=\[) | (?=\])/g, "");
    expect(unquoted(folder.read(path))).toBe(unquoted(write([task(1), task(2)])));
  });
});

test("confirm prints each text, takes the drafts of a range, and is all or nothing", () => {
  const drafts = [1, 3, 4].map((id) => task(id, { status: "InDraft", verify: `check ${id}` }));
  const folder = folderWith("task.json", ledgerText([drafts[0], task(2), ...drafts.slice(1)]));
  expect(refusal(folder, "confirm", "1", "2")).toContain("confirmed already");
  expect(refusal(folder, "confirm", "3-1")).toContain("not a task id or a range");
  expect(folder.cli(["confirm", "1-3"]).stdout).toMatch(/Task#1 .*Given a visitor.*check 1.*Task#3 .*check 3/s);
  expect(folder.tasks().map(({ status }) => status)).toEqual(["InSpec", "InSpec", "InSpec", "InDraft"]);
});

test("add takes a check, and refuses a task that is there already", () => {
  const folder = folderWith("task.json", ledgerText([]));
  expect(answer(folder, addArgs("One", "--verify", "npm test")).task.verify).toBe("npm test");
  expect(answer(folder, addArgs("Two", "--verify", "manual")).task.verify).toEqual(["manual"]);
  expect(refusal(folder, ...addArgs("One"))).toContain("Task#1 has the same");
  answer(folder, ["move", "1", "Cancelled", "--reason", "Not now"]);
  expect(answer(folder, addArgs("One")).id).toBe(3);
  expect(answer(folder, ["move", "1", "InSpec"]).task).not.toHaveProperty("reason");
});

describe("a Done that is not committed", () => {
  const tasks = [task(1, { status: "InReview" }), task(2, { status: "InReview" }), task(3, { blocked_by: [1, 2] })];

  test("goes back as the hook says when two tasks are Done, and its edges return", () => {
    const repo = createRepo({ tasks, config: "workLog: log.md", files: { "log.md": "" } }).write("a.ts", "a");
    for (const id of ["1", "2"]) answer(repo, ["move", id, "Done"]);
    const { out } = repo.tryCommit(completed(2));
    const [, ...args] = out.match(/dtask-lint move \d \w+/)[0].split(" ");
    expect(repo.cli(args).stdout).toContain("Task#3 is blocked again: Task#1");
    repo.commit(completed(2));
    expect(repo.tasks("HEAD")[2].blocked_by).toEqual([1]);
    expect(repo.read("log.md")).toBe("Task#3 阻塞解除：Task#2 已完成\n");
    expect(refusal(repo, "move", "2", "InReview")).toContain("final");
  });

  test("waits for a dependent that is Done too, and finds its edges in the last commit", () => {
    const repo = createRepo({ tasks: [tasks[0], { ...tasks[1], blocked_by: [1] }] });
    repo.setTasks([1, 2].map((id) => task(id, { status: "Done" })));
    expect(refusal(repo, "move", "1", "InReview")).toContain("dtask-lint move 2 InReview");
    for (const id of ["2", "1"]) answer(repo, ["move", id, "InReview"]);
    expect(repo.tasks()).toEqual(repo.tasks("HEAD"));
  });

  test("gets its edges back from the next command after a hand edit", () => {
    const repo = createRepo({ tasks: [tasks[0], task(2, { blocked_by: [1] })] });
    answer(repo, ["move", "1", "Done"]);
    repo.edit(1, { status: "InProgress" });
    expect(refusal(repo, "move", "2", "InProgress")).toContain("deps/started-early");
    expect(answer(repo, ["move", "1", "InReview"]).restored).toEqual([{ task: 2, blocker: 1 }]);
    expect(repo.tasks()).toEqual(repo.tasks("HEAD"));
  });

  test("is told by the messages where git ignores the ledger", () => {
    const repo = createRepo({ files: { ".gitignore": "task.json" } }).setTasks([task(1, { status: "Done" })]);
    answer(repo, ["move", "1", "InReview"]);
    answer(repo, ["move", "1", "Done"]);
    repo.write("a.ts", "a").commit(completed(1));
    expect(refusal(repo, "move", "1", "InReview")).toContain("final");
  });
});

test("show gives the edges, the commits by header and by trailer, and their evidence", () => {
  const tasks = [task(1, { status: "Done" }), task(2, { status: "InProgress", blocked_by: [1] })];
  const repo = createRepo({ tasks: [...tasks, task(3, { blocked_by: [2] }), task(12)], hooks: false });
  const first = repo.edit(2, { blocked_by: [] }).force(`${checkpoint(2)}\n\nHalf of it.`);
  repo.force(checkpoint(12));
  repo.edit(2, { status: "Done" });
  expect(repo.cli(["show", "2"]).stdout).toContain("(Done, not committed)");
  const evidence = "L3 (dtask-lint ran `npm test`: passed)";
  repo.force(`feat: finish\n\nTask: 2 completed\nEvidence: ${evidence}`);
  repo.edit(3, { blocked_by: [] }).force("[Task#2] Mend a typo - follow-up");
  // The hook's line proves nothing for a task that has no check.
  expect(answer(repo, ["show", "2"]).proven).toBe(false);
  repo.write("dtask-lint.yaml", "verify: npm test\n");
  expect(answer(repo, ["show", "Task#2"])).toMatchObject({
    id: 2,
    blockers: [{ id: 1, status: "Done" }],
    dependents: [{ id: 3 }],
    commits: [
      { commit: first, kind: "checkpoint", evidence: [] },
      { subject: "feat: finish", kind: "completed", evidence: [evidence], proven: true },
    ],
    followUps: [{ subject: "[Task#2] Mend a typo - follow-up" }],
    proven: true,
    changes: [],
  });
  repo.edit(12, { status: "Done" }).force(completed(12));
  expect(repo.cli(["show", "12"]).stdout).toMatch(/Evidence: L3 \(npm test\)\n +Stated/);
  expect(refusal(repo, "show", "9")).toContain("no task");
});

test("with several ledgers, each command, auto-clear and the merge driver keep to the nearest", () => {
  const ledger = "apps/web/task.json";
  const files = { [ledger]: ledgerText([task(1, { status: "InReview" }), task(2, { blocked_by: [1] })]) };
  const repo = createRepo({ tasks: [task(1), task(40)], files, config: `ledger: [task.json, ${ledger}]` });
  repo.write(".git/info/attributes", `${repo.read(".git/info/attributes")}${ledger} merge=dtask-lint\n`);
  const [web, atRoot] = [{ cwd: "apps/web" }, repo.read("task.json")];
  repo.ledger = ledger;
  repo.edit(1, { status: "Done" }).write("apps/web/a.ts", "a").commit(completed(1));
  expect(repo.tasks()[1].blocked_by).toEqual([]);
  expect([answer(repo, ["show", "1"], web).commits.length, answer(repo, ["show", "1"]).commits]).toEqual([1, []]);

  repo.git("switch", "-qc", "side");
  expect(answer(repo, addArgs("Third"), web).id).toBe(3);
  answer(repo, ["edit", "3", "--title", "Other"], web);
  run(repo, answer(repo, ["confirm", "3"], web).commit, web);
  repo.git("switch", "-q", "main");
  expect(answer(repo, addArgs("Fourth"), web).id).toBe(4);
  expect(answer(repo, ["archive"], web).file).toMatch(/^apps\/web\/archive\//);
  repo.commit("[Plan] Add and archive");
  repo.git("merge", "--no-edit", "side");
  expect([repo.tasks().map(({ id }) => id), repo.read("task.json")]).toEqual([[2, 3, 4], atRoot]);
  expectRefused(repo.edit(3, { title: "Easier" }).tryCommit("[Plan] Ease"), "change/locked-field");
});
