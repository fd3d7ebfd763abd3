import { describe, expect, test } from "vitest";
import { createRepo } from "../support/repo.js";
import { ledgerText, task } from "../support/tasks.js";
import { addArgs, addWorktree, allAtOnce, answer, archivesIn, folderWith } from "./support.js";

const ledger = (...tasks) => folderWith("task.json", ledgerText(tasks));

function expectUntouched(repo, args, code, words) {
  const before = repo.read("task.json");
  expect(repo.cli(args)).toMatchObject({ code, stderr: expect.stringContaining(words) });
  expect(repo.read("task.json")).toBe(before);
}

describe("add", () => {
  test("takes an id above every archive, worktree and branch", () => {
    const repo = createRepo({ tasks: [task(1, { issue: { id: 9000 } })], hooks: false });
    const nextId = () => {
      const { id } = answer(repo, addArgs("New"));
      repo.git("checkout", "task.json");
      return id;
    };
    const other = addWorktree(repo, "other");
    expect(nextId()).toBe(2);
    other.setTasks([task(1), task(5)]);
    expect(nextId()).toBe(6);
    other.write("archive/task_archive_2026-01.yaml", "- {id: 8, title: Old, status: Done}\n").commit("Archive");
    repo.git("worktree", "remove", other.root);
    expect(nextId()).toBe(9);
    repo.git("update-ref", "refs/remotes/origin/other", "other");
    repo.git("branch", "-D", "other");
    expect(nextId()).toBe(9);
    addWorktree(repo, "broken").write("task.json", '<<<<<<< ours\n{"id": 20');
    expect(nextId()).toBe(21);
  });

  test("sees each move of a branch, loose or packed, and of the ledger here", () => {
    const repo = createRepo({ tasks: [task(1)], hooks: false });
    const withTask = (id) => {
      const commit = repo.setTasks([task(1), task(id, { issue: { id: 9000 } })]).force("Add");
      repo.git("reset", "--hard", "HEAD~1");
      return commit;
    };
    const [five, seven] = [withTask(5), withTask(7)];
    const expectNext = (id) => {
      // The second answer comes from what the first one kept.
      for (const _ of [1, 2]) {
        expect(answer(repo, addArgs("New")).id).toBe(id);
        repo.git("checkout", "task.json");
      }
    };
    expectNext(2);
    repo.git("branch", "team/side", five);
    expectNext(6);
    repo.git("pack-refs", "--all");
    repo.git("branch", "--force", "team/side", seven);
    expectNext(8);
    expect([answer(repo, addArgs("A")).id, answer(repo, addArgs("B")).id]).toEqual([8, 9]);
    repo.git("checkout", "task.json");
    repo.git("pack-refs", "--all");
    expectNext(8);
    repo.git("branch", "-D", "team/side");
    expectNext(2);
  });

  test("refuses what the gate would, and names what is missing", () => {
    const folder = ledger(task(1));
    expectUntouched(folder, ["add", "--title", "New"], 2, "--description, --category, --acceptance, --step");
    expectUntouched(folder, addArgs("New", "--category", "chore"), 2, "functional, ui");
    expectUntouched(folder, addArgs("New", "--blocked-by", "1,7"), 1, "[deps/unknown]");
    expectUntouched(folder, addArgs("New", "--acceptance", "It works"), 1, "[task/acceptance-gwt]");
    const { stdout } = folder.cli(addArgs("New", "--blocked-by", "2", "--format", "json"));
    expect(JSON.parse(stdout).findings).toMatchObject([{ rule: "deps/cycle" }]);
  });

  test("is not stopped by an old fault, and names files from the root", () => {
    const repo = createRepo({ tasks: [task(1, { blocked_by: [1] })], files: { "src/a.ts": "" }, hooks: false });
    const args = addArgs("New", "--file", "a.ts", "--file", "../b.ts", "--file", "src/c.ts");
    expect(answer(repo, args, { cwd: "src" }).task.files_modified).toEqual(["src/a.ts", "b.ts", "src/c.ts"]);
  });
});

