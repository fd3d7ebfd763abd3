import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { CLI, PROJECT } from "../support/hooks.js";
import { Repo, scratch } from "../support/repo.js";
import {
  cloneOf,
  expectGated,
  expectReversible,
  linkPackage,
  PACKAGE,
  project,
  setUp,
  succeed,
  worktreeOf,
} from "./support.js";

const runHusky = (repo, ...args) => succeed(repo.run("node", [join(PROJECT, "node_modules/husky/bin.js"), ...args]));
const prepareOf = (repo) => JSON.parse(repo.read("package.json")).scripts.prepare;

test("with a package.json, husky runs the hooks", () => {
  const repo = project({ "package.json": PACKAGE });
  expectReversible(repo);
  setUp(repo);
  expect(repo.git("config", "core.hooksPath")).toBe(".husky/_");
  expectGated(repo);
});

test.each([
  [".husky", "echo ran >.git/ran\nexit 0\n"],
  [".config/husky", "echo ran >.git/ran\r\n"],
])("hooks in %s still run, and are restored", (folder, hook) => {
  const scripts = `{\r\n\t"scripts": {\r\n\t\t"prepare": "husky ${folder}"\r\n\t}\r\n}`;
  const repo = project({ "package.json": scripts, [`${folder}/pre-commit`]: hook });
  runHusky(repo, folder);
  expectReversible(repo);
  setUp(repo);
  expectGated(repo);
  expect(repo.read(".git/ran")).toBe("ran\n");

  const clone = cloneOf(repo);
  succeed(clone.cli(["init", "--activate"]));
  expect(clone.git("config", "core.hooksPath")).toBe(`${folder}/_`);
});

test.each([
  [undefined, 0],
  ["exit 3", 3],
  ["false", 1],
  ["false || true", 0],
  ["true;", 0],
  ["true # why", 0],
])("a prepare script of %s ends as before where the program is not installed", (prepare, code) => {
  const repo = project({ "package.json": `\ufeff${JSON.stringify({ scripts: { test: "true", prepare } }, null, 4)}` });
  expectReversible(repo);
  succeed(repo.cli(["init"]));
  repo.write("package.json", repo.read("package.json").slice(1));
  expect(repo.run("sh", ["-c", prepareOf(repo)]).code).toBe(code);
});

describe("a teammate's clone", () => {
  test("is gated after --activate, which changes no tracked file", () => {
    const repo = project({ "package.json": PACKAGE });
    setUp(repo);
    const clone = cloneOf(repo);
    expect(clone.cli(["doctor"])).toMatchObject({ code: 1, stdout: expect.stringContaining("dtask-lint init") });
    expect(clone.cli(["init", "--activate"])).toMatchObject({ code: 0, out: "" });
    succeed(clone.cli(["doctor"]));
    expectGated(clone);
  });

  test("gets plain hooks when the project has no husky hooks of ours", () => {
    const clone = cloneOf(project({ "package.json": PACKAGE }, { config: "" }));
    succeed(clone.cli(["init", "--activate"]));
    expectGated(clone);
  });

  test("is gated without a config too, but a repository that was never set up is left alone", () => {
    const repo = project({ "package.json": PACKAGE });
    succeed(repo.cli(["init", "--activate"]));
    expect(repo.has(".git/dtask-lint")).toBe(false);
    succeed(repo.cli(["init"]));
    repo.remove("dtask-lint.yaml").force("Set up");
    const clone = cloneOf(repo);
    succeed(clone.cli(["init", "--activate"]));
    expectGated(clone);
  });

  test("is left alone under HUSKY=0", () => {
    const clone = cloneOf(project({ "package.json": PACKAGE }, { config: "" }));
    succeed(clone.cli(["init", "--activate"], { env: { HUSKY: "0" } }));
    expect(clone.has(".git/hooks")).toBe(false);
  });
});

