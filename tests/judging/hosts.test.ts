import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { holds } from "../support/property.js";
import { bad, withRemote } from "../support/remote.js";
import { createRepo, Repo, rulesIn, scratch } from "../support/repo.js";
import { checkpoint, completed, task } from "../support/tasks.js";
import {
  checkPush,
  checkRequest,
  finish,
  finishing,
  GITHUB,
  gitHubEvent,
  SOFT,
  underway,
  verdictOf,
  working,
} from "./support.js";

function asHost(repo, host, ...args) {
  const { code, out } = repo.tryGit(args, { env: host === "github" ? GITHUB : {} });
  expect(code, out).toBe(0);
}

const byGitHub = (repo, message) => [repo.git("add", "-A"), asHost(repo, "github", "commit", "-q", "-m", message)];

describe("commits that a host made", () => {
  test("on a branch they have a free header, and answer for all else", () => {
    const repo = working({ hooks: false });
    repo.git("switch", "-q", "-c", "side");
    byGitHub(repo.write("a.ts", "a"), "Apply suggestions from code review");
    repo.write("a.ts", "b").commit("Apply 1 suggestion(s) to 1 file(s)");
    expect(checkRequest(repo).findings).toEqual([]);
    byGitHub(finishing(repo), "Update task.json");
    expect(checkRequest(repo).errors).toContain("message/evidence");
  });

  test.each(["github", "gitlab"])(
    "on %s's default branch, only broken lists and lost or reopened tasks are errors",
    (host) => {
      const repo = working({ tasks: [...underway(3), task(4, { status: "Done" })], hooks: false });
      const push = (message) => {
        const before = repo.git("rev-parse", "HEAD");
        repo.git("add", "-A");
        asHost(repo, host, "commit", "-q", "-m", message);
        return checkPush(repo, before, host);
      };
      const squash = finishing(repo).edit(1, { acceptance: SOFT });
      const told = ["change/locked-field", "message/header", "message/unnamed-completion"];
      expect(push("Login (#1)"), squash.root).toMatchObject({ errors: [], warnings: told });
      repo
        .setTasks(repo.tasks().filter(({ id }) => id !== 2))
        .edit(4, { status: "InSpec" })
        .edit(3, { blocked_by: [3] });
      const errors = push("Tidy (#2)").findings.filter(({ severity, commit }) => severity === "error" && commit);
      expect(errors.map(({ rule }) => rule).sort()).toEqual(["change/reopened", "change/task-lost", "deps/cycle"]);
    },
  );

  test("a protected branch counts as the default one", () => {
    const repo = working({ hooks: false });
    const before = repo.git("rev-parse", "HEAD");
    repo.git("switch", "-q", "-c", "stable");
    byGitHub(finishing(repo), "Login");
    const after = repo.git("rev-parse", "HEAD");
    const gitHub = gitHubEvent(repo, "push", { before, after, ref: "refs/heads/stable" }).env;
    const gitLab = { GITLAB_CI: "true", CI_DEFAULT_BRANCH: "main", CI_COMMIT_BRANCH: "stable" };
    for (const [env, key] of [
      [gitHub, "GITHUB_REF_PROTECTED"],
      [gitLab, "CI_COMMIT_REF_PROTECTED"],
    ])
      expect(["false", "true"].map((value) => repo.check([], { env: { ...env, [key]: value } }).code)).toEqual([1, 0]);
  });

  test("a person's own push to GitHub's default branch is judged in full", () => {
    const repo = working({ hooks: false });
    const before = repo.git("rev-parse", "HEAD");
    bad(repo);
    expect(checkPush(repo, before).errors).toEqual(["message/header"]);
  });

  test.each(["squash", "merge"])(
    "GitHub's Revert button passes after a %s, in its pull request and on main",
    (button) => {
      const repo = working({ hooks: false });
      repo.git("switch", "-q", "-c", "side");
      finish(repo);
      repo.git("switch", "-q", "main");
      repo.git("merge", "--no-commit", button === "squash" ? "--squash" : "--no-ff", "side");
      byGitHub(repo, button === "squash" ? "Add login (#1)" : "Merge pull request #1 from side\n\nAdd login");
      const before = repo.git("rev-parse", "HEAD");
      repo.git("switch", "-q", "-c", "revert-1");
      repo.git("revert", "--no-commit", ...(button === "merge" ? ["-m", "1"] : []), "HEAD");
      byGitHub(repo, 'Revert "Add login"');
      expect(checkRequest(repo)).toMatchObject({ errors: [], warnings: ["change/reopened"] });
      repo.git("switch", "-q", "main");
      repo.git("merge", "--squash", "revert-1");
      byGitHub(repo, "Take the login out (#2)");
      expect(checkPush(repo, before).errors).toEqual([]);
    },
  );
});

