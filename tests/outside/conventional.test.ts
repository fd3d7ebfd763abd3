// A team that writes conventional commits keeps its linter and its release tools.
import { join } from "node:path";
import { analyzeCommits } from "@semantic-release/commit-analyzer";
import { describe, expect, test } from "vitest";
import { addRemote, linkAt, project, succeed } from "../install/support.js";
import { PROJECT } from "../support/hooks.js";
import { expectRefused } from "../support/repo.js";
import { completed, task } from "../support/tasks.js";
import { ONLINE } from "./fresh-source.js";

const env = { ...ONLINE, NO_COLOR: "1" };
const run = (repo, program, ...args) => succeed(repo.run(program, args, { env }));
const commit = (repo, ...args) => repo.git("add", "-A") || repo.tryGit(["commit", ...args], { env });
const manifest = `${JSON.stringify({ name: "shop", version: "1.0.0", scripts: { test: "node -e 0" } }, null, 2)}\n`;

/** Runs init and the commands that it prints, after adding the jobs that it prints for lefthook. */
function adopt(repo) {
  const { out } = succeed(repo.cli(["init"], { env }));
  if (repo.has("lefthook.yml")) {
    const [printed] = out.match(/^pre-commit:\n.*?\n\n/ms);
    const [theirs] = printed.match(/^commit-msg:\n.*?sh\n(?=\S)/ms);
    const job = theirs.replace("commit-msg:\n  jobs:\n", "");
    repo.write("lefthook.yml", repo.read("lefthook.yml") + job + printed.replace(theirs, ""));
    run(repo, "lefthook", "install");
  }
  run(repo, "sh", "-ec", out.match(/git add .*\n.*/)[0]);
  succeed(repo.cli(["doctor"], { env }));
  return repo;
}

const HOOKS = {
  husky: { ".husky/commit-msg": "npx --no -- commitlint --edit $1\n" },
  lefthook: {
    "lefthook.yml": "commit-msg:\n  jobs:\n    - name: commitlint\n      run: npx --no -- commitlint --edit {1}\n",
  },
};

function conventional(manager = "husky") {
  const config = 'export default { extends: ["@commitlint/config-conventional"] };\n';
  const repo = project({ "package.json": manifest, "commitlint.config.mjs": config, ...HOOKS[manager] });
  for (const name of ["@commitlint/cli", "@commitlint/config-conventional", ".bin/commitlint"])
    linkAt(repo, `node_modules/${name}`, join(PROJECT, "node_modules", name));
  if (manager === "husky") run(repo, "node", join(PROJECT, "node_modules/husky/bin.js"));
  else run(repo, "lefthook", "install");
  return repo;
}

/** Finishes task 1 under a conventional header, with enough files for a long line. */
function finish(repo) {
  repo.edit(1, { status: "Done" });
  for (const name of ["form", "session", "password-rules", "remember-me"])
    repo.write(`src/features/login/${name}.js`, "1\n");
  succeed(commit(repo, "-m", "feat(login): add the form"));
  return repo.git("log", "-1", "--format=%B");
}

describe.each(Object.keys(HOOKS))("commitlint with config-conventional, under %s", (manager) => {
  test("judges the team's headers, lets ours pass, and accepts the messages that we complete", () => {
    const repo = adopt(conventional(manager));
    const refused = commit(repo.write("src/a.js", ""), "-m", "added a");
    expect([refused.code, refused.out]).toEqual([1, expect.stringContaining("type-empty")]);
    succeed(commit(repo, "-m", "fix: add a"));
    expect(commit(repo.write("src/b.js", ""), "-m", "feat: add b", "-m", "Task: 2 completed").out).toContain(
      "[message/status]",
    );

    expect(finish(repo)).toMatch(/^Task: 1 completed$/m);
    expect(run(repo, "npx", "--no", "--", "commitlint", "--strict", "--last").out).toBe("");
    repo.edit(2, { status: "InProgress" }).write("src/c.js", "");
    succeed(commit(repo, "-m", "[Task#2] Task 2 - checkpoint"));
    addRemote(repo);
    succeed(repo.tryGit(["push", "origin", "main"], { env }));
  });

  test("refuses our headers before init, and again after uninstall", () => {
    const repo = conventional(manager);
    const tryOurs = () => commit(repo, "--allow-empty", "-m", completed(1)).out;
    expect(tryOurs()).toContain("type-empty");
    succeed(repo.cli(["init"], { env }));
    succeed(repo.cli(["uninstall"], { env }));
    expect(repo.git("diff", "HEAD")).toBe("");
    expect(tryOurs()).toContain("type-empty");
  });
});

test("semantic-release and commit-and-tag-version see a finished task as a feature, and the release commit passes", async () => {
  const repo = adopt(conventional());
  repo.git("tag", "v1.0.0");
  const context = { cwd: repo.root, commits: [{ hash: "1", message: finish(repo) }], logger: { log() {} } };
  expect(await analyzeCommits({}, context)).toBe("minor");

  run(repo, "commit-and-tag-version");
  expect(repo.git("log", "-1", "--format=%s")).toBe("chore(release): 1.1.0");
  expect(repo.read("CHANGELOG.md")).toMatch(/### Features\n+\* \*\*login:\*\* add the form/);
  expect(repo.check(["--from", "v1.0.0"]).findings).toEqual([]);
});

describe("under the method's header, a release needs no task", () => {
  const strict = (files = {}) => {
    const repo = adopt(project({ "package.json": manifest, ...files }, { tasks: [task(1)] }));
    expectRefused(commit(repo.write("a.js", ""), "-m", "chore(release): 1.0.1"), "message/header");
    repo.git("reset", "-q", "--hard");
    return repo;
  };

  test("npm version -m", () => {
    const repo = strict({ "package-lock.json": '{ "version": "1.0.0", "lockfileVersion": 3, "packages": {} }\n' });
    run(repo, "npm", "version", "minor", "-m", "Release %s to everyone");
    expect(repo.git("log", "-1", "--format=%s")).toBe("Release 1.1.0 to everyone");
    expect(repo.check(["--from", "HEAD~"]).findings).toEqual([]);
  });

  test("changesets, in a workspace", () => {
    const repo = strict({
      "package.json": '{ "name": "root", "private": true, "workspaces": ["packages/*"] }\n',
      "packages/shop/package.json": manifest,
      ".changeset/config.json": JSON.stringify({
        changelog: "@changesets/cli/changelog",
        commit: true,
        baseBranch: "main",
      }),
    });
    linkAt(repo, "node_modules/@changesets", join(PROJECT, "tests/outside/node_modules/@changesets"));
    succeed(
      commit(repo.write(".changeset/login.md", '---\n"shop": minor\n---\n\nAdd the form\n'), "-m", "Add a changeset"),
    );
    run(repo, "changeset", "version");
    expect([repo.git("log", "-1", "--format=%s"), repo.status()]).toEqual(["RELEASING: Releasing 1 package(s)", ""]);
    expect(repo.check(["--from", "HEAD~2"]).findings).toEqual([]);
  });
});
