import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { VERSION } from "../../src/base/version.js";
import { PROJECT } from "../support/hooks.js";
import { createRepo, Repo, rulesIn, scratch } from "../support/repo.js";
import { ledgerText, task } from "../support/tasks.js";
import { expectGated, filesOf, linkAt, PACKAGE, project, setUp, succeed } from "./support.js";

test("the program's version is the package's", () => {
  expect(VERSION).toBe(JSON.parse(readFileSync(join(PROJECT, "package.json"), "utf8")).version);
});

test("in an empty repository, the commands that it prints commit a sound example", () => {
  const repo = createRepo({ hooks: false }).write("sub dir/package.json", PACKAGE);
  const { stdout } = succeed(repo.cli(["init"], { cwd: "sub dir" }));
  const commands = stdout.match(/git add .*\n.*/)[0];
  succeed(repo.run("sh", ["-ec", commands], { cwd: "sub dir" }));
  expect(repo.status()).toBe("");
  expect(repo.tasks()).toMatchObject([{ id: 1, status: "InDraft" }]);
  expect(repo.check(["--strict"]).findings).toEqual([]);
  expect(repo.read("dtask-lint.yaml")).toMatch(/^untagged: reject$/m);
  expect(repo.read("dtask-lint.yaml")).not.toMatch(/^(ledger|workLog):/m);
});

test("in a new project with its own install, the printed steps finish a task and commit no package", () => {
  const repo = createRepo({ hooks: false }).write("package.json", PACKAGE).write(".gitignore", "*.log");
  for (const folder of ["dist", "hooks", "node_modules/husky"])
    cpSync(join(PROJECT, folder), join(repo.root, "node_modules/dtask-lint", folder), { recursive: true });
  linkAt(repo, "node_modules/.bin/dtask-lint", "../dtask-lint/dist/cli.cjs");
  const { stdout } = succeed(repo.run("node", ["node_modules/.bin/dtask-lint", "init"]));
  expect(stdout.match(/^ +npx dtask-lint \w+/gm)).toHaveLength(3);
  const commands = stdout.match(/^ +(?:git|npx) .*/gm).join("\n");
  const script = commands.replaceAll("npx ", "node node_modules/.bin/").replace("<id>", "1");
  succeed(repo.run("sh", ["-ec", script]));
  expect([repo.tasks()[0].status, repo.status(), repo.git("ls-files", "node_modules")]).toEqual(["Done", "", ""]);
  expect(repo.read(".gitignore")).toBe("*.log\nnode_modules/\n");
});

test("a repository without package.json is gated by plain hooks", () => {
  const repo = project({ "main.c": "" });
  setUp(repo);
  expect(repo.has(".husky")).toBe(false);
  expectGated(repo);
});

