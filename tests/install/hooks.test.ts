import { chmodSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { CLI } from "../support/hooks.js";
import { Repo, scratch } from "../support/repo.js";
import { checkpoint, completed } from "../support/tasks.js";
import { cloneOf, expectGated, linkAt, PACKAGE, pathWith, project, setUp, succeed, worktreeOf } from "./support.js";

function installed(files = {}) {
  const repo = project(files);
  setUp(repo);
  return repo;
}

test("a commit starts only git and node, and node only where there is work, without extra certificates", () => {
  const repo = installed();
  const spy = new Repo(pathWith(repo, "git"));
  spy.write(
    "node",
    `#!/bin/sh\necho "$3$NODE_EXTRA_CA_CERTS" >>.git/started\nexec '${process.execPath}' "$@"\n`,
    0o755,
  );
  repo.write(
    ".git/hooks/commit-msg",
    `${repo.read(".git/hooks/commit-msg")}echo "$NODE_EXTRA_CA_CERTS" >.git/theirs\n`,
  );
  const started = (message) => {
    repo.write(".git/started", "").git("add", "-A");
    const env = { PATH: spy.root, NODE_EXTRA_CA_CERTS: "ca.pem" };
    expect(succeed(repo.tryGit(["commit", "-m", message], { env })).out).not.toContain("not found");
    return repo.read(".git/started").trim().split("\n");
  };
  repo.write("a", "");
  expect(started(checkpoint(1))).toEqual(["commit-msg"]);
  repo.edit(1, { status: "Done" });
  expect(started(completed(1))).toEqual(["pre-commit", "commit-msg"]);
  expect(repo.read(".git/theirs")).toBe("ca.pem\n");
});

test.each([{}, { "package.json": PACKAGE }])(
  "without node on the PATH the commit stops with the remedy: %j",
  (files) => {
    const repo = installed(files);
    const env = { PATH: pathWith(repo, "git", "sh", "dirname", "basename") };
    const result = repo.tryGit(["commit", "--allow-empty", "-m", checkpoint(1)], { env });
    expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining("add node's folder to its PATH") });
  },
);

test("plain hooks gate a linked worktree", () => {
  expectGated(worktreeOf(installed()));
});

test("a program on the PATH is found when the recorded one is gone", () => {
  const [repo, bin] = [installed(), new Repo(scratch())];
  repo.write(".git/dtask-lint/program", "/gone/cli.cjs\n");
  linkAt(bin, "dtask-lint", CLI);
  expectGated(repo, { PATH: `${bin.root}:${process.env.PATH}` });
});

test("init works in a submodule, and leaves the repository around it alone", () => {
  const outer = project();
  const { root } = project({ "package.json": PACKAGE });
  outer.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", root, "inner");
  const inner = new Repo(join(outer.root, "inner"));
  setUp(inner);
  expectGated(inner);
  expect(
    succeed(inner.cli(["doctor"]))
      .stdout.trim()
      .split("\n"),
  ).toHaveLength(1);
  expect(outer.has(".git/hooks")).toBe(false);
});

describe("the merge driver falls back on git's own merge", () => {
  const FAILURES = {
    "is missing": (repo) => repo.remove(".git/dtask-lint"),
    "cannot check": (repo) => repo.write("node_modules/dtask-lint/dist/cli.cjs", "process.exit(2)"),
    crashes: (repo) => repo.write("node_modules/dtask-lint/dist/cli.cjs", "throw new Error()"),
  };

  test.each(Object.keys(FAILURES))("when the program %s", (failure) => {
    const repo = installed();
    for (const id of [1, 2]) {
      repo.git("switch", "-qc", `side${id}`, "main");
      repo.edit(id, { title: "Theirs" }).force("[Plan] Theirs");
    }
    repo.git("switch", "-q", "main");
    repo.edit(1, { title: "Ours" }).force("[Plan] Ours");
    FAILURES[failure](repo);
    repo.git("merge", "--no-verify", "side2");
    expect(repo.tasks().map(({ title }) => title)).toEqual(["Ours", "Theirs"]);
    expect(repo.tryGit(["merge", "side1"]).code).toBe(1);
    expect(repo.read("task.json")).toMatch(/^<{7} ours\n.*"Ours",\n={7}\n.*"Theirs",\n>{7} theirs$/m);
  });
});

