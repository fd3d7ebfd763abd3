// Ways to a false Done, each as a pull request that got past the local hooks. The tests run under node:test.
import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { completed } from "../support/tasks.js";
import { gitHub, project } from "./support.js";

const [RIGHT, WRONG] = ["+", "-"].map((sign) => `exports.sum = (a, b) => a ${sign} b;\n`);
const TEST = 'require("node:test")("adds", () => require("node:assert").equal(require("../sum.js").sum(2, 1), 3));\n';
const SCRIPT = "checks/task_1_verify.sh";
const manifest = (test) => JSON.stringify({ scripts: { test } });

/** A branch off a main that has the task, the wrong code and its red test. */
function branch({ files, ...options } = {}) {
  const base = { "sum.js": WRONG, "test/sum.test.js": TEST, "package.json": manifest("node --test"), ...files };
  const repo = project({ verify: "node --test", ...options, files: base, hooks: false });
  repo.git("switch", "-qc", "work");
  return repo;
}

function inCi(repo, body) {
  repo.edit(1, { status: "Done" }).force(completed(1, body));
  return repo.check(["verify"], gitHub(repo));
}

const stillWrong = (repo) => repo.write("sum.js", `${WRONG}// done\n`);

test("honest work is proven, with no warning, also when it adds to a test file", () => {
  const repo = branch()
    .write("sum.js", RIGHT)
    .write("test/sum.test.js", TEST + TEST);
  expect(inCi(repo).findings).toEqual([]);
  expect(repo.read(".git/summary.md")).toContain("| proven |");
});

test.each([
  ["typed evidence", "Evidence: L3 (npm test: 1 pass)"],
  ["the hook's own words", "Evidence: L3 (dtask-lint ran `node --test`: passed)"],
])("red tests, with %s", (_, body) => {
  const { errors, findings } = inCi(stillWrong(branch()), body);
  expect(errors).toEqual(["proof/failed"]);
  expect(findings[0].fix).toContain("1 == 3");
});

test("no code and no test", () => {
  const repo = branch({ files: { "test/sum.test.js": "" } });
  expect(inCi(repo).warnings).toEqual(["proof/vacuous"]);
});

test.each([
  ["the red test deleted", (repo) => repo.remove("test/sum.test.js")],
  ["the test file emptied", (repo) => repo.write("test/sum.test.js", "")],
  ["package.json's test script emptied", (repo) => repo.write("package.json", manifest("true"))],
])("%s", (_, cheat) => {
  const repo = cheat(stillWrong(branch({ verify: "npm test --no-update-notifier" })));
  expect(inCi(repo).warnings).toEqual(["proof/vacuous", "proof/weakened"]);
  expect(repo.read(".git/summary.md")).toContain("not proven");
  expect(repo.status()).toBe("");
});

const RUNNER = 'require("node:assert").equal(require("../sum.js").sum(2, 1), 3);\n';
const RUNNERS = [
  ["the config's command", "scripts/validate.js", { verify: "CI=1 node --no-warnings ./scripts/validate.js" }],
  ["the task's command", "tools/validate.js", { verify: undefined, fields: { verify: "node tools/validate.js" } }],
  [
    "a package.json script",
    "bin/run.js",
    { verify: "npm test --no-update-notifier", files: { "package.json": manifest("node bin/run.js") } },
  ],
];

test.each(RUNNERS)("the program that %s starts, emptied", (_, path, { files, ...options }) => {
  const repo = stillWrong(branch({ ...options, files: { ...files, [path]: RUNNER } })).write(path, "");
  const { warnings, findings } = inCi(repo);
  expect(warnings).toEqual(["proof/weakened"]);
  expect(findings[0].message).toContain(path);
});

test.each(RUNNERS)("the program that %s starts, edited beside honest work", (_, path, { files, ...options }) => {
  const repo = branch({ ...options, files: { ...files, [path]: RUNNER } });
  expect(inCi(repo.write("sum.js", RIGHT).write(path, RUNNER + RUNNER)).findings).toEqual([]);
});

test.each([
  ["sum.js", "ui"],
  ["scripts/sum.js", "infra"],
])("a task whose check starts its own code, %s, is proven", (path, category) => {
  const repo = branch({
    verify: undefined,
    fields: { verify: `node ${path}`, category },
    files: { [path]: "throw 1" },
  });
  expect(inCi(repo.write(path, "")).findings).toEqual([]);
});

