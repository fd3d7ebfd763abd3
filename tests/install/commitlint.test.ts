import { join } from "node:path";
import { expect, test } from "vitest";
import { PROJECT } from "../support/hooks.js";
import { expectRefused } from "../support/repo.js";
import { expectGated, expectReversible, linkAt, PACKAGE, project, setUp, succeed } from "./support.js";

const CONFIG = { ".commitlintrc.json": '{ "rules": { "type-empty": [2, "never"] } }' };
const HOOK = ".husky/commit-msg";
const untaggedOf = (repo) => repo.read("dtask-lint.yaml").match(/^untagged: (.*)/m)[1];

/** With only commitlint's command installed, as most teams have it. */
function withCommitlint(files) {
  const repo = project({ ...CONFIG, ...files });
  linkAt(repo, "node_modules/@commitlint/cli", join(PROJECT, "node_modules/@commitlint/cli"));
  return repo;
}

test("a plain hook's call is switched off, its other lines run, and our hook asks commitlint", () => {
  const hook = '#!/bin/sh\nif true; then\n  npx --no -- commitlint --edit "$1" || exit 1\nfi\necho ran >.git/ran\n';
  const repo = withCommitlint().write(".git/hooks/commit-msg", hook, 0o755);
  expectReversible(repo);
  setUp(repo);
  succeed(repo.cli(["doctor"]));
  expectGated(repo);
  expect(repo.read(".git/ran")).toBe("ran\n");
  expectRefused(repo.write("a.js", "").tryCommit("add a"), "message/header");
  repo.commit("feat: add a");
});

test.each([
  "pnpm dlx commitlint --edit $1\r\n",
  `npm run commitlint \${1}`,
  "cat $1 | ./node_modules/.bin/commitlint\n",
])("husky's %j is switched off, and put back", (line) => {
  const repo = withCommitlint({ "package.json": PACKAGE, [HOOK]: line });
  succeed(repo.cli(["init"]));
  succeed(repo.cli(["doctor"]));
  succeed(repo.cli(["uninstall"]));
  expect(repo.read(HOOK)).toBe(line);
});

test.each([
  [{ [HOOK]: "./check.sh &&\n  npx commitlint --edit $1\n" }, HOOK],
  [{ [HOOK]: "npx commitlint --edit $1 && ./check.sh\n" }, HOOK],
  [{ [HOOK]: "npm run lint:msg\n", "package.json": '{"scripts": {"lint:msg": "commitlint -e"}}' }, HOOK],
  [{ ".pre-commit-config.yaml": "repos:\n  - hooks:\n      - id: commitlint\n" }, ".pre-commit-config.yaml"],
])("what init cannot switch off in %j, it and doctor say", (files, path) => {
  const repo = withCommitlint({ "package.json": PACKAGE, ...files });
  for (const command of ["init", "doctor"]) expect(repo.cli([command]).out).toContain(`${path} runs commitlint`);
  expect(repo.read(path)).toContain(files[path]);
});

test("commitlint's hook is on again whenever ours judges no header", () => {
  const line = "npx commitlint --edit $1\n";
  const repo = withCommitlint({ "package.json": PACKAGE, [HOOK]: line });
  const isOn = (...args) => succeed(repo.cli(["init", ...args])) && repo.read(HOOK).endsWith(`\n${line}`);
  expect([isOn("--preset", "report"), isOn("--preset", "default"), isOn("--untagged", "allow")]).toEqual([
    true,
    false,
    true,
  ]);
});

test.each([
  ["commitlint", { "package.json": '{ "commitlint": { "rules": {} } }' }],
  ["allow", { ...CONFIG, ".pnp.cjs": "" }],
  ["allow", { "package.json": PACKAGE, [HOOK]: "npx commitlint --config tools/rules.js --edit\n" }],
  ["reject", { "commitlint.config.ts": 'export { default } from "dtask-lint/commitlint";\n' }],
])("untagged is %s with %j", (mode, files) => {
  const repo = project(files);
  const { out } = succeed(repo.cli(["init"]));
  expect(untaggedOf(repo)).toBe(mode);
  expect([out.includes("is not installed"), repo.cli(["doctor"]).code]).toEqual(
    mode === "commitlint" ? [true, 1] : [false, 0],
  );
});
