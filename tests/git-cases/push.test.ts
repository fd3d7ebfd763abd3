import { describe, expect, test } from "vitest";
import { installHooks } from "../support/hooks.js";
import { bad, good, withRemote } from "../support/remote.js";
import { createRepo, expectRefused, Repo, scratch } from "../support/repo.js";
import { completed, task } from "../support/tasks.js";

const push = (repo, ...args) => repo.tryGit(["push", ...args]);

describe("pre-push", () => {
  test("judges every commit that the push adds, not the files on disk", () => {
    const { repo } = withRemote();
    good(repo);
    repo.write("task.json", "{").write("dtask-lint.yaml", "nonsense: 1");
    expect(push(repo)).toMatchObject({ code: 0, stderr: expect.stringContaining("1 commit (main)") });
    repo.git("checkout", ".");
    const culprit = bad(repo);
    good(repo);
    const result = push(repo);
    expectRefused(result, "message/header");
    expect(result.out).toContain(`commit ${culprit.slice(0, 7)}`);
  });

  test("judges several refs, HEAD:x and a branch that is not checked out, each commit once", () => {
    const { repo, remote } = withRemote();
    repo.git("switch", "-qc", "side");
    bad(repo);
    repo.git("branch", "twin");
    expectRefused(push(repo, "origin", "HEAD:refs/heads/x"), "message/header");
    repo.git("switch", "-q", "main");
    good(repo);
    expectRefused(push(repo, "origin", "main", "side", "twin"), "message/header");
    expect(remote.git("for-each-ref", "--format=%(refname)")).toBe("refs/heads/main");
  });

  test("a new branch and a force push over an unfetched tip get the commits that the remote's known refs lack", () => {
    const { repo, remote } = withRemote();
    bad(repo);
    repo.git("push", "--no-verify");
    good(repo);
    expect(push(repo, "origin", "HEAD:refs/heads/new").stderr).toContain("no faults in 1 commit (new)");

    const other = new Repo(scratch());
    other.git("clone", "-q", remote.root, ".");
    other.write("theirs.ts", "x").force("theirs");
    other.git("push");
    good(repo);
    expect(push(repo, "--force")).toMatchObject({ code: 0, stderr: expect.stringContaining("1 commit (main)") });
  });

  test("deleting, an empty push and a tag of a blob pass; a tag's new commits are judged", () => {
    const { repo } = withRemote();
    repo.git("push", "origin", "main:gone");
    repo.git("push", "origin", ":gone");
    repo.git("push");
    repo.git("tag", "blob", "HEAD:task.json");
    repo.git("push", "--tags");
    bad(repo);
    repo.git("tag", "-am", "Release", "v1");
    expectRefused(push(repo, "--tags"), "message/header");
  });

  test("commits from before the set-up commit are not judged, and deleting the config is no way out", () => {
    const repo = createRepo({ tasks: [task(1)] });
    bad(repo);
    repo.write("dtask-lint.yaml", "").force("Set up");
    const remote = new Repo(scratch());
    remote.git("init", "-q", "--bare");
    expect(push(repo, remote.root, "main")).toMatchObject({
      code: 0,
      stderr: expect.stringContaining("not judged: 2 commits"),
    });
    expect(repo.check(["--all"]).errors).toEqual(["message/header"]);
    repo.remove("dtask-lint.yaml").force("[Plan] Drop it");
    bad(repo);
    expectRefused(push(repo, remote.root, "main"), "message/header");
  });

  test("catches what a rebase and a clean cherry-pick let through", () => {
    const { repo } = withRemote();
    repo.git("switch", "-qc", "side");
    repo.edit(1, { status: "Done" }).write("side.ts", "x").commit(completed(1));
    repo.git("switch", "-q", "main");
    repo.edit(1, { status: "Done" }).commit(completed(1));
    repo.git("push");
    repo.git("cherry-pick", "side");
    expectRefused(push(repo), "message/already-done");
    repo.git("rebase", "origin/main", "side");
    expectRefused(push(repo, "origin", "side"), "message/already-done");
  });

  test("the default branch's commits are not judged again after it is merged in", () => {
    const { repo } = withRemote();
    repo.git("switch", "-qc", "side");
    good(repo);
    repo.git("push", "origin", "side");
    repo.git("switch", "-q", "main");
    bad(repo);
    repo.git("push", "--no-verify");
    repo.git("switch", "-q", "side");
    repo.git("merge", "--no-edit", "main");
    expect(push(repo, "origin", "side")).toMatchObject({ code: 0, stderr: expect.stringContaining("1 commit (side)") });
  });

  test("works from a shallow clone, and a replacement ref hides nothing", () => {
    const { repo, remote } = withRemote();
    good(repo);
    repo.git("push");
    const shallow = new Repo(scratch());
    shallow.git("clone", "-q", "--depth=1", `file://${remote.root}`, ".");
    installHooks(shallow);
    shallow.edit(1, { status: "Done" }).commit(completed(1));
    shallow.git("push");
    const harmless = good(shallow);
    shallow.git("reset", "-q", "--hard", "HEAD~1");
    shallow.git("replace", bad(shallow), harmless);
    expectRefused(push(shallow), "message/header");
  });

  test("judges a push from a bare repository", () => {
    const { repo } = withRemote();
    bad(repo);
    const mirror = new Repo(scratch());
    mirror.git("clone", "-q", "--bare", repo.root, ".");
    const line = `refs/heads/main ${repo.git("rev-parse", "HEAD")} refs/heads/main ${"0".repeat(40)}\n`;
    expectRefused(mirror.cli(["hook", "pre-push", "origin", "url"], { input: line }), "message/header");
  });

  test("another command in the hook gets all of standard input too", () => {
    const { repo } = withRemote();
    repo.write(".git/hooks/pre-push", `${repo.read(".git/hooks/pre-push")}\ncat > .git/seen\n`);
    const tip = good(repo);
    expect(push(repo, "origin", "main", "main:copy").stderr).toContain("1 commit");
    expect(
      repo
        .read(".git/seen")
        .trim()
        .split("\n")
        .map((line) => line.split(" ")[1]),
    ).toEqual([tip, tip]);
  });
});