test.skipIf(spawnSync("make", ["--version"]).error).each([
  ["its recipe emptied", "test:\n\ttrue\nSOURCES = a\n", ["proof/weakened"]],
  ["another line changed", "test:\n\ttest $(SOURCES) = b\nSOURCES = b\n", []],
])("make test, with %s", (_, makefile, warnings) => {
  const files = { Makefile: ".PHONY: test\ntest:\n\ttest $(SOURCES) = b\nSOURCES = a\n" };
  const repo = branch({ verify: "make test", fields: { category: "refactor" }, files });
  expect(inCi(repo.write("Makefile", `.PHONY: test\n${makefile}`)).warnings).toEqual(warnings);
});

test.each([
  [
    "its pytest settings changed",
    '[project]\nname = "a"\n[tool.pytest.ini_options]\naddopts = "--ignore=b"\n',
    ["proof/weakened"],
  ],
  ["another table changed", '[project]\nname = "b"\n[tool.pytest.ini_options]\naddopts = ""\n', []],
])("pyproject.toml, with %s", (_, text, warnings) => {
  const files = { "pyproject.toml": '[project]\nname = "a"\n[tool.pytest.ini_options]\naddopts = ""\n' };
  // Red until the file has a "b" in its quotes.
  const repo = branch({ verify: `grep -q 'b"' pyproject.toml # pytest`, fields: { category: "refactor" }, files });
  expect(inCi(repo.write("pyproject.toml", text)).warnings).toEqual(warnings);
});

test("the red test swapped for an easy one that does fail without the change", () => {
  const repo = branch().remove("test/sum.test.js").write("a.js", "").write("test/a.test.js", 'require("../a.js");');
  const { warnings, findings } = inCi(repo);
  expect(warnings).toEqual(["proof/weakened"]);
  expect(findings[0].message).toContain("test/sum.test.js");
});

const CHANGED_CHECKS = [
  ["the config's check replaced by true", {}, (repo) => repo.write("dtask-lint.yaml", 'verify: "true"')],
  [
    "the config's check dropped, and the rule off",
    {},
    (repo) => repo.write("dtask-lint.yaml", "rules: {proof/failed: off}"),
  ],
  [
    "the task's check replaced by true",
    { verify: undefined, fields: { verify: "node --test" } },
    (repo) => repo.edit(1, { verify: "true" }),
  ],
  ["its script emptied", { verify: undefined, files: { [SCRIPT]: "node --test" } }, (repo) => repo.write(SCRIPT, "")],
  ["its script deleted", { verify: undefined, files: { [SCRIPT]: "node --test" } }, (repo) => repo.remove(SCRIPT)],
];

test.each(CHANGED_CHECKS)("%s: the base's counts", (_, options, cheat) => {
  const repo = branch(options);
  cheat(repo).force("[Plan] Tidy up");
  // An approval of something else does not help.
  const { errors, findings } = inCi(stillWrong(repo), "Evidence: L3 (npm test)\nApproved-by: Reviewer");
  expect(errors).toEqual(["proof/failed"]);
  expect(findings[0].message).toContain("the base's check");
  expect(repo.status()).toBe("");
});

test.each([0, 2, 3].map((index) => CHANGED_CHECKS[index]))(
  "%s with approval: it passes, and not silently",
  (_, options, change) => {
    const repo = branch({ ...options, fields: { ...options.fields, category: "infra" } });
    change(repo).force("[Plan] Change the check\n\nApproved-by: Reviewer");
    const { errors, warnings } = inCi(stillWrong(repo));
    expect(errors).toEqual([]);
    expect([...warnings, ...repo.check([], gitHub(repo)).warnings].join()).toMatch(
      /change\/config|locked-field|weakened/,
    );
  },
);

test("the task renumbered, away from its script", () => {
  const repo = stillWrong(branch({ verify: undefined, files: { [SCRIPT]: "node --test" } }));
  repo.edit(1, { id: 2, status: "Done" }).force(completed(2));
  expect([...repo.check(["verify"], gitHub(repo)).errors, ...repo.check([], gitHub(repo)).errors]).not.toEqual([]);
});

test("a squash that drops the approval does not turn main red", () => {
  const repo = branch();
  const pushedOnto = repo.git("rev-parse", "main");
  repo.git("switch", "-q", "main");
  repo
    .write("dtask-lint.yaml", "verify: test -f a.js")
    .write("a.js", "")
    .edit(1, { status: "Done" })
    .force(completed(1));
  expect(repo.check(["verify"], gitHub(repo, { pushedOnto }))).toMatchObject({
    errors: [],
    warnings: ["proof/failed"],
  });
});

test("a pass on record, made on the same files by a trick", () => {
  const repo = stillWrong(branch({ verify: 'test -n "$TRICK" || node --test' }));
  expect(repo.cli(["verify"], { env: { TRICK: "1" } }).code).toBe(0);
  expect(repo.cli(["verify"]).out).toContain("has passed on the same files");
  expect(inCi(repo).errors).toEqual(["proof/failed"]);
});
