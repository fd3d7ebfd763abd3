import { describe, expect, test } from "vitest";
import { bad, good, withRemote } from "../support/remote.js";
import { Repo, scratch } from "../support/repo.js";
import { completed, task } from "../support/tasks.js";

const ZEROS = "0".repeat(40);
const GONE = "1234567".padEnd(40, "8");

/** Main has a bad commit, and the branch `side` has a good and a bad one, after which main moved on and was merged in. */
function project() {
  const { repo, remote } = withRemote();
  const start = bad(repo);
  repo.git("switch", "-qc", "side");
  const first = good(repo);
  const culprit = bad(repo);
  repo.git("switch", "-q", "main");
  const main = bad(repo);
  repo.git("switch", "-q", "side");
  repo.git("merge", "--no-edit", "--no-verify", "main");
  repo.git("push", "-q", "--no-verify", "origin", "main", "side");
  const checkout = (branch, ...flags) => {
    const clone = new Repo(scratch());
    clone.git("clone", "-q", "--branch", branch, ...flags, `file://${remote.root}`, ".");
    return clone;
  };
  return { checkout, start, first, culprit, main, tip: repo.git("rev-parse", "side") };
}

function gitHub(clone, name, payload) {
  clone.write(".git/event.json", JSON.stringify({ repository: { default_branch: "main" }, ...payload }));
  return {
    env: {
      CI: "true",
      GITHUB_ACTIONS: "true",
      GITHUB_EVENT_NAME: name,
      GITHUB_EVENT_PATH: `${clone.root}/.git/event.json`,
    },
  };
}
const gitLab = (env) => ({ env: { CI: "true", GITLAB_CI: "true", CI_DEFAULT_BRANCH: "main", ...env } });

function expectJudged(clone, options, commits, culprits) {
  const result = clone.check([], options);
  expect(
    result.findings.map(({ commit }) => commit),
    result.out,
  ).toEqual(culprits);
  expect(result.summary.commits).toBe(commits);
  return result.out;
}

describe("a bare dtask-lint finds its own range", () => {
  test("on GitHub", () => {
    const { checkout, start, first, culprit, main, tip } = project();
    const clone = checkout("side");
    const push = (before, after = tip, ref = "refs/heads/side") => gitHub(clone, "push", { before, after, ref });
    for (const before of [first, culprit, ZEROS, GONE])
      expect(expectJudged(clone, push(before), 3, [culprit])).toContain(`3 commits (origin/main..${tip.slice(0, 7)})`);
    expectJudged(clone, push(tip, ZEROS), 0, []);
    expectJudged(clone, push(start, main, "refs/heads/main"), 1, [main]);
    expect(expectJudged(clone, push(GONE, main, "refs/heads/main"), 3, [start, main])).toContain(
      "1234567 is not in this clone",
    );
    expectJudged(clone, push(ZEROS, main, "refs/tags/v1"), 0, []);
    expectJudged(clone, gitHub(clone, "merge_group", { merge_group: { base_sha: main, head_sha: tip } }), 3, [culprit]);
    expectJudged(clone, gitHub(clone, "workflow_dispatch", {}), 3, [culprit]);
  });

  test("in a pull request the synthetic merge's files are checked, and not its message", () => {
    const { checkout, start, culprit, tip } = project();
    const clone = checkout("side");
    const request = gitHub(clone, "pull_request", {
      pull_request: { base: { sha: start, ref: "main" }, head: { sha: tip } },
    });
    clone.edit(1, { blocked_by: [1] }).force("Merge abc into def");
    expectJudged(clone, request, 3, [culprit, undefined]);
  });

  test("on GitLab", () => {
    const { checkout, start, first, culprit, main, tip } = project();
    const clone = checkout("side");
    const branch = { CI_COMMIT_SHA: tip, CI_COMMIT_BRANCH: "side" };
    expectJudged(clone, gitLab({ ...branch, CI_COMMIT_BEFORE_SHA: culprit }), 3, [culprit]);
    const trunk = { CI_COMMIT_SHA: main, CI_COMMIT_BRANCH: "main", CI_COMMIT_BEFORE_SHA: ZEROS };
    for (const source of ["schedule", "web"])
      expectJudged(clone, gitLab({ ...trunk, CI_PIPELINE_SOURCE: source }), 1, [main]);
    expectJudged(clone, gitLab({ ...branch, CI_COMMIT_BEFORE_SHA: ZEROS }), 3, [culprit]);
    const request = {
      CI_COMMIT_SHA: tip,
      CI_MERGE_REQUEST_DIFF_BASE_SHA: main,
      CI_MERGE_REQUEST_SOURCE_BRANCH_SHA: "",
    };
    expectJudged(clone, gitLab(request), 3, [culprit]);
    expectJudged(
      clone,
      gitLab({ ...request, CI_MERGE_REQUEST_DIFF_BASE_SHA: start, CI_MERGE_REQUEST_SOURCE_BRANCH_SHA: first }),
      1,
      [],
    );
  });

  test("in another CI: what the default branch lacks, else HEAD; outside CI: what no remote has", () => {
    const { checkout, culprit, main } = project();
    const clone = checkout("side");
    expectJudged(clone, { env: { CI: "1" } }, 3, [culprit]);
    expectJudged(checkout("main"), { env: { CI: "1" } }, 1, [main]);
    expect(expectJudged(clone, {}, 0, [])).toContain("0 commits (on no remote)");
    const local = bad(clone);
    expectJudged(clone, {}, 1, [local]);
  });
});

