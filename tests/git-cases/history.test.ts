import { describe, expect, test } from "vitest";
import { createRepo, expectRefused, rulesIn } from "../support/repo.js";
import { checkpoint, completed, ledgerText, task } from "../support/tasks.js";

const underway = (count) => Array.from({ length: count }, (_, index) => task(index + 1, { status: "InProgress" }));

/** Does `theirs` on a new branch `side`, then `ours` on main. */
function diverge(repo, theirs, ours) {
  repo.git("switch", "-qc", "side");
  theirs(repo);
  repo.git("switch", "-q", "main");
  ours(repo);
  return repo;
}
const finish = (id) => (repo) => repo.edit(id, { status: "Done" }).write(`${id}.ts`, "code").commit(completed(id));
const plan = (id, fields) => (repo) => repo.edit(id, fields).commit("[Plan] Change\n\nAs agreed.");
const add = (added) => (repo) => repo.setTasks([...repo.tasks(), added]).commit("[Plan] Add");

/** Starts a merge and resolves it by hand to these tasks. Returns the hook's result, after checking that a range agrees. */
function resolveTo(repo, tasks) {
  repo.tryGit(["merge", "--no-commit", "--no-ff", "side"]);
  const result = repo.setTasks(tasks).tryCommit("Merge side");
  if (result.code !== 0) repo.force("Merge side");
  // The hook adds the trailer that a forced commit lacks.
  const errors = repo.check(["--last"]).errors.filter((rule) => rule !== "message/unnamed-completion");
  expect(errors).toEqual(rulesIn(result));
  return result;
}

describe("merges", () => {
  test("a cycle that only the clean merge makes is refused", () => {
    const repo = diverge(
      createRepo({ tasks: [task(1), task(2)] }),
      plan(1, { blocked_by: [2] }),
      plan(2, { blocked_by: [1] }),
    );
    expectRefused(repo.tryGit(["merge", "--no-edit", "side"]), "deps/cycle");
  });

  test("five finished tasks come in, and nothing is cleared in the middle", () => {
    const finishFive = (repo) => [1, 2, 3, 4, 5].map((id) => finish(id)(repo));
    const repo = diverge(createRepo({ tasks: underway(6) }), finishFive, add(task(7, { blocked_by: [1] })));
    repo.git("merge", "--no-commit", "side");
    expect(rulesIn(repo.commit("Merge side"), "warning")).toEqual(["deps/done"]);
    expect(repo.tasks("HEAD")[6].blocked_by).toEqual([1]);
    expect(repo.check(["--all"]).errors).toEqual([]);
  });

  test("an octopus merge passes", () => {
    const repo = diverge(createRepo({ tasks: underway(3) }), finish(1), () => {});
    repo.git("switch", "-qc", "third");
    finish(3)(repo);
    repo.git("switch", "-q", "main");
    finish(2)(repo);
    repo.git("merge", "--no-edit", "side", "third");
    expect(repo.check(["--all"]).errors).toEqual([]);
  });

  test("taking one side drops a task or a Done, and is refused", () => {
    const both = (repo) => [finish(1)(repo), add(task(3))(repo)];
    const repo = diverge(createRepo({ tasks: underway(2) }), both, plan(1, { status: "InReview" }));
    expectRefused(resolveTo(repo, repo.tasks()), "change/task-lost", "change/reopened");
  });

  test("a task set to Done while resolving is refused", () => {
    const repo = diverge(
      createRepo({ tasks: underway(1) }),
      plan(1, { status: "InReview" }),
      plan(1, { status: "InSpec" }),
    );
    expectRefused(resolveTo(repo, [task(1, { status: "Done" })]), "message/evidence");
  });

  test.each(["InReview", "InSpec"])("where the parents conflict, %s passes", (status) => {
    const repo = diverge(
      createRepo({ tasks: underway(1) }),
      plan(1, { status: "InReview" }),
      plan(1, { status: "InSpec" }),
    );
    expect(resolveTo(repo, [task(1, { status })]).code).toBe(0);
  });

  test("a requirement changed the right way on one side comes in, and undoing it is refused", () => {
    const reword = (repo) => [plan(1, { status: "InDraft", title: "New" })(repo), plan(1, { status: "InSpec" })(repo)];
    const make = () => diverge(createRepo({ tasks: [task(1), task(2)] }), reword, plan(2, { status: "InProgress" }));
    expect(resolveTo(make(), [task(1, { title: "New" }), task(2, { status: "InProgress" })]).code).toBe(0);
    expectRefused(resolveTo(make(), [task(1), task(2, { status: "InProgress" })]), "change/locked-field");
  });

  test("a task that one side finished may stay as it was finished, whatever the other side planned for it", () => {
    const replan = plan(2, { status: "InDraft", title: "New", blocked_by: [1] });
    const repo = diverge(createRepo({ tasks: underway(2) }), replan, finish(2));
    expect(resolveTo(repo, repo.tasks()).code).toBe(0);
  });

  test("of two new tasks with one id, one may get a fresh id, and neither may be dropped", () => {
    const theirs = task(2, { title: "Theirs", status: "Done" });
    const addDone = (repo) =>
      repo.setTasks([task(1), theirs]).commit("[Task#2] Theirs - completed\n\nEvidence: L3 (ran it)");
    const make = () => diverge(createRepo({ tasks: [task(1)] }), addDone, add(task(2)));
    expect(resolveTo(make(), [task(1), task(2), { ...theirs, id: 3 }]).code).toBe(0);
    expectRefused(resolveTo(make(), [task(1), task(2)]), "change/task-lost");
  });

  test("a branch from before the ledger merges in either direction", () => {
    const repo = diverge(
      createRepo({ files: { "a.ts": "a" } }),
      (side) => side.write("b.ts", "b").commit("old habits"),
      (main) => main.setTasks([task(1, { status: "Done" })]).commit("[Plan] Import"),
    );
    repo.git("switch", "-q", "side");
    repo.git("merge", "--no-edit", "main");
    expect(repo.check(["--all"]).findings).toEqual([]);
  });

  test("a rebase that stops on a conflict clears nothing", () => {
    const link = (repo) => plan(2, { blocked_by: [1] })(repo.write("a.ts", "side").force(checkpoint(2)) && repo);
    const repo = diverge(createRepo({ tasks: [...underway(1), task(2)] }), link, finish(1));
    repo.git("switch", "-q", "side");
    repo.tryGit(["rebase", "-i", "main"], { env: { GIT_SEQUENCE_EDITOR: "sed -i.bak 2s/pick/edit/" } });
    repo.git("commit", "--amend", "--no-edit");
    repo.git("rebase", "--continue");
    expect(repo.tasks("HEAD")[1].blocked_by).toEqual([1]);
  });
});

