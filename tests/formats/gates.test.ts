import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { DEFAULT_CONFIG } from "../../src/config/config.js";
import { judge } from "../../src/judge/judge.js";
import { overlay } from "../../src/snapshot/overlay.js";
import { createRepo, expectRefused } from "../support/repo.js";
import { task } from "../support/tasks.js";
import {
  answer,
  entry,
  feature,
  featureList,
  folderWith,
  INDEX,
  processPath,
  processText,
  SPEC,
  specPlan,
  taskIndex,
} from "./samples.js";

const LIST = "feature_list.json";
const FAULTY = [
  [".rune/changes/login/task.md", "No boxes\n", "rune/task-format"],
  [LIST, featureList(feature(1, { passes: "no" })), "features/schema"],
  [SPEC, specPlan("~   "), "spec/checkbox"],
  [processPath("login"), processText("- [?] Build"), "control/mark"],
];

test.each([
  [".rune/changes/login/task.md", "- [ ] Build\n", "rune/task-format"],
  [SPEC, specPlan(), "spec/checkbox"],
  [processPath("login"), processText(), "control/mark"],
  [INDEX, taskIndex(entry("login", "进行中", "无")), "control/mark"],
])("conflict markers in %s are one error, and the commit that mends them passes", (path, text, rule) => {
  const repo = createRepo({ files: { [path]: text } });
  const conflict = `<<<<<<< HEAD\n${text}=======\n${text}>>>>>>> topic\n`;
  expectRefused(repo.write(path, conflict).tryCommit("Merge"), rule);
  expect(repo.check().errors).toEqual([rule]);
  repo.force("Merge");
  expect(repo.write(path, text).tryCommit("Mend").code).toBe(0);
});

describe.each(FAULTY)("%s", (path, text, rule) => {
  test("is refused at commit and at push; as an old fault it blocks nothing", () => {
    const repo = createRepo({ files: { "README.md": "" } });
    repo.git("init", "--quiet", "--bare", ".git/remote");
    expectRefused(repo.write(path, text).tryCommit("Plan"), rule);
    repo.force("Plan");
    expectRefused(repo.tryGit(["push", ".git/remote", "main"]), rule);
    expect(repo.write(path, `${text}\n`).commit("Go on").out).toContain("older fault");
  });

  test("fails the CI run whose range adds it, and is a warning in the next", () => {
    const repo = createRepo({ files: { "README.md": "" } });
    const since = (commit) => ({ env: { CI: "true", GITLAB_CI: "true", CI_COMMIT_BEFORE_SHA: commit } });
    repo.write(path, text).force("Plan");
    expect(repo.check([], since(repo.git("rev-parse", "HEAD~"))).errors).toContain(rule);
    repo.write("README.md", "More").force("Go on");
    const next = repo.check([], since(repo.git("rev-parse", "HEAD~")));
    expect(next).toMatchObject({ code: 0, warnings: expect.arrayContaining([rule]) });
  });

  test("is blocked when an agent writes it", () => {
    const repo = createRepo({ files: { "README.md": "" } });
    const tool_input = { file_path: join(repo.root, path), content: text };
    const input = JSON.stringify({ hook_event_name: "PreToolUse", cwd: repo.root, tool_name: "Write", tool_input });
    expect(repo.cli(["hook", "claude"], { input })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(`[${rule}]`),
    });
  });

  test("is checked by name from any folder, and alone", () => {
    const folder = folderWith({ [path]: text });
    const name = path.split("/").at(-1);
    expect(folder.check([name], { cwd: join(path, "..") }).findings).toContainEqual(
      expect.objectContaining({ rule, file: name }),
    );
    expect(folderWith({}).check([join(folder.root, path)]).errors).toEqual([rule]);
    expect(folderWith({ [name]: text }).check([name]).errors).toEqual([rule]);
  });

  test("gets an error that says so when it is not UTF-8", () => {
    const { findings } = folderWith({ [path]: Buffer.from(text, "utf16le") }).check();
    expect(findings).toMatchObject([{ severity: "error", file: path, message: expect.stringContaining("not UTF-8") }]);
  });
});

