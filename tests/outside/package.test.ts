import { readdirSync, readFileSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import Ajv from "ajv";
import { beforeAll, describe, expect, test } from "vitest";
import { parse } from "yaml";
import { VERSION } from "../../src/base/version.js";
import { cloneOf, expectGated, project, succeed, worktreeOf } from "../install/support.js";
import { Repo, scratch } from "../support/repo.js";
import { completed, task } from "../support/tasks.js";
import { freshSource, ONLINE } from "./fresh-source.js";
import { withYarnAndBun } from "./package-managers.js";

const source = freshSource();
const tarball = () => join(source.root, `dtask-lint-${VERSION}.tgz`);
const SOURCES = { "a tarball": tarball, "a git URL": () => `git+file://${source.root}` };
const run = (repo, [program, ...args], env = {}) => succeed(repo.run(program, args, { env: { ...ONLINE, ...env } }));

/** pnpm builds a package from git only when that very commit is allowed to. */
function toInstall(manager, from) {
  const spec = SOURCES[from]();
  const needsLeave = manager === "pnpm" && spec.startsWith("git+");
  return needsLeave ? [`--allow-build=dtask-lint@${spec}#${source.git("rev-parse", "HEAD")}`, spec] : [spec];
}

beforeAll(() => run(source, ["npm", "pack"]));

describe.each(Object.keys(SOURCES))("from %s", (from) => {
  test.each([
    ["npm", ["install", "--save-dev"], ["ci", "--omit=dev"]],
    ["pnpm", ["add", "--save-dev"], ["install", "--prod"]],
  ])("as a dev dependency with %s, it gates its user, a worktree and a teammate", (manager, add, production) => {
    const repo = project({ "package.json": '{ "name": "shop" }\n' });
    run(repo, [manager, ...add, ...toInstall(manager, from)]);
    run(repo, ["node_modules/.bin/dtask-lint", "init"]);
    repo.commit("Set up dtask-lint");
    const [teammate, server] = [cloneOf(repo), cloneOf(repo)];
    expectGated(worktreeOf(repo));
    expectGated(repo);

    run(teammate, [manager, "install"]);
    run(teammate, ["node_modules/.bin/dtask-lint", "doctor"]);
    expectGated(teammate);
    run(server, [manager, ...production]);
    expect(server.has("node_modules/dtask-lint")).toBe(false);
  });

  test.each([
    ["npm", ["install", "--global"]],
    ["pnpm", ["add", "--global"]],
  ])("globally with %s, it gates a repository even from a client whose PATH lacks it", (manager, add) => {
    const [prefix, repo] = [scratch(), project()];
    const bin = join(prefix, manager === "npm" ? "bin" : "pnpm");
    const env = { npm_config_prefix: prefix, PNPM_HOME: bin, PATH: bin + delimiter + ONLINE.PATH };
    run(new Repo(prefix), [manager, ...add, ...toInstall(manager, from)], env);
    run(repo, [join(bin, "dtask-lint"), "init"]);
    repo.commit("Set up dtask-lint");
    expectGated(repo);
  });
});

test.each([
  ["Yarn 1", "yarn", {}],
  ["Yarn 4 with Plug'n'Play", "yarn", { ".yarnrc.yml": "nodeLinker: pnp\n" }],
  ["Yarn 4 with node_modules", "yarn", { ".yarnrc.yml": "nodeLinker: node-modules\n" }],
  ["Bun", "bun", {}],
])("with %s, it gates its user, a worktree, a teammate and the pipeline", (_, manager, files) => {
  const env = withYarnAndBun({ isBerry: ".yarnrc.yml" in files });
  const repo = project({
    ...files,
    "package.json": '{ "name": "shop" }\n',
    ".gitignore": "node_modules\n.yarn\n.pnp.*\n",
  });
  repo.write("vendor/dtask-lint.tgz", readFileSync(tarball()));
  run(repo, [manager, "add", "--dev", "dtask-lint@file:./vendor/dtask-lint.tgz"], env);
  run(repo, [manager, "run", "dtask-lint", "init", "--github"], env);
  repo.commit("Set up dtask-lint");
  const teammate = cloneOf(repo);
  expectGated(worktreeOf(repo));
  expectGated(repo);

  run(teammate, [manager, "install"], env);
  run(teammate, [manager, "run", "dtask-lint", "doctor"], env);
  expectGated(teammate);

  // The steps that fetch the package manager would change this machine.
  const { steps } = parse(repo.read(".github/workflows/dtask-lint.yml")).jobs["dtask-lint"];
  const script = steps.flatMap((step) => step.run ?? []).filter((line) => !/^corepack|--global/.test(line));
  const server = cloneOf(repo);
  const pipeline = () => server.run("sh", ["-ec", script.join("\n")], { env });
  expect(succeed(pipeline()).out).toContain("dtask-lint: ");
  server.force(completed(2));
  expect(pipeline()).toMatchObject({ code: 1, out: expect.stringContaining("message/status") });
});

test("publint and arethetypeswrong find nothing", () => {
  expect(run(source, ["publint", "--strict", tarball()]).out).toContain("All good");
  run(source, ["attw", "--profile", "esm-only", tarball()]);
});

test("the install is small, and has typed exports, schemas and licence notices", () => {
  const user = new Repo(scratch()).write("package.json", '{ "type": "module" }');
  run(user, ["npm", "install", tarball()]);
  const modules = join(user.root, "node_modules");
  const sizes = readdirSync(modules, { recursive: true }).map((path) => statSync(join(modules, path)).size);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(10e6);
  expect(readdirSync(modules).filter((name) => !name.startsWith("."))).toEqual(["dtask-lint", "husky"]);

  user.write(
    "use.ts",
    `import { checkLedger, type Result } from "dtask-lint";
     import config from "dtask-lint/commitlint";
     const result: Result = await checkLedger("[1]");
     console.log(result.findings[0]?.rule, Object.keys(config.rules).includes("message/header"));`,
  );
  run(user, [join(source.root, "node_modules/.bin/tsc"), "--strict", "--module", "nodenext", "use.ts"]);
  expect(run(user, ["node", "use.js"]).stdout).toBe("ledger/schema true\n");

  const schema = (name) =>
    JSON.parse(run(user, ["node", "-p", `JSON.stringify(require("dtask-lint/${name}.schema.json"))`]).stdout);
  const [ledger, config] = ["ledger", "config"].map((name) => new Ajv().compile(schema(name)));
  expect(
    [{ tasks: [task(1, { owner: "a" })] }, [task(1)], [task(1, { status: "done" })]].map((each) => ledger(each)),
  ).toEqual([true, true, false]);
  expect(
    [{ rules: { "deps/done": "off" } }, { rules: { "deps/don": "off" } }, { untaged: "allow" }].map((each) =>
      config(each),
    ),
  ).toEqual([true, false, false]);

  const notices = user.read("node_modules/dtask-lint/dist/THIRD-PARTY-NOTICES.txt");
  for (const name of ["zod", "yaml", "simple-git", "markdown-it"])
    expect(notices).toMatch(new RegExp(`^${name} \\d`, "m"));
  expect(user.read("node_modules/dtask-lint/LICENSE")).toContain("MIT License");
});

test("the demo runs on a fresh clone", () => {
  expect(run(cloneOf(source), ["npm", "run", "demo"]).stdout).toContain("Task#2 unblocked");
});