test("pre-push does not judge what another remote has, as when a fork is synced", () => {
  const { repo } = withRemote();
  const upstream = new Repo(scratch());
  upstream.git("clone", "-q", repo.root, ".");
  bad(upstream);
  repo.git("remote", "add", "upstream", upstream.root);
  repo.git("pull", "-q", "upstream", "main");
  expect(repo.tryGit(["push", "origin", "main"]).code).toBe(0);
  bad(repo);
  expect(repo.tryGit(["push", "origin", "main"]).code).toBe(1);
});

test("a backport of a task that the branch lacks is a warning", () => {
  const repo = working().write("fix.ts", "x");
  const verdict = verdictOf(repo, `${completed(9)}\n(cherry picked from commit ${"a1".repeat(20)})`);
  expect(verdict).toMatchObject({ errors: [], warnings: ["message/unknown-task"] });
});

test("a pull request that passed leaves the default branch green, under every button and squash message", () => {
  const plan = (repo, id, fields) => repo.edit(id, fields).commit("[Plan] Change\n\nAs agreed.");
  /** Each is lawful work on one task that is InSpec. */
  const STORIES = {
    finish: (repo, id) => finish(repo, id),
    steps(repo, id) {
      repo.edit(id, { status: "InProgress" }).write(`${id}.ts`, "start").commit(checkpoint(id));
      finish(repo, id);
      repo.write(`${id}.ts`, "typo").commit(`[Task#${id}] Mend a typo - follow-up`);
    },
    review: (repo, id) =>
      repo
        .edit(id, { status: "InReview" })
        .write(`${id}.ts`, "x")
        .commit(completed(id, "Evidence: L4 (looked)\nStatus: InReview")),
    redraft(repo, id) {
      plan(repo, id, { status: "InDraft", acceptance: SOFT });
      plan(repo, id, { status: "InSpec" });
      finish(repo, id);
    },
    large: (repo, id) =>
      finishing(repo, id)
        .write(`big-${id}.ts`, "x\n".repeat(2100))
        .commit(`${completed(id)}\nApproved-by: the lead`),
    cancel: (repo, id) => plan(repo, id, { status: "Cancelled" }),
    reverted: (repo, id) => [finish(repo, id), repo.git("revert", "--no-edit", "HEAD")],
    chore: (repo, id) => repo.write(`docs/${id}.md`, "x").commit("docs: explain"),
  };
  const log = (repo, format, branch) =>
    repo.git("log", "--reverse", "--no-merges", `--format=${format}`, `main..${branch}`);
  const squash = (message) => (repo, host, branch) => {
    const text = message(repo, branch);
    repo.git("merge", "--squash", "-X", "theirs", branch);
    asHost(repo, host, "commit", "-q", "--allow-empty", "-m", text);
  };
  const BUTTONS = {
    merge: (repo, host, branch) =>
      asHost(repo, host, "merge", "--no-ff", "-X", "theirs", "-m", `Merge branch '${branch}'\n\nLogin`, branch),
    mergeWithTitle: (repo, host, branch) =>
      asHost(
        repo,
        host,
        "merge",
        "--no-ff",
        "-X",
        "theirs",
        "-m",
        `${log(repo, "%s", branch).split("\n")[0]} (#1)`,
        branch,
      ),
    rebase: (repo, host, branch) =>
      asHost(
        repo,
        host,
        "cherry-pick",
        "--keep-redundant-commits",
        "-X",
        "theirs",
        ...log(repo, "%H", branch).split("\n"),
      ),
    title: squash(() => "Login (#1)"),
    description: squash(() => "Login (#1)\n\nAdds the form.\n\n- [x] Tests pass"),
    firstCommit: squash((repo, branch) => `${log(repo, "%s", branch).split("\n")[0]} (#1)`),
    details: squash((repo, branch) => `Login (#1)\n\n${log(repo, "* %B", branch)}`),
  };

  /** Main and the branch each add a Task#4, and the branch gives its own a fresh id when it merges main. */
  function collide(repo) {
    repo.setTasks([...repo.tasks(), task(4, { title: "Ours" })]).commit("[Plan] Add");
    repo.edit(4, { status: "Done" }).write("4.ts", "x").commit("[Task#4] Ours - completed\n\nEvidence: L3 (npm test)");
    const ours = repo.tasks();
    repo.git("switch", "-q", "main");
    repo.setTasks([...repo.tasks(), task(4)]).commit("[Plan] Add");
    repo.git("switch", "-q", "first");
    repo.tryGit(["merge", "--no-commit", "main"]);
    repo.setTasks([...ours.slice(0, 3), task(4), { ...ours[3], id: 5 }]).commit("Merge main");
  }

  const story = fc.constantFrom(...Object.keys(STORIES));
  const button = fc.constantFrom(...Object.keys(BUTTONS));
  const shape = fc.constantFrom("single", "stacked", "renumbered");
  const repo = createRepo({ tasks: [task(1), task(2), task(3)], config: "", hooks: false });
  const start = repo.git("rev-parse", "HEAD");
  const property = fc.property(
    fc.constantFrom("github", "gitlab"),
    shape,
    story,
    story,
    button,
    button,
    (host, kind, one, two, first, second) => {
      repo.git("checkout", "-q", "-f", "-B", "main", start);
      repo.git("switch", "-q", "-C", "first");
      STORIES[one](repo, 1);
      if (kind === "renumbered") collide(repo);
      if (kind === "stacked") repo.git("switch", "-q", "-C", "second");
      STORIES[two](repo, 2);
      if (kind === "stacked") expect(checkRequest(repo, { host, target: "first" }).errors).toEqual([]);
      for (const [branch, pressed] of kind === "stacked"
        ? [
            ["first", first],
            ["second", second],
          ]
        : [["first", first]]) {
        repo.git("switch", "-q", branch);
        const request = checkRequest(repo, { host });
        expect(request.errors, request.out).toEqual([]);
        repo.git("switch", "-q", "main");
        const before = repo.git("rev-parse", "HEAD");
        // A host offers no rebase for a branch whose commits conflict with main.
        BUTTONS[pressed === "rebase" && (kind === "renumbered" || branch === "second") ? "merge" : pressed](
          repo,
          host,
          branch,
        );
        const pushed = checkPush(repo, before, host);
        expect(pushed.errors, pushed.out).toEqual([]);
      }
    },
  );
  holds(property, 30, { shrinks: false });
});

test("a commit that only looks like GitHub's squash is not pushed", () => {
  const { repo } = withRemote();
  repo.git("switch", "-q", "-c", "side");
  finishing(repo).git("add", "-A");
  asHost(repo, "github", "commit", "-q", "--no-verify", "-m", "Login (#1)");
  expect(rulesIn(repo.tryGit(["push", "origin", "side"]))).toContain("message/evidence");
});