test("the config moves a format, or turns it off", () => {
  const folder = folderWith({
    "dtask-lint.yaml": "plans: {rune: plan/rune, features: plan/list.json, spec: plan/specs, control: false}\n",
    ...Object.fromEntries(FAULTY),
    "plan/rune/changes/a/task.md": "- [ ] a\n",
    "plan/list.json": featureList(feature(1)),
    "plan/specs/feature_a/spec-plan.md": specPlan(),
  });
  expect(folder.cli().out).toContain("no faults in 3 plans");
});

test("an old fault stays old when its plan is renamed, and excuses no other plan", () => {
  const repo = createRepo({ files: { [SPEC]: specPlan("~   ") } });
  repo.git("mv", "spec/feature_20260101_login", "spec/feature_b");
  repo.commit("Rename");
  repo
    .write("spec/feature_a/spec-plan.md", specPlan("~   "))
    .write("spec/feature_b/spec-plan.md", specPlan("~ x "))
    .force("Copy");
  expect(repo.check(["--last"]).findings.filter(({ severity }) => severity === "error")).toMatchObject([
    { file: "spec/feature_a/spec-plan.md" },
  ]);
});

test("a waiver or a revert lifts a comparing rule", () => {
  const repo = createRepo({ files: { [SPEC]: specPlan("x   ") } });
  expect(repo.write(SPEC, specPlan()).commit("Redo\n\nWaive: spec/unticked the form broke").out).toContain("waived");
  repo.write(SPEC, specPlan("x   ")).commit("Build");
  repo.git("revert", "--no-edit", "HEAD");
  expect(repo.check(["--all"]).errors).toEqual([]);
});

test("beside a ledger, plans are bookkeeping and --plan picks them", () => {
  const repo = createRepo({ tasks: [task(1)] });
  repo
    .write(SPEC, specPlan())
    .write(INDEX, taskIndex(entry("a", "进行中", "无")))
    .commit("[Plan] Add plans");
  expect(answer(repo, "next").task.title).toBe("Task 1");
  expect(answer(repo, "next", "--plan", "control").task.id).toBe("a");
});

test("init gates plans and creates no ledger", () => {
  const repo = createRepo({ files: { [SPEC]: specPlan("x   ") }, hooks: false });
  expect(repo.cli(["init"]).code).toBe(0);
  expect(repo.has("task.json")).toBe(false);
  repo.commit("Set up the gate");
  expectRefused(repo.write(SPEC, specPlan()).tryCommit("Any words"), "spec/unticked");
});

test("a commit reads only the plans that it changes, and nothing if it changes none", async () => {
  const files = overlay(undefined, new Map([...FAULTY, ["spec/feature_b/spec-plan.md", specPlan()]]));
  const seen = [];
  const snapshot = {
    list: (folder) => seen.push(`${folder}/`) && files.list(folder),
    read: (path, found) => seen.push(path) && files.read(path, found),
  };
  const after = { snapshot, ledgers: [], shadowed: [], notes: [] };
  const change = (files) => judge({ config: DEFAULT_CONFIG }, { after, parents: [], files });
  await change(["src/a.ts", "spec/user_spec.rb"]);
  expect(seen).toEqual([]);
  await change([SPEC]);
  expect(seen.filter((path) => !path.endsWith("/"))).toEqual([SPEC]);
});

test("an agent may mend a list that cannot be read, though older problems then show", () => {
  const repo = createRepo({ files: { [LIST]: '[{"passes": "no",' } });
  const tool_input = { file_path: join(repo.root, LIST), content: featureList(feature(1, { passes: "no" })) };
  const input = JSON.stringify({ hook_event_name: "PreToolUse", cwd: repo.root, tool_name: "Write", tool_input });
  expect(repo.cli(["hook", "claude"], { input })).toMatchObject({ code: 0, out: "" });
});
