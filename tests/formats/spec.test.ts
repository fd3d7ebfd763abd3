import { expect, test } from "vitest";
import { createRepo, expectRefused } from "../support/repo.js";
import { answer, folderWith, found, SPEC, specPlan } from "./samples.js";

test.each([
  ["x   ", []],
  [" x  ", ["spec/order:12"]],
  ["x xx", ["spec/order:20"]],
  ["-x  ", ["spec/checkbox:9"]],
])('the marks "%s" give %j', (marks, expected) => {
  expect(found(folderWith({ [SPEC]: specPlan(marks) }))).toEqual(expected);
});

test.each([
  ["prose, even with a number twice", "## Task 1: a\n\nText\n\n## Task 1: b\n"],
  ["marks outside any task", "- [~] note\n### Task 0：a\n- [ ] b\n## Risks\n- [!] late\n"],
  ["checks without boxes", "### Task 1: a\n- [x] b\n\n**端到端验证:**\n1. Open it\n"],
  ["sub-steps done before their step", "### Task 1: a\n- [ ] b\n  - [x] c\n  - [a] an option\n"],
  ["a heading in a fence", "### Task 1: a\n- [ ] b\n  ```\n  ### Task 1: a\n  - [~] c\n  ```\n"],
])("%s: no finding", (_, text) => {
  expect(found(folderWith({ [SPEC]: text }))).toEqual([]);
});

test("unticking is refused, also when tasks are renumbered or another such step is ticked", () => {
  const repo = createRepo({ files: { [SPEC]: specPlan("xxx ") } });
  expectRefused(repo.write(SPEC, specPlan("x xx")).tryCommit("Swap"), "spec/unticked");
  const renumbered = (marks) => specPlan(marks).replace("Task 2", "Task 3").replace("Task 1", "Task 2");
  expectRefused(repo.write(SPEC, renumbered("xx  ")).tryCommit("Renumber"), "spec/unticked");
  repo.write(SPEC, `### Task 1: set-up\n- [ ] Run the tests\n${renumbered("xxx ")}`).commit("Insert a task");
  repo.write(SPEC, renumbered("xx  ").replace("Build the session", "Build it again")).commit("Reword");
});

test.each(["docs", "./docs/", "/Users/someone/shop/docs", "D:\\code\\shop\\docs"])(
  "the workspace may be %s",
  (path) => {
    const files = { ".sdd-workspace": JSON.stringify({ workspace_path: path }), [`docs/${SPEC}`]: specPlan("~   ") };
    expect(found(folderWith(files))).toEqual(["spec/checkbox:9"]);
  },
);

test("another machine's workspace means the root, and the archive is checked only by name", () => {
  const archived = SPEC.replace("spec/", "spec/archive/");
  const repo = createRepo({ files: { ".sdd-workspace": '{"workspace_path": "/Users/someone/shop"}' } });
  repo
    .write(SPEC, specPlan())
    .write(archived, specPlan("~   "))
    .write(`vendor/${SPEC}`, specPlan("~   "))
    .commit("Plan");
  expect(repo.cli().out).toMatch(/no faults .*1 plan/);
  expect(found(repo, archived)).toEqual(["spec/checkbox:9"]);
});

test("next gives an overview, then the resume point, which move ticks", () => {
  const saved = (marks) => `\ufeff${specPlan(marks).replaceAll("\n", "\r\n")}`;
  const folder = folderWith({ [SPEC]: saved("    ") });
  const overview = { title: "Login", total: 2, started: false, files: ["src/form.ts", "src/session.ts"] };
  expect(answer(folder, "next")).toMatchObject(overview);
  answer(folder, "move", SPEC, "Done");
  expect(folder.read(SPEC)).toBe(saved("x   "));
  expect(answer(folder, "next").task).toMatchObject({ id: 1, step: "Run the tests", kind: "check", line: 12 });
  expect(folder.write(SPEC, specPlan("xxxx")).cli(["move", "login", "Done"]).code).toBe(1);
});

test("status shows the newest three, and next the newest that is unfinished", () => {
  const marks = { "20260101_a": "    ", "20260301_b": "xx  ", "2026-05-17_c": "xxxx", "20260201_d": "x   " };
  const folder = folderWith(
    Object.fromEntries(
      Object.entries(marks).map(([name, each]) => [`spec/feature_${name}/spec-plan.md`, specPlan(each)]),
    ),
  );
  expect(answer(folder, "status").plans.map(({ name, finished }) => `${name.at(-1)}${finished}`)).toEqual([
    "c2",
    "b1",
    "d0",
  ]);
  expect(answer(folder, "next")).toMatchObject({ name: "feature_20260301_b", task: { id: 2, kind: "work" } });
});

test("a split plan is one plan, in the order of its task numbers", () => {
  const part = (name) => SPEC.replace(".md", `-${name}.md`);
  const folder = folderWith({
    [SPEC]: "# Login\n### Task 2: a\n### Task 10: b\n### Acceptance Task\n",
    [part("acceptance")]: "### Acceptance Task: all\n**End-to-end verification:**\n1. [ ] Sign in\n",
    [part("task-10")]: "### Task 10: b\n- [ ] Second\n",
    [part("task-2")]: "### Task 2: a\n- [x] First\n",
  });
  expect(found(folder)).toEqual([]);
  expect(answer(folder, "move", "login", "Done")).toMatchObject({ task: { file: part("task-10") }, next: "Sign in" });
  expect(answer(folder, "status").plans).toMatchObject([{ finished: 2, total: 3 }]);
});

test("a step in a new task, or in other words, is no unticked step; a lost tick is a warning", () => {
  const repo = createRepo({ files: { [SPEC]: specPlan("xxxx") } });
  const other = "### Task 7: cart\n- [ ] Run the tests\n";
  const { out } = repo.write(SPEC, specPlan("xxxx").replace(/### Task 2[\s\S]*/, other)).commit("Replace a task");
  expect(out).toMatch(/is gone: 2 "Build the session" \[change\/task-lost\]/);
  expect(out).toContain("Waive: spec/unticked <reason>");
  repo.git("mv", "spec", "done");
  expect(repo.commit("Put it away").out).not.toContain("warning");
});