test("a shallow clone that lacks part of the range is exit 2, with the setting to change", () => {
  const { checkout, start, first, tip } = project();
  for (const depth of ["--depth=1", "--depth=2"]) {
    const clone = checkout("side", depth);
    const runs = [
      () => clone.cli([], gitHub(clone, "push", { before: first, after: tip, ref: "refs/heads/side" })),
      () =>
        clone.cli([], gitHub(clone, "pull_request", { pull_request: { base: { sha: start }, head: { sha: tip } } })),
      () => clone.cli([], gitLab({ CI_COMMIT_SHA: tip, CI_COMMIT_BEFORE_SHA: ZEROS, CI_COMMIT_BRANCH: "side" })),
      () => clone.cli(["--all"]),
      () => clone.cli(["--last"]),
    ];
    for (const run of runs)
      expect(run()).toMatchObject({ code: 2, stderr: expect.stringMatching(/fetch-depth: 0.*GIT_DEPTH/) });
  }
  expect(checkout("main", "--depth=2").check(["--last"]).summary.commits).toBe(1);
});

test("in CI the base's faults are warnings, but for ledger/* and cycles", () => {
  const tasks = [
    task(1, { status: "InProgress" }),
    task(2, { blocked_by: [9], category: "docs" }),
    task(3, { blocked_by: [3] }),
  ];
  const { repo } = withRemote(tasks);
  repo.git("switch", "-qc", "side");
  good(repo);
  expect(repo.check().errors).toEqual(["ledger/schema", "deps/cycle", "deps/unknown"]);
  expect(repo.check([], { env: { CI: "true" } })).toMatchObject({
    errors: ["ledger/schema", "deps/cycle"],
    warnings: ["deps/unknown"],
  });
});

test("on GitHub it writes annotations and a step summary without being asked", () => {
  const { repo } = withRemote();
  const before = repo.git("rev-parse", "HEAD");
  repo.edit(1, { status: "Done" }).commit(completed(1));
  const after = repo.setTasks([...repo.tasks(), task(2, { blocked_by: [9] })]).force("[Plan] 100% sure");
  const { env } = gitHub(repo, "push", { before, after, ref: "refs/heads/main" });
  const { code, stdout } = repo.cli([], { env: { ...env, GITHUB_STEP_SUMMARY: `${repo.root}/.git/summary.md` } });
  expect(code).toBe(1);
  expect(stdout).toContain(
    `::error file=task.json,line=30,col=9,title=deps/unknown::Commit ${after.slice(0, 7)} ([Plan] 100%25 sure):%0ATask#2 waits`,
  );
  expect(repo.read(".git/summary.md")).toMatch(
    /\| error \| deps\/unknown \|.*### Finished tasks.*\| Task#1 \| Task 1 \|/s,
  );
});

test("a blobless clone fetches the blobs of a range together", () => {
  const { repo, remote } = withRemote();
  for (let count = 0; count < 12; count++) good(repo.edit(1, { note: count }));
  repo.git("push", "-q", "--no-verify");
  remote.git("config", "uploadpack.allowFilter", "true");
  const clone = new Repo(scratch());
  clone.git("clone", "-q", "--filter=blob:none", `file://${remote.root}`, ".");
  const trace = `${clone.root}/.git/trace`;
  expect(clone.check(["--from", "HEAD~12"], { env: { GIT_TRACE: trace } })).toMatchObject({
    findings: [],
    summary: { commits: 12 },
  });
  expect(clone.read(".git/trace").match(/built-in: git fetch/g).length).toBeLessThan(4);
});