describe("move", () => {
  test("takes one step, and otherwise says which are open", () => {
    const folder = ledger(task(1), task(2, { blocked_by: [1] }), task(3, { status: "Done" }));
    expectUntouched(folder, ["move", "1", "Done"], 1, "InDraft, InProgress, Cancelled");
    expectUntouched(folder, ["move", "1", "InDraft"], 1, "--reason");
    expectUntouched(folder, ["move", "1", "Cancelled"], 1, "[deps/cancelled]");
    expectUntouched(folder, ["move", "2", "InProgress"], 1, "[deps/started-early]");
    expectUntouched(folder, ["move", "3", "InReview"], 1, "final");
    expectUntouched(folder, ["move", "9", "Done"], 1, "no Task#9");
    expectUntouched(folder, ["move", "1", "Finished"], 2, "InDraft, InSpec");
    expect(answer(folder, ["move", "Task#2", "cancelled"])).toMatchObject({ from: "InSpec", to: "Cancelled" });
  });

  test("the reason is the record that a strict gate asks for", () => {
    const repo = createRepo({ tasks: [task(1, { status: "InProgress", reason: "Old" })], config: "preset: strict" });
    answer(repo, ["move", "1", "InSpec", "--reason", "The API is late"]);
    expect(repo.commit("[Plan] Pause").out).not.toContain("warning");
  });

  test("Done clears and logs, and its message passes the hooks", () => {
    const tasks = [task(1, { status: "InReview" }), task(2, { blocked_by: [1] })];
    const repo = createRepo({ tasks, config: "workLog: log.md" });
    const { message } = answer(repo, ["move", "1", "Done"]);
    expect(repo.tasks()[1].blocked_by).toEqual([]);
    expect(repo.read("log.md")).toBe("Task#2 阻塞解除：Task#1 已完成\n");
    repo.commit(message.replace(/<level>.*/, "L3 (npm test)"));

    const manual = createRepo({ tasks, config: "autoClear: false" });
    answer(manual, ["move", "1", "Done"]);
    expect(manual.tasks()[1].blocked_by).toEqual([1]);
  });
});

describe("archive", () => {
  const closed = [task(1, { status: "Done", big: "BIG" }), task(2), task(3, { status: "Cancelled" })];
  const text = ledgerText(closed).replace('"BIG"', "12345678901234567890123");

  test("keeps big integers, and finishes after an interruption", () => {
    const repo = createRepo({ files: { "task.json": text } });
    const { file } = answer(repo, ["archive"]);
    const archive = repo.read(file);
    expect(archive).toContain('"big": 12345678901234567890123');
    // As a run that was killed between its two writes leaves it.
    repo.write("task.json", text);
    expect(answer(repo, ["archive"]).archived).toEqual([1, 3]);
    expect([repo.tasks(), repo.read(file), archivesIn(repo)]).toEqual([[task(2)], archive, [file]]);
    repo.commit("[Plan] Archive");
    expect(answer(repo, ["archive"]).archived).toEqual([]);
  });

  test("refuses where a task would be lost", () => {
    const repo = createRepo({ files: { "task.json": text, ".gitignore": "archive/\n" } });
    expectUntouched(repo, ["archive"], 1, "git ignores archive/");
    const folder = folderWith("task.json", text);
    folder.write("archive/task_archive_2026-01.json", ledgerText([task(1, { status: "Done", title: "Another" })]));
    expectUntouched(folder, ["archive"], 1, "the id 1 stands twice");
  });
});

test("a worktree reads the main checkout's untracked ledger, and does not write there", () => {
  const repo = createRepo({ files: { ".gitignore": "task.json\n" }, hooks: false });
  repo.setTasks([task(1), task(2, { status: "Done" })]);
  const worktree = addWorktree(repo, "other");
  expect(answer(worktree, ["next"]).task.id).toBe(1);
  for (const args of [["move", "1", "InProgress"], ["archive"], addArgs("New")])
    expect(worktree.cli(args)).toMatchObject({ code: 1, stderr: expect.stringContaining(`--cwd ${repo.root}`) });
  expect([repo.tasks().length, worktree.status()]).toEqual([2, ""]);
  expect(answer(repo, ["move", "1", "InProgress"]).to).toBe("InProgress");
});

test("twenty calls at once, after a killed one, lose nothing and repeat no id", async () => {
  const ten = Array.from({ length: 10 }, (_, index) => index + 1);
  const repo = createRepo({ tasks: ten.map((id) => task(id)), hooks: false });
  const worktree = addWorktree(repo, "other");
  repo.write(".git/dtask-lint.lock/1-1-left", "").run("touch", ["-t", "200001010000", ".git/dtask-lint.lock/1-1-left"]);
  const codes = await allAtOnce(
    ten.flatMap((id) => [
      [repo, ["move", String(id), "InProgress"]],
      [id % 2 ? repo : worktree, addArgs(`New ${id}`)],
    ]),
  );
  expect(codes).toEqual(Array(20).fill(0));
  expect(repo.tasks().filter(({ status }) => status === "InProgress")).toHaveLength(10);
  const added = [...repo.tasks(), ...worktree.tasks()].filter(({ id }) => id > 10).map(({ id }) => id);
  expect(added.sort()).toEqual(ten.map((id) => id + 10));
});
