import { describe, expect, test } from "vitest";
import { createRepo } from "../support/repo.js";
import { checkpoint, completed, ledgerText, task } from "../support/tasks.js";
import { checkRequest, finish, finishing, GITHUB, gitHubEvent, working } from "./support.js";

const EVIDENCE = "Evidence: L3 (npm test)";

describe("these words finish a task with no finding", () => {
  test.each([
    ["a scope that sounds like a revert", "", `feat(undo): ${completed(1)}`],
    [
      "a sentence that wraps at status:",
      "",
      completed(1, `It answers with\nstatus: 404 for strangers.\n\n${EVIDENCE}`),
    ],
    [
      "tagged notes under a free header",
      "untagged: allow",
      `feat: login\n\n- [api] a route\n- [ui] a form\n\n${EVIDENCE}`,
    ],
    ["a padded id", "untagged: allow", `feat: login\n\nTask: #01 completed\n${EVIDENCE}`],
  ])("%s", (_, config, message) => {
    const repo = working({ config });
    finishing(repo).commit(message);
    expect(repo.check(["--last"]).findings).toEqual([]);
  });
});

describe("git merge --squash passes with git's message", () => {
  const revert = (repo) => repo.git("revert", "--no-edit", "HEAD");
  const again = (repo) => finish(repo);

  function squashed(config, work) {
    const repo = working({ config });
    repo.git("switch", "-q", "-c", "side");
    work(repo);
    repo.git("switch", "-q", "main");
    repo.git("merge", "--squash", "side");
    repo.git("commit", "--no-edit");
    return repo;
  }

  test.each([
    ["finished again", again],
    ["reapplied", revert],
  ])("of a task that was reverted and %s", (_, last) => {
    const repo = squashed("", (side) => {
      for (const step of [again, revert, last]) step(side);
    });
    expect(repo.check(["--last"]).findings).toEqual([]);
  });

  test("of trailers that took a task through review", () => {
    const repo = squashed("untagged: allow", (side) => {
      side.write("a.ts", "a").commit("feat: a\n\nTask: 1 checkpoint");
      side
        .edit(1, { status: "InReview" })
        .commit("feat: b\n\nTask: 1 completed\nEvidence: L4 (looked)\nStatus: InReview");
      finishing(side).commit(`feat: c\n\n${EVIDENCE}`);
    });
    expect(repo.check(["--last"]).findings).toEqual([]);
  });

  test("of two ledgers' tasks with one id", () => {
    const web = (status) => ledgerText([task(1, { title: "Web", status })]);
    const repo = squashed("ledger: [task.json, web/task.json]", (side) => {
      side.write("web/task.json", web("InProgress")).commit("[Plan] Add the web's ledger");
      side.git("branch", "--force", "main");
      finish(side);
      side.write("web/task.json", web("Done")).write("web/a.ts", "a").commit(`[Task#1] Web - completed\n\n${EVIDENCE}`);
    });
    expect(repo.check(["--last"]).findings).toEqual([]);
  });

  test("and what it lists is the task's work", () => {
    const repo = squashed("", (side) => side.write("a.ts", "a").commit(checkpoint(1)));
    repo.edit(1, { status: "Done" }).commit(completed(1, `Files: a.ts\n${EVIDENCE}`));
    expect(repo.check(["--last"]).findings).toEqual([]);
  });
});

test("release notes may quote a completion", () => {
  const repo = working();
  finish(repo);
  repo.write("CHANGELOG.md", "1.0.0").commit("Release 1.0.0\n\n* [Task#1] Task 1 - completed");
  expect(repo.check(["--last"]).findings).toEqual([]);
});

test("a request may free the headers, and use trailers at once", () => {
  const repo = working();
  repo.git("switch", "-q", "-c", "work");
  repo.write("dtask-lint.yaml", "untagged: allow").commit("[Plan] Free the headers");
  finishing(repo).commit(`feat: login\n\n${EVIDENCE}`);
  expect(checkRequest(repo).findings.map(({ rule }) => rule)).toEqual(["change/config"]);
});

describe("what a host squashed stays green", () => {
  function squashOn(branch, subject, env) {
    const repo = working({ hooks: false });
    const before = repo.git("rev-parse", "HEAD");
    repo.git("switch", "-q", "-C", branch);
    finishing(repo).git("add", "-A");
    repo.tryGit(["commit", "-m", subject], { env });
    return { repo, before, after: repo.git("rev-parse", "HEAD") };
  }

  test("when develop is proposed for main", () => {
    const result = checkRequest(squashOn("develop", "Login (#1)", GITHUB).repo);
    expect(result.errors).toEqual([]);
    expect(result.warnings).toContain("message/unnamed-completion");
  });

  test("when a branch is moved up to main", () => {
    const { repo, before, after } = squashOn("main", "Login");
    const event = gitHubEvent(repo, "push", { before, after, ref: "refs/heads/staging" });
    expect(repo.check([], event).findings).toEqual([]);
  });
});

test("a fault that a commit of the range brought is not told again for the disk", () => {
  const text = "tasks:\n  - {id: 1, status: InDraft}\n  - id: 2\n    title: Mend issue #12 now\n";
  const repo = createRepo({ config: "ledger: task.yaml", hooks: false });
  repo.write("task.yaml", text).force("[Plan] Add tasks");
  const told = repo.check().findings.map(({ rule, message }) => `${rule} ${message}`);
  expect(told.filter((each) => each.startsWith("ledger/syntax"))).toHaveLength(1);
  expect(told).toEqual([...new Set(told)]);
});

test("a shallow clone that hides a task's work does not say that there is none", () => {
  const repo = working({ hooks: false });
  repo.write("a.ts", "a").force(checkpoint(1));
  repo.write("b.ts", "b").force(checkpoint(2));
  repo.edit(1, { status: "Done" }).force(completed(1));
  repo.git("clone", "-q", "--depth=2", `file://${repo.root}`, "clone");
  expect(repo.check(["--last"], { cwd: "clone" }).warnings).not.toContain("commit/no-work");
});