describe("the ledger", () => {
  test("that exists stays, and its faults are shown", () => {
    const repo = createRepo({ hooks: false, tasks: [task(1, { blocked_by: [1] })] });
    const result = succeed(repo.cli(["init"]));
    expect(rulesIn(result)).toEqual(["deps/cycle"]);
    expect(result.out).toContain("Mend the errors above");
    expect(repo.git("diff", "--name-only")).toBe("");
  });

  test("is not written over another tool's task.json", () => {
    const theirs = '{"name": "Deploy", "inputs": []}';
    const repo = createRepo({ hooks: false, files: { "task.json": theirs } });
    setUp(repo);
    expect(repo.read("task.json")).toBe(theirs);
    expect(repo.cli().out).toContain(".diwu/dtask.json (1 task)");
  });

  test.each(["plan/tasks.yaml", "my tasks[1].toml"])("is created where the config says: %s", (path) => {
    const repo = createRepo({ hooks: false }).write("dtask-lint.yaml", `ledger: ${path}\n`);
    setUp(repo);
    expect(succeed(repo.cli(["--strict"])).out).toContain(`${path} (1 task)`);
    expect(repo.git("check-attr", "merge", "--", path)).toContain("merge: dtask-lint");
  });

  test("is named in the config when git ignores it, and so is the work log beside it", () => {
    const repo = createRepo({ hooks: false, files: { ".gitignore": ".diwu/\n" } });
    repo.write(".diwu/task.json", ledgerText([task(1)])).write(".diwu/recording/a.md", "");
    expect(setUp(repo).out).not.toMatch(/git add .*\.diwu/);
    expect(repo.read("dtask-lint.yaml")).toMatch(/^workLog: \.diwu\/recording$.*^ledger: \.diwu\/task\.json$/ms);
  });

  test("is not created where there are only plans, which are gated", () => {
    const features = (description) => JSON.stringify([{ id: 1, description, passes: false }]);
    const repo = createRepo({ hooks: false, files: { "feature_list.json": features("Log in") } });
    setUp(repo, ["--claude"]);
    expect(repo.has("task.json")).toBe(false);
    expect(repo.read("AGENTS.md")).toContain("Working from the plans");
    expect(rulesIn(repo.write("feature_list.json", features("Less")).tryCommit("Shrink"))).toEqual(["features/locked"]);
  });

  test("is not created anew when it is only missing from the disk", () => {
    const repo = project().remove("task.json");
    succeed(repo.cli(["init"]));
    expect(repo.has("task.json")).toBe(false);
  });
});

describe("it stops with the cause", () => {
  test.each([
    ["package.json", '{"name": "a",}', "package.json:1:13: a comma"],
    ["dtask-lint.yaml", "untaged: allow\n", 'Did you mean "untagged"'],
  ])("before any change, for a broken %s", (path, text, cause) => {
    const repo = project().write(path, text);
    const before = filesOf(repo.root);
    expect(repo.cli(["init"])).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
    expect(filesOf(repo.root)).toEqual(before);
  });

  test("outside git, where --activate does nothing", () => {
    const folder = new Repo(scratch());
    expect(folder.cli(["init"])).toMatchObject({ code: 2, stderr: expect.stringContaining("git init") });
    expect(folder.cli(["init", "--activate"])).toMatchObject({ code: 0, out: "" });
  });

  test.each([".gitattributes", "AGENTS.md"])("when %s is a link to outside", (path) => {
    const [repo, outside] = [project(), join(scratch(), "theirs")];
    writeFileSync(outside, "theirs\n");
    linkAt(repo, path, outside);
    expect(repo.cli(["init", "--claude"])).toMatchObject({ code: 2, stderr: expect.stringContaining("leads outside") });
    expect(readFileSync(outside, "utf8")).toBe("theirs\n");
  });
});

test("no tracked file holds a path of this machine", () => {
  const repo = project({ "package.json": PACKAGE });
  setUp(repo, ["--github", "--gitlab", "--claude"]);
  expect(repo.tryGit(["grep", "-lF", "-e", repo.root, "-e", PROJECT.replace(/\/$/, "")]).stdout).toBe("");
});

test("run from npx's cache it warns, and once that is gone commits stop with the remedy", () => {
  const [repo, cache] = [project(), new Repo(scratch())];
  for (const folder of ["dist", "hooks"])
    cpSync(join(PROJECT, folder), join(cache.root, "_npx", folder), { recursive: true });
  expect(succeed(repo.run("node", [join(cache.root, "_npx/dist/cli.cjs"), "init"])).out).toContain(
    "cache that will be emptied",
  );
  repo.commit("Set up");
  cache.remove("_npx");
  expect(repo.write("a", "").tryCommit("[Plan] More")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("npm install"),
  });
  expect(repo.cli(["doctor"])).toMatchObject({ code: 1, stdout: expect.stringContaining("the program was not found") });
  succeed(repo.tryGit(["commit", "--no-verify"], { env: { GIT_EDITOR: "echo subject >" } }));
});