describe("reverts", () => {
  function afterDependent(status) {
    const repo = createRepo({ tasks: [...underway(1), task(2, { blocked_by: [1] })] });
    finish(1)(repo);
    const completion = repo.git("rev-parse", "HEAD");
    if (status === "Done") finish(2)(repo);
    else plan(2, { status })(repo);
    return { repo, completion };
  }

  test.each(["InProgress", "Done"])("of a completion whose dependent is %s passes, with warnings", (status) => {
    const { repo, completion } = afterDependent(status);
    repo.tryGit(["revert", "--no-commit", completion]);
    repo.setTasks([...underway(1), task(2, { status, blocked_by: [1] })]).git("add", "-A");
    const result = repo.tryGit(["commit", "--no-edit"]);
    expect(result.code, result.out).toBe(0);
    expect(repo.check(["--last"])).toMatchObject({ errors: [], warnings: ["deps/started-early", "change/reopened"] });
    expect(repo.check().errors).toEqual([]);
  });

  test("a reapply, and a revert whose hash a rebase has changed, pass", () => {
    const repo = diverge(
      createRepo({ tasks: underway(2) }),
      (side) => [finish(1)(side), side.git("revert", "--no-edit", "HEAD"), side.git("revert", "--no-edit", "HEAD")],
      finish(2),
    );
    repo.git("rebase", "main", "side");
    expect(repo.check(["--all"])).toMatchObject({ errors: [], summary: { commits: 5 } });
  });

  test("a revert by reference passes, with the shortest hash and with one that a rebase has changed", () => {
    const repo = createRepo({ tasks: underway(1) });
    finish(1)(repo);
    repo.git("-c", "core.abbrev=4", "revert", "--no-commit", "--reference", "HEAD");
    const reference = repo.read(".git/MERGE_MSG").match(/^This reverts commit \w{4,6} .*/m)[0];
    repo.commit(`Take the login back\n\n${reference.replace(/ \(.*/, ".")}`);
    repo.commit(`Take the login back\n\n${reference.replace(/commit \w+/, "commit 0000000")}`, "--amend");
    expect(repo.check(["--last"])).toMatchObject({ errors: [], warnings: ["change/reopened"] });
  });

  test("one revert of several commits passes once it names each, as its refusal says", () => {
    const repo = createRepo({ tasks: underway(2) });
    finish(1)(repo);
    finish(2)(repo);
    const ids = repo.git("rev-list", "-2", "HEAD").split("\n");
    repo.git("revert", "--no-commit", ...ids);
    expect(repo.tryGit(["commit", "--no-edit"]).out).toContain("must name each");
    repo.commit(`Revert the login\n\n${ids.map((id) => `This reverts commit ${id}.`).join("\n")}`);
    expect(repo.check(["--last"])).toMatchObject({ errors: [], warnings: ["change/reopened", "change/reopened"] });
  });

  test("a revert of a merge passes", () => {
    const repo = diverge(createRepo({ tasks: underway(2) }), finish(1), finish(2));
    repo.git("merge", "--no-edit", "side");
    repo.git("revert", "--no-edit", "-m", "1", "HEAD");
    expect(repo.check(["--last"]).errors).toEqual([]);
  });

  test.each([
    ["another file", (repo) => repo.write("extra.ts", "x"), "message/header"],
    ["another task's status", (repo) => repo.edit(2, { status: "InProgress" })],
    ["a value that the task never had", (repo) => repo.edit(1, { status: "Cancelled" })],
  ])("a revert that also changes %s is none", (_, more, rule = "change/reopened") => {
    const repo = createRepo({ tasks: underway(2) });
    finish(1)(repo);
    finish(2)(repo);
    repo.git("revert", "--no-commit", "HEAD~1");
    more(repo).git("add", "-A");
    expect(rulesIn(repo.tryGit(["commit", "--no-edit"]))).toContain(rule);
  });
});