describe("doctor names the fault and its remedy", () => {
  const FAULTS = {
    "chmod +x .git/hooks/commit-msg": (repo) => chmodSync(join(repo.root, ".git/hooks/commit-msg"), 0o644),
    "not called by pre-push": (repo) => repo.write(".git/hooks/pre-push", "#!/bin/sh\n"),
    "dtask-lint.sh is missing": (repo) => repo.remove(".git/hooks/dtask-lint.sh"),
    "merge driver is not set up": (repo) => repo.write(".gitattributes", ""),
    "another version of dtask-lint wrote .git/hooks/commit-msg": (repo) =>
      repo.write(".git/hooks/commit-msg", repo.read(".git/hooks/commit-msg").replace("%[/\\\\]*", "%/*")),
    "another version of dtask-lint wrote .git/dtask-lint/dtask-lint": (repo) =>
      repo.write(".git/dtask-lint/dtask-lint", "#!/bin/sh\n"),
    CRLF: (repo) => repo.write(".git/hooks/pre-push", repo.read(".git/hooks/pre-push").replaceAll("\n", "\r\n")),
  };

  test.each(Object.keys(FAULTS))("%s", (words) => {
    const repo = installed();
    FAULTS[words](repo);
    expect(repo.cli(["doctor"])).toMatchObject({ code: 1, stdout: expect.stringContaining(words) });
    succeed(words.startsWith("chmod") ? repo.run("sh", ["-c", words]) : repo.cli(["init"]));
    succeed(repo.cli(["doctor"]));
  });

  test("under husky", () => {
    const repo = installed({ "package.json": PACKAGE });
    expect(repo.cli(["doctor"], { env: { HUSKY: "0" } }).stdout).toContain("unset HUSKY");
    repo.git("clean", "-xdf");
    expect(repo.cli(["doctor"])).toMatchObject({
      code: 1,
      stdout: expect.stringContaining(".husky/_/ lacks pre-commit"),
    });
  });
});

test("lefthook's script finds its folder in a path with backslashes", () => {
  const repo = installed({ "lefthook.yml": "" });
  const script = repo.read(".lefthook/commit-msg/dtask-lint.sh");
  repo.write("message", checkpoint(1));
  expect(repo.run("sh", ["-c", script, ".lefthook/commit-msg\\dtask-lint.sh", "message"]).out).toContain(
    "dtask-lint: no faults",
  );
});

describe("under core.fileMode=false", () => {
  const modes = (repo, folder) =>
    repo.git("ls-tree", "-r", "--format=%(objectmode) %(path)", "HEAD", folder).split("\n");

  test("hooks in a tracked folder, and one that moved aside, are committed with their run bit", () => {
    const repo = project().write("githooks/pre-push", "#!/usr/bin/env node\n", 0o755);
    repo.force("[Plan] Hook");
    repo.git("config", "core.hooksPath", "githooks");
    repo.git("config", "core.fileMode", "false");
    setUp(repo);
    expect(modes(repo, "githooks").filter((line) => line.startsWith("100644"))).toEqual([
      "100644 githooks/dtask-lint.sh",
    ]);
    expect(modes(repo, "githooks.kept")).toEqual(["100755 githooks.kept/pre-push"]);
    const clone = cloneOf(repo);
    clone.git("config", "core.hooksPath", "githooks");
    succeed(clone.cli(["init", "--activate"]));
    expectGated(clone);

    repo.git("update-index", "--chmod=-x", "githooks/commit-msg");
    succeed(repo.run("sh", ["-c", repo.cli(["doctor"]).out.match(/git add --chmod.*/)[0]]));
    succeed(repo.cli(["doctor"]));
  });

  test("so are lefthook's scripts", () => {
    const repo = project({ "lefthook.yml": "" });
    repo.git("config", "core.fileMode", "false");
    setUp(repo);
    expect(modes(repo, ".lefthook/commit-msg")).toEqual(["100755 .lefthook/commit-msg/dtask-lint.sh"]);
  });
});

test("after an upgrade, init prints a commit that passes, or says that it needs a task", () => {
  const upgraded = (folder) => {
    const repo = project();
    repo.git("config", "core.hooksPath", folder);
    setUp(repo);
    repo.write(`${folder}/dtask-lint.sh`, `${repo.read(`${folder}/dtask-lint.sh`)}# older\n`).force("[Plan] Older");
    return { repo, out: succeed(repo.cli(["init"])).out };
  };
  const { repo, out } = upgraded(".githooks");
  succeed(repo.run("sh", ["-ec", out.match(/git add .*\n.*/)[0]]));
  expect(upgraded("tools/hooks").out).toContain("as part of a task: tools/hooks");
});
