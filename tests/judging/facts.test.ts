import { describe, expect, test } from "vitest";
import { createRepo, expectRefused, rulesIn } from "../support/repo.js";
import { checkpoint, completed, ledgerText, task } from "../support/tasks.js";
import { BOT, finish, finishing, merging, SOFT, textOf, underway, verdictOf, working } from "./support.js";

const lines = (count) => "line\n".repeat(count);

describe.each([
  ["a merge", merging, "", []],
  ["a bot's commit", (repo) => repo, "", BOT],
  ["an ignored subject", (repo) => repo, " (#12)", []],
])("%s is let off its header and nothing else", (_, begin, ending, flags) => {
  const start = () => begin(working({ config: 'ignore: {subjects: ["#12"]}' })).write("a.ts", "a");
  const header = `[Task#1] Task 1 - completed${ending}`;

  test("a false completion", () => {
    expect(verdictOf(start(), `${header}\n\nEvidence: L3 (npm test)`, ...flags).errors).toEqual(["message/status"]);
  });

  test.each([header, `Tidy up${ending}`])("Done with no evidence under %j", (message) => {
    expect(verdictOf(finishing(start()), message, ...flags).errors).toEqual(["message/evidence"]);
  });

  test("a task tag with no ending names no completion", () => {
    expect(verdictOf(finishing(start()), `[Task#1] Task 1${ending}`, ...flags).errors).toContain(
      "message/unnamed-completion",
    );
  });
});

test("a merge that names what its side finished needs no evidence of its own", () => {
  const repo = working();
  repo.git("switch", "-q", "-c", "side");
  finish(repo);
  repo.git("switch", "-q", "main");
  repo.git("merge", "--no-ff", "side", "-m", "[Task#1] Task 1 - completed (#7)");
  expect(repo.check(["--last"]).findings).toEqual([]);
});