describe("squashes", () => {
  function busyBranch() {
    return diverge(
      createRepo({ tasks: [task(1, { status: "InDraft" }), task(2, { blocked_by: [1] }), task(3)] }),
      (repo) => {
        plan(1, { status: "InSpec", steps: ["Write it well"] })(repo);
        repo.edit(1, { status: "InProgress" }).write("1.ts", "start").commit(checkpoint(1));
        repo.edit(1, { status: "InReview" }).commit(completed(1, "Evidence: L4 (looked)\nStatus: InReview"));
        repo
          .edit(2, { status: "InReview" })
          .write("2.ts", "x")
          .commit("[Task#2] Task 2 (超前 1/5, blocked_by Task#1)\n\nEvidence: L3 (ran it)");
        finish(1)(repo);
        repo.write("1.ts", "typo").commit("[Task#1] Task 1 - follow-up");
        repo.write("3.ts", "x").commit(checkpoint(3));
        plan(3, { status: "Cancelled" })(repo);
      },
      () => {},
    );
  }
  const hostMessage = (repo) => `Login (#12)\n\n${repo.git("log", "--reverse", "--format=* %B", "main..side")}`;

  test("git merge --squash passes if the commits did", () => {
    const repo = busyBranch();
    repo.git("merge", "--squash", "side");
    repo.git("commit", "--no-edit");
    expect(repo.check(["--last"])).toMatchObject({ errors: [], warnings: ["change/unconfirmed"] });
  });

  test("so does a host's squash, but each part answers for its own fields", () => {
    const repo = busyBranch();
    const message = hostMessage(repo);
    repo.git("merge", "--squash", "side");
    expectRefused(repo.tryCommit(message.replace("L3 (npm test)", "L5")), "message/evidence");
    expectRefused(repo.edit(3, { status: "Done" }).tryCommit(message), "message/unnamed-completion");
    repo.edit(3, { status: "Cancelled" }).commit(message);
  });

  test("so do commits that rebase -i squashes into one", () => {
    const repo = busyBranch();
    repo.git("switch", "-q", "side");
    repo.tryGit(["rebase", "-i", "main"], { env: { GIT_SEQUENCE_EDITOR: "sed -i.bak '2,$s/^pick/squash/'" } });
    expect(repo.check(["--from", "main"])).toMatchObject({
      errors: [],
      warnings: ["change/unconfirmed"],
      summary: { commits: 1 },
    });
  });

  test("a completion keeps its own fields when a follow-up is squashed into it", () => {
    const repo = createRepo({ tasks: underway(1) })
      .edit(1, { status: "Done" })
      .write("a.ts", "a");
    repo.commit(`${completed(1)}\n\n[Task#1] Task 1 - follow-up\n\nStatus: Done`);
    expect(repo.check(["--last"]).findings).toEqual([]);
  });

  test("a squash of bookkeeping commits is bookkeeping, and hides no reworded task", () => {
    const reword = (repo) => [plan(1, { status: "InDraft", title: "New" })(repo), plan(1, { status: "InSpec" })(repo)];
    const repo = diverge(createRepo({ tasks: [task(1)] }), reword, () => {});
    const message = hostMessage(repo);
    repo.git("merge", "--squash", "side");
    expectRefused(repo.tryCommit(message), "change/locked-field");
    repo.commit(`${message}\nApproved-by: the product owner`);
    expect(repo.tasks("HEAD")[0].title).toBe("New");
  });
});