describe.each([".", "web app"])("with the package in %j, a worktree that has no install", (folder) => {
  const installed = () => {
    const repo = project({ [`${folder}/package.json`]: PACKAGE });
    linkPackage(repo, folder);
    return repo;
  };

  test("is gated by the main checkout's program", () => {
    const repo = installed();
    setUp(repo);
    repo.remove(".git/dtask-lint/program");
    expectGated(worktreeOf(repo));
    succeed(repo.cli(["doctor"]));
  });

  test("and is older than init is gated once it merges the hooks, as doctor says", () => {
    const repo = installed();
    const worktree = worktreeOf(repo);
    setUp(repo, [], { cwd: folder });
    const { worktrees } = JSON.parse(repo.cli(["doctor", "--format", "json"]).stdout);
    expect(worktrees[0].problems).toEqual([]);
    expect(worktrees[1]).toMatchObject({ worktree: worktree.root, manager: "husky" });
    expect(worktrees[1].problems[0].fix).toContain("Merge the commit");
    worktree.git("merge", "main");
    expectGated(worktree);
  });
});

test("uninstall leaves husky on for hooks that were added since", () => {
  const repo = project({ "package.json": PACKAGE });
  setUp(repo);
  repo.write(".husky/pre-commit", `${repo.read(".husky/pre-commit")}npm test\n`);
  expect(succeed(repo.cli(["uninstall"])).out).toContain("husky stays on");
  expect([repo.read(".husky/pre-commit"), repo.git("config", "core.hooksPath")]).toEqual(["npm test\n", ".husky/_"]);
});

test("in a sparse checkout without .husky/, doctor and init name the cause, and the remedy works", () => {
  const repo = project({ "package.json": PACKAGE, "src/a": "" });
  setUp(repo);
  repo.git("sparse-checkout", "set", "src");
  const { code, out } = repo.cli(["doctor"]);
  expect([code, out]).toEqual([1, expect.stringContaining("this sparse checkout leaves out .husky")]);
  expect(repo.cli(["init"])).toMatchObject({ code: 2, stderr: expect.stringContaining("sparse checkout") });
  expect(repo.has(".husky")).toBe(false);
  succeed(repo.run("sh", ["-c", out.match(/git sparse-checkout .*/)[0].replace("dtask-lint", `node '${CLI}'`)]));
  expectGated(repo);
});

test.each([".husky/_", "githooks"])("a worktree whose core.hooksPath is the main checkout's %s is sound", (folder) => {
  const repo = project({ "package.json": PACKAGE });
  if (folder === "githooks") repo.git("config", "core.hooksPath", folder);
  setUp(repo);
  const worktree = worktreeOf(repo);
  repo.git("config", "extensions.worktreeConfig", "true");
  worktree.git("config", "--worktree", "core.hooksPath", join(repo.root, folder));
  succeed(worktree.cli(["doctor"]));
  expect(succeed(worktree.cli(["init"])).out).toContain("Everything is in place");
  expect([worktree.status(), repo.status()]).toEqual(["", ""]);
  expectGated(worktree);
});

test("a teammate with a global core.hooksPath leaves .gitattributes as it is", () => {
  const repo = project({ "package.json": PACKAGE });
  setUp(repo);
  const clone = cloneOf(repo);
  const home = new Repo(scratch()).write("config", "[core]\n\thooksPath = ~/hooks\n");
  succeed(clone.cli(["init"], { env: { HOME: home.root, GIT_CONFIG_GLOBAL: join(home.root, "config") } }));
  expect(clone.status()).toBe("");
});

test("Yarn 2 and later run no prepare script, so postinstall switches the hooks on", () => {
  const repo = project({ "package.json": '{\n  "packageManager": "yarn@4.9.0"\n}\n' });
  expectReversible(repo);
  expect(succeed(repo.cli(["init"])).out).toContain("If you publish this package");
  expect(JSON.parse(repo.read("package.json")).scripts).toEqual({ postinstall: expect.stringContaining("--activate") });
});
