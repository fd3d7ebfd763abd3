import { symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { rulesIn } from "../support/repo.js";
import { checkpoint, completed, ledgerText, task } from "../support/tasks.js";
import { BOT, checkPush, checkRequest, finishing, merging, SOFT, textOf, underway, working } from "./support.js";

const EVIDENCE = "Evidence: L3 (npm test)";
const UNNAMED = "message/unnamed-completion";
const LOCKED = "change/locked-field";
const [first, second] = underway(2);
const done = { ...first, status: "Done" };

const start = (options) => working({ hooks: false, ...options });
const large = (repo) => repo.write("large.ts", "line\n".repeat(2001));
const lastErrors = (repo) => repo.check(["--last"]).errors;

describe("only a claim that says Done answers for a finished task", () => {
  test.each([
    [
      "a squash's part that says InReview",
      {},
      "Login\n\n* [Task#1] Task 1 - completed\n\nEvidence: L4 (looked)\nStatus: InReview\n\n* [Plan] Tidy",
    ],
    [
      "a checkpoint below listed bookkeeping",
      { config: "untagged: allow" },
      "Login\n\n* [Plan] a\n* [Plan] b\n\nTask: 1 checkpoint",
    ],
    [
      "a header of two tasks, with that rule off",
      { config: "rules: {message/one-task: off}" },
      "[Task#1,2] Both - completed",
    ],
    [
      "a header with no ending, where that only warns",
      { config: "rules: {message/header: warn}" },
      "[Task#1] Whatever",
    ],
    ["a checkpoint whose status is waived", {}, `${checkpoint(1)}\n\nWaive: message/status it is fine`],
    [
      "a tag in another task's title",
      { tasks: [first, { ...second, title: "Mend [Task#1] too", status: "InReview" }] },
      `[Task#2] Mend [Task#1] too - completed\n\n${EVIDENCE}\nStatus: InReview`,
    ],
  ])("not %s", (_, options, message) => {
    const repo = start(options);
    finishing(repo).force(message);
    expect(lastErrors(repo)).toContain(UNNAMED);
  });

  test("not a checkpoint that broke the ledger", () => {
    const repo = start();
    repo.write("task.json", "{").force(checkpoint(1));
    repo.setTasks([done, second]).force("[Plan] Mend");
    expect(lastErrors(repo)).toEqual([UNNAMED]);
  });

  test("not a log section with a line that is struck out", () => {
    const repo = start();
    finishing(repo)
      .write("recording.md", "### Task#1: x → Done\n**验收验证**\n- [x] a\n- [-] b\n")
      .force("x", ...BOT);
    expect(lastErrors(repo)).toContain("message/evidence");
  });
});

describe("a task takes its past with it", () => {
  test.each([
    [{ status: "Done" }, UNNAMED],
    [{ acceptance: SOFT }, LOCKED],
  ])("into a new ledger, as %j", (fields, rule) => {
    const repo = start()
      .setTasks([second])
      .write("web/task.json", ledgerText([{ ...first, ...fields }]));
    repo.write("dtask-lint.yaml", "ledger: [task.json, web/task.json]").force("[Plan] Split");
    expect(lastErrors(repo)).toEqual([rule]);
  });

  test("into another ledger after it is finished, where verify still runs its check", () => {
    const repo = start({ tasks: [{ ...first, verify: "false" }, second] });
    finishing(repo).force(completed(1));
    repo.write("web/task.json", ledgerText(repo.tasks().slice(0, 1))).setTasks([second]);
    repo.write("dtask-lint.yaml", "ledger: [task.json, web/task.json]").force("[Plan] Split");
    expect(rulesIn(repo.cli(["verify", "--from", "HEAD~2"]))).toEqual(["proof/failed"]);
  });

  test("behind a link into a folder of chores", () => {
    const repo = start()
      .remove("task.json")
      .write("docs/tasks.json", ledgerText([done, second]));
    symlinkSync("docs/tasks.json", `${repo.root}/task.json`);
    repo.force("Tidy the docs");
    expect(lastErrors(repo)).toContain(UNNAMED);
  });

  test.each([
    [{ status: "Finished" }, "[Plan] Break", { status: "Done" }, [UNNAMED]],
    [{ status: "Finished" }, completed(1), { status: "Done" }, []],
    [{ acceptance: [] }, "[Plan] Break", { acceptance: SOFT }, [LOCKED]],
    [{ acceptance: [] }, "[Plan] Break", { acceptance: first.acceptance }, []],
  ])("through the invalid %j under %j, mended as %j", (broken, message, mended, errors) => {
    const repo = start();
    repo.edit(1, broken).force(message);
    repo.edit(1, mended).force("[Plan] Mend");
    expect(lastErrors(repo)).toEqual(errors);
  });

  test("through InDraft, while a draft that nobody confirmed is free", () => {
    const repo = start({ tasks: [first, task(2, { status: "InDraft" })] });
    repo.edit(1, { status: "InDraft" }).force("[Plan] Take it back\n\nIt is unclear.");
    repo.edit(1, { status: "InSpec", acceptance: SOFT }).edit(2, { acceptance: SOFT }).force("[Plan] Confirm");
    const result = repo.check(["--last"]);
    expect([result.errors, result.warnings]).toEqual([[], [LOCKED]]);
    expect(textOf(result, LOCKED)).toMatch(/^Task#1 .*it loads.*anything happens/);
  });

  test("onto a branch that forked while it was a draft", () => {
    const repo = start({ tasks: [task(1, { status: "InDraft" })] });
    repo.edit(1, { status: "InSpec" }).force("[Plan] Confirm");
    repo.git("switch", "-q", "-c", "work", "HEAD~");
    repo.edit(1, { acceptance: SOFT }).force("[Plan] Reword");
    expect(checkRequest(repo).warnings).toEqual([LOCKED]);
  });

  test("into an archive, whose summary would drop its check as it is finished", () => {
    const repo = start({ tasks: [{ ...first, verify: "false" }, second] }).setTasks([second]);
    repo.write("archive/task_archive_2027-01.json", ledgerText([{ id: 1, title: "Task 1", status: "Done" }]));
    repo.write("1.ts", "code").force(completed(1));
    expect(lastErrors(repo)).toEqual([LOCKED]);
  });
});

describe("a merge brings in no Done that nobody answered for", () => {
  test("from a branch that forked before it was reverted", () => {
    const repo = start();
    finishing(repo).force(completed(1));
    repo.git("switch", "-q", "-c", "side");
    repo.write("side.ts", "x").force(checkpoint(2));
    repo.git("switch", "-q", "main");
    repo.git("revert", "--no-edit", "HEAD");
    repo.git("merge", "--no-edit", "side");
    expect(lastErrors(repo)).toEqual([]);
    repo.edit(1, { status: "Done" }).force("Merge side", "--amend");
    expect(lastErrors(repo)).toContain("message/evidence");
  });

  test("from an unrelated history, in a push too", () => {
    const repo = start();
    const before = repo.git("rev-parse", "HEAD");
    repo.git("checkout", "-q", "--orphan", "other");
    repo.remove("dtask-lint.yaml").edit(1, { status: "Done" }).force("Import");
    repo.git("switch", "-q", "main");
    repo.git("merge", "--no-edit", "--allow-unrelated-histories", "-X", "theirs", "other");
    expect(checkPush(repo, before).warnings).toEqual([UNNAMED]);
  });
});

describe("a large change needs approval", () => {
  test("for each task that a commit finishes", () => {
    const repo = start({ config: "untagged: allow" });
    large(repo).force(checkpoint(2));
    finishing(finishing(repo), 2).force(`feat: both\n\nTask: 1, 2 completed\n${EVIDENCE}`);
    expect(lastErrors(repo)).toEqual(["commit/large"]);
  });

  test("when it came in a squash", () => {
    const repo = start();
    large(repo).force(`Work\n\n* ${checkpoint(1)}`);
    finishing(repo).force(completed(1));
    expect(lastErrors(repo)).toEqual(["commit/large"]);
  });

  test("when a merge finishes the task", () => {
    const repo = merging(start());
    large(finishing(repo)).force(completed(1));
    expect(lastErrors(repo)).toEqual(["commit/large"]);
  });

  test("and a listed checkpoint of another task does not hide it", () => {
    const repo = start();
    large(finishing(repo)).force(completed(1, `${EVIDENCE}\n\n* ${checkpoint(2)}`));
    expect(repo.check(["--last"]).warnings).toEqual(["commit/large"]);
  });
});

test("a commit that calls itself a revert may not break the ledger", () => {
  const repo = start();
  repo.edit(2, { note: "later" }).force("[Plan] Note");
  repo.edit(1, { status: "Finished" }).force('Revert "[Plan] Note"');
  expect(lastErrors(repo)).toEqual(["ledger/schema"]);
});

test("a branch is not passed unseen where the clone lacks the default branch", () => {
  const repo = start();
  repo.git("branch", "--move", "work");
  const env = { GITLAB_CI: "true", CI_DEFAULT_BRANCH: "main", CI_COMMIT_BRANCH: "work" };
  expect(repo.cli([], { env })).toMatchObject({ code: 2, out: expect.stringContaining("lacks the default branch") });
});