describe("old faults", () => {
  test("are counted and do not block, while a second one in the same field does", () => {
    const repo = createRepo({
      tasks: [task(1, { status: "InDraft", acceptance: ["vague"], blocked_by: [9] }), task(2)],
    });
    expect(repo.write("a.ts", "a").commit(checkpoint(2)).out).toContain("2 older faults");
    repo.edit(1, { acceptance: [task(1).acceptance[0], "vague still"] }).commit("[Plan] Reword");
    const result = repo.edit(1, { acceptance: ["new", "vague still"] }).tryCommit("[Plan] More");
    expectRefused(result, "task/acceptance-gwt");
    expect(result.out).toContain("item 1");
  });

  test.each([
    ["ledger/syntax", ledgerText([task(1)]).slice(0, -3)],
    ["ledger/duplicate-id", ledgerText([task(1), task(1)])],
    ["deps/cycle", ledgerText([task(1, { blocked_by: [1] })])],
  ])("%s blocks at any age at commit time, and in a range only where it came in", (rule, text) => {
    const repo = createRepo({ files: { "task.json": text } }).write("a.ts", "a");
    expectRefused(repo.tryCommit(checkpoint(1)), rule);
    repo.force(checkpoint(1));
    expect(repo.check(["--last"]).errors).toEqual([]);
  });

  test("after a ledger that does not parse, the last one that does is compared", () => {
    const repo = createRepo({ tasks: underway(3) });
    repo.write("task.json", "{").force(completed(1));
    const done = underway(3).map((each) => ({ ...each, status: "Done" }));
    expectRefused(
      repo.setTasks(done.slice(0, 2)).tryCommit("[Plan] Mend"),
      "change/task-lost",
      "message/unnamed-completion",
    );
    repo.setTasks([done[0], ...underway(3).slice(1)]).commit("[Plan] Mend");
  });

  test("a failed review is a warning at every gate, however long ago it was", () => {
    const repo = createRepo({
      tasks: [task(1, { status: "InReview" }), task(2, { status: "InReview", blocked_by: [1] }), task(3)],
    });
    expect(rulesIn(plan(1, { status: "InProgress" })(repo), "warning")).toEqual(["deps/started-early"]);
    plan(3, { status: "InProgress" })(repo);
    expect(repo.check().errors).toEqual([]);
    expectRefused(repo.edit(2, { status: "Done" }).tryCommit(completed(2)), "deps/started-early");
  });
});

describe("every fault has a way out", () => {
  const started = (id, fields) => task(id, { status: "InProgress", ...fields });
  test.each([
    ["a status", [started(1, { status: "finished" })], [started(1, { status: "Done" })]],
    ["a status in lower case", [started(1, { status: "done" })], [started(1, { status: "Done" })]],
    ["a locked field", [started(1, { category: "docs", steps: [] })], [started(1)]],
    ["a missing id", [started(undefined, { title: "Task 1", status: "Done" })], [task(1, { status: "Done" })]],
    [
      "a misspelt key",
      [task(1, { status: "InReview" }), started(2, { blocked_by: undefined, blockedBy: [1] })],
      [task(1, { status: "InReview" }), started(2, { blocked_by: [1] })],
    ],
    [
      "a cyclic edge",
      [started(1, { blocked_by: [2] }), task(2, { blocked_by: [1] })],
      [started(1), task(2, { blocked_by: [1] })],
    ],
    ["an unknown blocker", [started(1, { blocked_by: [9] })], [started(1)]],
    [
      "a cancelled blocker",
      [task(1, { status: "Cancelled" }), started(2, { blocked_by: [1] })],
      [task(1, { status: "Cancelled" }), started(2)],
    ],
    [
      "a colliding id",
      [task(1), task(1, { title: "B", status: "Done" })],
      [task(1), task(2, { title: "B", status: "Done" })],
    ],
    ["a task that stands twice", [started(1), started(1)], [started(1)]],
    ["a colliding copy", [started(1), started(1)], [started(1), started(2, { title: "Task 1" })]],
  ])("mending %s fires nothing", (_, before, after) => {
    const repo = createRepo({ tasks: before, config: "rules: {change/unconfirmed: error, change/unrecorded: error}" });
    repo.setTasks(after).commit("[Plan] Mend");
    expect(repo.check(["--last"]).errors).toEqual([]);
  });
});
