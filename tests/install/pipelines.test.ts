import { expect, test } from "vitest";
import { parse, parseAllDocuments } from "yaml";
import { completed } from "../support/tasks.js";
import { cloneOf, expectGated, expectReversible, PACKAGE, project, setUp, succeed } from "./support.js";

const WORKFLOW = ".github/workflows/dtask-lint.yml";
const PIPELINE = ".gitlab-ci.yml";
const commandsOf = (repo) => parse(repo.read(WORKFLOW)).jobs["dtask-lint"].steps.flatMap(({ run }) => run ?? []);
const jobOf = (repo) => parseAllDocuments(repo.read(PIPELINE), { logLevel: "silent" }).at(-1).toJS()["dtask-lint"];

test("without package.json, both pipelines judge a fresh clone with nothing installed", () => {
  const repo = project();
  expectReversible(repo, ["--github", "--gitlab"]);
  setUp(repo, ["--github", "--gitlab"]);
  const before = repo.git("rev-parse", "HEAD");
  const run = (clone, lines) =>
    clone.run("sh", ["-ec", lines.join("\n")], { env: { GITLAB_CI: "true", CI_COMMIT_BEFORE_SHA: before } });
  succeed(run(cloneOf(repo), jobOf(repo).script));

  repo.force(completed(1));
  const clone = cloneOf(repo);
  for (const lines of [commandsOf(repo), jobOf(repo).script])
    expect(run(clone, lines)).toMatchObject({ code: 1, stdout: expect.stringContaining("message/status") });
  const report = JSON.parse(clone.read(jobOf(repo).artifacts.reports.codequality));
  expect(report.map(({ check_name }) => check_name)).toContain("message/status");
  expect(jobOf(repo).variables.GIT_DEPTH).toBe(0);
  expect(repo.read(WORKFLOW)).toContain("fetch-depth: 0");
});

const FROM_INSTALL = "node ./node_modules/dtask-lint/dist/cli.cjs";
const FROM_COPY = ["node .dtask-lint/cli.cjs"];

test.each([
  [{ "package.json": PACKAGE, "package-lock.json": "" }, ["npm ci --include=dev", FROM_INSTALL]],
  [
    { "package.json": PACKAGE, "pnpm-lock.yaml": "" },
    ["corepack enable", "pnpm install --frozen-lockfile", FROM_INSTALL],
  ],
  [{ "package.json": PACKAGE, "yarn.lock": "" }, ["corepack enable", "yarn install --frozen-lockfile", FROM_INSTALL]],
  [
    { "package.json": PACKAGE, "yarn.lock": "__metadata:\n" },
    ["corepack enable", "yarn install --immutable", "yarn dtask-lint"],
  ],
  [
    { "package.json": PACKAGE, "bun.lock": "" },
    ["npm install --global bun", "bun install --frozen-lockfile", FROM_INSTALL],
  ],
  [{ "package.json": "{}" }, ["npm install --include=dev", ...FROM_COPY]],
  [{ "package.json": PACKAGE.replace("^0.1.0", "file:../dtask-lint.tgz") }, FROM_COPY],
])("CI installs the program only where it can: %j", (files, commands) => {
  const repo = project(files);
  succeed(repo.cli(["init", "--github"]));
  expect(commandsOf(repo)).toEqual([...commands, `${commands.at(-1)} verify`]);
  expect(repo.has(".dtask-lint")).toBe(commands.includes(FROM_COPY[0]));
});

test.each([
  ["stages: [build, ship]\nbuild:\n  script: !reference [.a, script]", "build"],
  ["spec:\n  inputs: {}\n---\nunit:\n  script: make\n", "test"],
  ["include: ci/all.yml\r\n", ".pre"],
])("a GitLab pipeline gains a job in a stage that it has: %j", (text, stage) => {
  const repo = project({ [PIPELINE]: text, "package.json": PACKAGE });
  expectReversible(repo, ["--gitlab"]);
  succeed(repo.cli(["init", "--gitlab"]));
  expect(repo.read(PIPELINE).startsWith(text)).toBe(true);
  expect(jobOf(repo).stage).toBe(stage);
});

test("files that cannot take our lines stay as they are", () => {
  const files = { [PIPELINE]: "{ unit: { script: make } }\n", [WORKFLOW]: "name: theirs\n" };
  const repo = project({ ...files, "package.json": PACKAGE });
  expect(succeed(repo.cli(["init", "--github", "--gitlab"])).out).toMatch(/left as it is.*Add this one/s);
  succeed(repo.cli(["uninstall"]));
  for (const [path, text] of Object.entries(files)) expect(repo.read(path)).toBe(text);
});

test.each([{}, { "package.json": "{}\n" }])("the copy of the program switches a teammate's hooks on: %j", (files) => {
  const repo = project({ ...files, ".gitignore": "node_modules/\ndist\n" });
  setUp(repo, ["--github"]);
  const clone = cloneOf(repo);
  succeed(clone.run("node", [".dtask-lint/cli.cjs", "init", "--github"]));
  expect(clone.status()).toBe("");
  succeed(clone.run("node", [".dtask-lint/cli.cjs", "doctor"]));
  expectGated(clone);
});

test("a new copy replaces the one that version 0.1.0 made", () => {
  const repo = project({
    ".dtask-lint/cli.cjs": "old",
    ".dtask-lint/setup.cjs": "old",
    [WORKFLOW]: "run: node .dtask-lint/cli.cjs\n",
  });
  succeed(repo.cli(["init"]));
  expect(repo.has(".dtask-lint/setup.cjs")).toBe(false);
  succeed(repo.run("node", [".dtask-lint/cli.cjs"]));
});

test("both pipelines run the finished task's check, whatever its message says, and GitHub's keeps no token", () => {
  const repo = project({ Makefile: "test:\n" });
  expect(setUp(repo, ["--github", "--gitlab"]).out).toContain('CI will run "make test"');
  repo.write("dtask-lint.yaml", "verify: test -f login.js\n");
  const before = repo.force("Choose the check");
  const env = { CI: "true", GITLAB_CI: "true", CI_COMMIT_BEFORE_SHA: before };
  const results = () =>
    [commandsOf(repo), jobOf(repo).script].map((lines) => cloneOf(repo).run("sh", ["-ec", lines.join("\n")], { env }));

  repo.edit(1, { status: "Done" }).write("other.js", "").commit(completed(1), "--no-verify");
  for (const result of results())
    expect(result).toMatchObject({ code: 1, out: expect.stringContaining("[proof/failed]") });
  repo.write("login.js", "").force(completed(1), "--amend");
  for (const result of results()) expect(succeed(result).out).not.toContain("[proof/");

  const { permissions, jobs } = parse(repo.read(WORKFLOW));
  expect([permissions, jobs["dtask-lint"].steps[0].with["persist-credentials"]]).toEqual([{ contents: "read" }, false]);
});

test("a GitLab job that was deleted, as init advises for a newer one, comes back between its marks", () => {
  const repo = project({
    [PIPELINE]: "# >>> dtask-lint >>>\n# <<< dtask-lint <<<\nunit:\n  script: make\n",
    "package.json": PACKAGE,
  });
  succeed(repo.cli(["init", "--gitlab"]));
  expect(repo.read(PIPELINE)).toMatch(/^# >>> dtask-lint >>>\ndtask-lint:.*<<<\nunit:/s);
});