describe("a revert is known by what it does", () => {
  test("a body that only speaks of one changes nothing", () => {
    const repo = working();
    repo.write("a.ts", "workaround").commit(checkpoint(1));
    const body = `Also reverts the workaround from ${repo.git("rev-parse", "--short", "HEAD")}`;
    expectRefused(repo.write("a.ts", "other work").tryCommit(`wip\n\n${body}`), "message/header");
    expectRefused(repo.edit(1, { status: "Done" }).tryCommit(completed(1, body)), "message/evidence");
  });

  test("tasks that have changed since they were added cannot be reverted away", () => {
    const repo = working();
    repo.setTasks([...underway(2), task(3), task(4)]).commit("[Plan] Add two");
    const added = repo.git("rev-parse", "HEAD");
    repo.edit(3, { status: "InProgress" }).commit("[Plan] Start");
    const message = `[Plan] Tidy\n\nPartly reverts ${added}`;
    expect(verdictOf(repo.setTasks(underway(2)), message).errors).toEqual(["change/task-lost"]);
  });

  test("what a true one removes is a warning, and deleting the same task unsaid is an error", () => {
    const repo = working();
    repo.setTasks([...underway(2), task(3)]).commit("[Plan] Add one");
    expectRefused(repo.setTasks(underway(2)).tryCommit("[Plan] Tidy"), "change/task-lost");
    const verdict = verdictOf(repo, 'Revert "[Plan] Add one"');
    expect(verdict).toMatchObject({ errors: [], warnings: ["change/task-lost"] });
    expect(textOf(verdict, "change/task-lost")).toMatch(/Task#3 is gone.*reverts \w{7}/);
  });

  test("it needs no word of the commit when the code goes back too", () => {
    const repo = working();
    finish(repo);
    repo.git("revert", "--no-commit", "HEAD");
    expect(verdictOf(repo, "The login form breaks the shop")).toMatchObject({
      errors: [],
      warnings: ["change/reopened"],
    });
  });

  test("reopening the task while its code stays is none", () => {
    const repo = working();
    finish(repo);
    const message = `Revert "[Task#1] Task 1 - completed"\n\nThis reverts commit ${repo.git("rev-parse", "HEAD")}.`;
    expect(verdictOf(repo.edit(1, { status: "InProgress" }), message).errors).toContain("change/reopened");
  });

  test("a task that becomes Done again by a reapply is a warning", () => {
    const repo = working();
    finish(repo);
    for (const _ of [1, 2]) repo.git("revert", "--no-edit", "HEAD");
    expect(repo.check(["--last"])).toMatchObject({ errors: [], warnings: ["message/unnamed-completion"] });
  });
});

describe("nothing gets round a lock silently", () => {
  const softened = () => working().edit(1, { acceptance: SOFT });
  const BOTH = /Then it loads" → ".*Then anything happens"/;

  test("a body that lists a task header skips no lock", () => {
    const message = `${checkpoint(1)}\n\n* ${checkpoint(1)}`;
    expect(verdictOf(softened().write("a.ts", "a"), message).errors).toEqual(["change/locked-field"]);
  });

  test("the refusal names approval and the way through InDraft", () => {
    expect(softened().tryCommit("[Plan] Soften").out).toMatch(/as InDraft.*Approved-by:/);
  });

  test.each([
    ["approval", {}, "Approved-by: the product owner"],
    ["a waiver", {}, "Waive: change/locked-field it was agreed"],
    ["a redraft", { status: "InDraft" }, "The first wording asked too much."],
  ])("%s leaves a warning with both texts", (_, fields, body) => {
    const verdict = verdictOf(softened().edit(1, fields), `[Plan] Soften\n\n${body}`);
    expect(verdict).toMatchObject({ errors: [], warnings: ["change/locked-field"] });
    for (const text of [verdict.hook, textOf(verdict, "change/locked-field")]) expect(text).toMatch(BOTH);
  });

  test("the printed placeholder approves nothing", () => {
    expectRefused(softened().tryCommit("[Plan] Soften\n\nApproved-by: <their name>"), "change/locked-field");
  });

  test("a task's check is locked once it has one", () => {
    const repo = working();
    repo.edit(1, { verify: "npm test" }).commit("[Plan] Add a check");
    expectRefused(repo.edit(1, { verify: "true" }).tryCommit("[Plan] Ease the check"), "change/locked-field");
  });

  test("an archived summary cannot come back with other acceptance", () => {
    const repo = working();
    finish(repo);
    const [done, other] = repo.tasks();
    const summary = { id: 1, title: done.title, status: "Done" };
    repo
      .setTasks([other])
      .write("archive/task_archive_1.json", ledgerText([summary]))
      .commit("[Plan] Archive");
    repo.remove("archive").setTasks([{ ...done, acceptance: SOFT }, other]);
    expectRefused(repo.tryCommit("[Plan] Bring it back"), "change/locked-field");
    expect(verdictOf(repo.setTasks([done, other]), "[Plan] Bring it back").findings).toEqual([]);
  });
});

describe("what a message says of the work", () => {
  const check = (repo, body) => repo.check(["--message", completed(1, body)]);

  test("evidence says what was run, and that it passed", () => {
    const repo = finishing(working());
    repo.git("add", "-A");
    const levels = (body) =>
      check(repo, `Evidence: ${body}`)
        .findings.filter(({ rule }) => rule === "message/evidence")
        .map(({ severity }) => severity);
    for (const body of ["L3", "L1-L3 ()", "L3 (<what you ran and saw>)"]) expect(levels(body), body).toEqual(["error"]);
    for (const body of [
      "none, L3 was not run",
      "L3 (1 failed, 0 passed)",
      "L3 (didn't run the tests)",
      "L3（2 个测试失败）",
    ])
      expect(levels(body), body).toEqual(["warning"]);
    for (const body of [
      "L3 (3 tests that failed now pass)",
      "L3 (14 passed, 0 failed)",
      "L1 (a wrong password fails with 401)",
      "L3 (npm test: none failed)",
    ])
      expect(levels(body), body).toEqual([]);
  });

  test("acceptance ticks each item, and no other", () => {
    const acceptance = [...task(1).acceptance, ...SOFT];
    const repo = finishing(working({ tasks: [task(1, { status: "InProgress", acceptance })] }));
    repo.git("add", "-A");
    const errors = (items) => check(repo, `Evidence: L3 (npm test)\nAcceptance: ${items}`).errors;
    for (const items of [
      "[x] GWT-1 PASS",
      "[x] it loads",
      "[x] GWT-1 PASS [x] GWT-7 PASS",
      "[x] GWT-1 PASS [x] GWT-1 PASS",
      "1/2 pass",
    ])
      expect(errors(items), items).toEqual(["message/acceptance"]);
    for (const items of [
      "[x] GWT-1 PASS [x] GWT-2 PASS",
      "[x] GWT-1~2 PASS",
      "\n- [x] it loads\n- [x] 404 is shown",
      "all pass",
      "[x] 2/2 PASS",
    ])
      expect(errors(items), items).toEqual([]);
  });

  test.each([
    ["1/5", []],
    ["9/5", ["message/status"]],
    ["2/5", ["message/status"]],
    ["1/9", ["message/status"]],
  ])("(ahead %s) is compared with the ledger", (figures, errors) => {
    const repo = working({
      tasks: [task(1, { status: "InReview" }), task(2, { status: "InProgress", blocked_by: [1] })],
    });
    const message = `[Task#2] Task 2 (ahead ${figures}, blocked_by Task#1)\n\nEvidence: L3 (npm test)`;
    expect(verdictOf(repo.edit(2, { status: "InReview" }).write("2.ts", "x"), message).errors).toEqual(errors);
  });

  test("a checkpoint or follow-up may have a subject of its own, but not another task's title", () => {
    const repo = working();
    expect(verdictOf(repo.write("a.ts", "a"), "[Task#1] Lay out the fields - checkpoint").findings).toEqual([]);
    expect(verdictOf(repo.write("a.ts", "b"), "[Task#1] Task 2 - checkpoint").warnings).toEqual(["message/title"]);
    finish(repo);
    expect(verdictOf(repo.write("a.ts", "c"), "[Task#1] Mend a typo - follow-up").findings).toEqual([]);
  });
});

describe("Done needs work", () => {
  test("git commit -am that leaves a new file out is refused, and the remedy works", () => {
    const repo = finishing(working());
    const result = repo.tryGit(["commit", "-am", completed(1)]);
    expectRefused(result, "commit/no-work");
    repo.git(.../git (add .*)/.exec(result.out)[1].split(" "));
    repo.git("commit", "-am", completed(1));
  });

  test("with nothing unstaged it is a warning, and after a checkpoint nothing", () => {
    const repo = working();
    expect(verdictOf(repo.edit(1, { status: "Done" }), completed(1))).toMatchObject({
      errors: [],
      warnings: ["commit/no-work"],
    });
    repo.write("2.ts", "x").commit(checkpoint(2));
    expect(verdictOf(repo.edit(2, { status: "Done" }), completed(2)).findings).toEqual([]);
  });

  test("under another untagged mode it stays a warning", () => {
    const result = finishing(working({ config: "untagged: allow" })).tryGit(["commit", "-am", completed(1)]);
    expect([result.code, rulesIn(result, "warning")]).toEqual([0, ["commit/no-work"]]);
  });

  test("the work cannot be moved into follow-ups, and an approved task may still get small ones", () => {
    const repo = working();
    const followUp = "[Task#1] Task 1 - follow-up";
    repo.edit(1, { status: "Done" }).commit(completed(1));
    repo.write("a.ts", lines(1500)).commit(followUp);
    expectRefused(repo.write("b.ts", lines(1500)).tryCommit(followUp), "commit/large");
    repo.commit(`${followUp}\n\nApproved-by: the team lead`);
    repo.write("c.ts", lines(5)).commit(followUp);
    expect(verdictOf(repo.write("d.ts", lines(3000)), followUp).errors).toEqual(["commit/large"]);
  });
});

describe("what is no fault", () => {
  test("lost Done tasks that are put back complete nothing, and are still locked", () => {
    const repo = working();
    finish(repo);
    const whole = repo.tasks();
    repo.setTasks(whole.slice(1)).force("[Plan] Oops");
    repo.write("a.ts", "a").commit(checkpoint(2));
    expectRefused(
      repo.setTasks(whole).edit(1, { acceptance: SOFT }).tryCommit("[Plan] Put back"),
      "change/locked-field",
    );
    expect(verdictOf(repo.setTasks(whole), "[Plan] Put back").findings).toEqual([]);
  });

  test("a lost open task cannot come back as Done", () => {
    const repo = working();
    repo.setTasks([underway(2)[1]]).force("[Plan] Oops");
    expectRefused(
      repo.setTasks(underway(2)).edit(1, { status: "Done" }).tryCommit("[Plan] Put back"),
      "message/unnamed-completion",
    );
  });

  test("untracking a ledger that the config names and git ignores is a warning", () => {
    const repo = working();
    repo.write(".gitignore", "task.json\n").git("rm", "-q", "--cached", "task.json");
    expectRefused(repo.tryCommit("[Plan] Untrack"), "change/task-lost");
    const verdict = verdictOf(repo.write("dtask-lint.yaml", "ledger: task.json"), "[Plan] Untrack");
    expect(verdict).toMatchObject({ errors: [], warnings: ["change/task-lost"] });
  });

  test("so is removing an empty one", () => {
    const verdict = verdictOf(createRepo({ tasks: [], config: "" }).remove("task.json"), "[Plan] Drop the ledger");
    expect(verdict).toMatchObject({ errors: [], warnings: ["change/task-lost"] });
  });
});
