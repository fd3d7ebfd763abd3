import { describe, expect, test } from "vitest";
import { recordStart } from "../../src/formats/features/state.js";
import { createRepo, expectRefused, rulesIn } from "../support/repo.js";
import { task } from "../support/tasks.js";
import { answer, feature, featureList, folderWith, found } from "./samples.js";

const [LIST, HARNESS] = ["feature_list.json", ".EnjoyHarness/feature_list.json"];
const [STATE, LOG] = [".EnjoyHarness/GLOBAL_STATE.md", ".EnjoyHarness/EVENT_LOG.md"];
const item = (id, status, title = `Item ${id}`) => ({ id, title, status, priority: "P1" });
const events = (folder) => folder.read(LOG).replace(/^\d{4}-[\d-]+T[\d:.]+Z \| /gm, "");

test("a root file without passes or status is another tool's, but not one in the method's folder", () => {
  const text = '[{"description": "a", "status": "enabled"}]';
  expect(folderWith({ [LIST]: text }).cli()).toMatchObject({ code: 2, out: expect.stringContaining("another tool's") });
  expect(folderWith({ [LIST]: "" }).cli(["status"]).stderr).toContain("feature_list.json has no entry");
  expect(found(folderWith({ [HARNESS]: text }))).toEqual(["features/schema:1"]);
});

test("each fault is found once, at its place", () => {
  const lines = [
    feature(1, { depends_on: ["2"] }),
    feature(2, { dependencies: [1, 9] }),
    feature("4"),
    feature(4, { dependsOn: [4], priority: "high" }),
    feature(5, { priority: "soon" }),
    7,
  ].map((each) => JSON.stringify(each));
  expect(found(folderWith({ [LIST]: `[${lines.join(",\n")}]` })).sort()).toEqual([
    "features/cycle:1",
    "features/duplicate-id:4",
    "features/schema:4",
    "features/schema:5",
    "features/schema:6",
    "features/unknown:2",
  ]);
});

describe("features/locked", () => {
  const plain = (description, passes = false) => ({ description, passes });
  test.each([
    [
      "passing, adding and reordering",
      [feature(1), feature(2)],
      [feature(3), feature(2, { passes: true }), feature(1)],
      0,
    ],
    ["the same without ids", [plain("a"), plain("a"), plain("b")], [plain("b"), plain("a", true), plain("a")], 0],
    ["keys in another order", [feature(1)], [{ passes: false, description: "Feature 1", id: 1 }], 0],
    ["mending a value", [feature(1, { priority: "soon" })], [feature(1, { priority: "LOW" })], 0],
    ["cutting a cycle", [feature(1, { depends_on: [1] })], [feature(1)], 0],
    [
      "mending an unknown id",
      [feature(1), feature(2, { depends_on: [9] })],
      [feature(1), feature(2, { depends_on: [1] })],
      0,
    ],
    ["a fresh id for a collision", [feature(1), feature(2, { id: 1 })], [feature(1), feature(2)], 0],
    ["a new id otherwise", [feature(1)], [feature(1, { id: 2 })], 1],
    ["dropping a sound dependency", [feature(1), feature(2, { depends_on: [1] })], [feature(1), feature(2)], 1],
    ["softening the acceptance", [feature(1, { acceptance: ["a", "b"] })], [feature(1, { acceptance: ["a"] })], 1],
    ["adding a missing description", [feature(1, { description: undefined })], [feature(1)], 0],
    ["mending a key", [feature(1), feature(2, { dependsOn: [1] })], [feature(1), feature(2, { depends_on: [1] })], 0],
    ["rewording without an id", [plain("a")], [plain("b")], 1],
    ["rewording while mending passes", [feature(1, { passes: "no" })], [feature(1, { description: "Less" })], 1],
    ["rewording a blocked feature", [item(1, "blocked")], [item(1, "blocked", "Less")], 1],
    ["rewording a feature as it is put on hold", [item(1, "pending")], [item(1, "deferred", "Less")], 1],
    [
      "inner keys in another order",
      [feature(1, { steps: [{ a: 1, b: 2 }] })],
      [feature(1, { steps: [{ b: 2, a: 1 }] })],
      0,
    ],
    ["emptying the list", [feature(1), feature(2)], [], 1],
  ])("%s", (_, before, after, errors) => {
    const repo = createRepo({ files: { [LIST]: featureList(...before) }, hooks: false });
    repo.write(LIST, featureList(...after)).force("Change");
    expect(repo.check(["--last"]).errors).toEqual(Array(errors).fill("features/locked"));
  });

  test.each([
    ["a new key of the team's own", [feature(1)], [feature(1, { passes: true, tested: "by hand" })], "features/locked"],
    ["a changed one", [feature(1, { tier: 1 })], [feature(1, { tier: 2 })], "features/locked"],
    ["failing again", [feature(1, { passes: true })], [feature(1)], "change/reopened"],
    [
      "passing before its blocker",
      [feature(1), feature(2, { depends_on: [1] })],
      [feature(1), feature(2, { depends_on: [1], passes: true })],
      "deps/started-early",
    ],
  ])("%s is a warning", (_, before, after, rule) => {
    const repo = createRepo({ files: { [LIST]: featureList(...before) } });
    const result = repo.write(LIST, featureList(...after)).commit("Change");
    expect(rulesIn(result, "warning")).toEqual([rule]);
  });

  test("the commit that repairs a broken file may not drop a feature", () => {
    const repo = createRepo({ files: { [LIST]: featureList(feature(1), feature(2)) } });
    repo.write(LIST, `${featureList(feature(1), feature(2))}]`).force("Break");
    expectRefused(repo.write(LIST, featureList(feature(1))).tryCommit("Repair"), "features/locked");
  });

  test.each(["docs/feature_list.json", "features.json"])("a move to %s says how to keep it checked", (path) => {
    const text = featureList(feature(1), feature(2), feature(3));
    const repo = createRepo({ files: { [LIST]: text } }).remove(LIST);
    expectRefused(repo.write(path, featureList(feature(1), feature(2))).tryCommit("Move"), "features/locked");
    const [, setting] = /Write (plans: .*) in dtask-lint.yaml/.exec(repo.write(path, text).commit("Move").out);
    repo.write("dtask-lint.yaml", setting).commit("Check it there");
    expectRefused(repo.write(path, featureList(feature(1))).tryCommit("Drop"), "features/locked");
  });

  test("a move is followed among many files, and the line fits a config that has plans:", () => {
    const text = featureList(feature(1), feature(2));
    const repo = createRepo({ files: { [LIST]: text, "dtask-lint.yaml": "plans:\n  rune: false\n" } }).remove(LIST);
    for (let number = 0; number < 30; number++) repo.write(`app/data-${number}.json`, "{}");
    const { out } = repo.write(`app/${LIST}`, text).commit("Move");
    const [, line] = /Write (features: .*) under plans: in dtask-lint.yaml/.exec(out);
    repo.write("dtask-lint.yaml", `plans:\n  rune: false\n  ${line}\n`).commit("Check it there");
    expectRefused(repo.write(`app/${LIST}`, featureList(feature(1))).tryCommit("Drop"), "features/locked");
  });

  test("the line for a move shows beside an earlier warning of the rule, and in the audit", () => {
    const repo = createRepo({ files: { [LIST]: featureList(feature(1)) }, hooks: false });
    const text = featureList(feature(1, { tested: "by hand" }));
    repo.write(LIST, text).force("Test");
    repo.remove(LIST).write(`docs/${LIST}`, text).force("Move");
    expect(repo.cli(["--from", "HEAD~2"]).out).toContain(`plans: {features: "docs/${LIST}"}`);
    expect(repo.cli(["--all"]).out).toMatch(/^Features that were changed.*plans: \{features/ms);
  });

  test("beside a ledger, a move needs no task", () => {
    const text = featureList(feature(1));
    const repo = createRepo({ tasks: [task(1)], files: { [LIST]: text } }).remove(LIST);
    const result = repo.write(`app/${LIST}`, text).commit("[Plan] Move the list");
    expect(rulesIn(result, "warning")).toEqual(["features/locked"]);
    expectRefused(repo.write("app/other.json", text).tryCommit("[Plan] Copy it"), "message/header");
  });

  test("moving the list loses no feature; deleting it does", () => {
    const repo = createRepo({ files: { [LIST]: featureList(feature(1)) } });
    repo
      .remove(LIST)
      .write(HARNESS, featureList(feature(1)))
      .commit("Move");
    expect(repo.remove(HARNESS).tryCommit("Delete").out).toContain("[features/locked]");
  });
});

test.each([
  'current_feature: "F-1" # in hand',
  "- **current_feature**：F-1（login）",
  "current_feature: null",
  "current_feature:",
])("%s is a sound state", (line) =>
  expect(found(folderWith({ [HARNESS]: featureList(feature("F-1")), [STATE]: `${line}\r\n` }))).toEqual([]),
);

test("a list with status in place of passes is read, locked and moved in its own words", () => {
  const list = (...statuses) => featureList(...statuses.map((status, index) => item(index + 1, status)));
  const repo = createRepo({ files: { [LIST]: list("completed", "pending", "in_progress", "blocked") } });
  expect(found(repo)).toEqual([]);
  expect(answer(repo, "status")).toMatchObject({ total: 4, passing: 1, ready: [{ id: 2 }] });
  expect(answer(repo, "next").task.id).toBe(3);
  answer(repo, "move", "3", "Done");
  expect(repo.read(LIST)).toBe(list("completed", "pending", "completed", "blocked"));
  expect(repo.commit("Finish").out).not.toContain("warning");
  expectRefused(repo.write(LIST, list("completed", "pending", "completed")).tryCommit("Drop"), "features/locked");
});

test("a list with status is warned only of what would be misread, and the commands still answer", () => {
  const lines = [
    item(1, "✅ Ｄone."),
    { ...item(2, "waiting for legal"), category: 5, steps: "one" },
    { ...item(3, "pending"), dependsOn: [2] },
    { ...item(4, "pending"), depends_on: 2 },
    item(5, true),
    item(6, undefined),
  ].map((each) => JSON.stringify(each));
  const folder = folderWith({ [LIST]: `[${lines.join(",\n")}]` });
  expect(found(folder)).toEqual([3, 4, 5, 6].map((line) => `features/schema:${line}`));
  expect(folder.cli().code).toBe(0);
  expect(answer(folder, "next")).toMatchObject({ passing: 1, task: { id: 2 } });
});

test("a file that does not parse is reported under the format's own id, whose level can be set", () => {
  const folder = folderWith({ [LIST]: `${featureList(feature(1))},` });
  expect(folder.check().errors).toEqual(["features/syntax"]);
  expect(folder.write("dtask-lint.yaml", "rules: {features/syntax: warn}").check().warnings).toEqual([
    "features/syntax",
  ]);
  expect(folder.cli(["explain", "features/syntax"]).out).toContain("What ledger/syntax finds");
});

test("an older cycle blocks no commit", () => {
  const looped = feature(1, { depends_on: [1] });
  const repo = createRepo({ files: { [LIST]: featureList(looped) } });
  expect(repo.write(LIST, featureList(looped, feature(2))).commit("Add").out).toContain("older");
});

describe("next", () => {
  test("goes by priority, category and natural id, past what waits", () => {
    const folder = folderWith({
      [LIST]: featureList(
        feature("F-0"),
        feature("F-1", { priority: "HIGH", depends_on: ["F-0"] }),
        feature("F-3", { priority: "LOW", category: "core" }),
        feature("F-4", { priority: "HIGH", category: "test" }),
        feature("F-10", { priority: "HIGH", category: "ui" }),
        feature("F-2", { priority: "HIGH", category: "ui" }),
        feature("F-5", { priority: "HIGH", category: "core", passes: true }),
      ),
    });
    expect(answer(folder, "next")).toMatchObject({ task: { id: "F-2" }, mode: "single" });
    const { mode, tasks } = answer(folder, "next", "--parallel");
    expect([mode, ...tasks.map(({ id }) => id)]).toEqual(["parallel", "F-2", "F-10", "F-4", "F-3", "F-0"]);
    expect(folder.has("EVENT_LOG.md")).toBe(false);
  });

  test("keeps the file's order at equal priority where the team has categories of its own", () => {
    const list = featureList(feature("S-9", { category: "setup" }), feature("C-1", { category: "core" }));
    expect(answer(folderWith({ [LIST]: list }), "next").task.id).toBe("S-9");
  });

  test.each([
    [50, "single"],
    [51, "parallel"],
  ])("advises for %i features the mode %s", (length, mode) => {
    const folder = folderWith({ [LIST]: featureList(...Array.from({ length }, (_, index) => feature(index))) });
    expect(answer(folder, "next").mode).toBe(mode);
  });

  test("--start records the choice, and move changes one value", () => {
    const text = featureList(feature("F-1", { description: "a | b\nc" })).replaceAll("\n", "\r\n");
    const folder = folderWith({ [HARNESS]: text, [STATE]: '# State\r\ncurrent_feature: "" # in hand\r\nmode: x\r\n' });
    answer(folder, "next", "--start");
    expect(folder.read(STATE)).toBe('# State\r\ncurrent_feature: "F-1" # in hand\r\nmode: x\r\n');
    answer(folder, "move", "F-1", "Done");
    expect(folder.read(HARNESS)).toBe(text.replace("false", "true"));
    expect(answer(folder, "next", "--start")).toMatchObject({ task: null, total: 1, passing: 1 });
    expect(events(folder)).toBe("FEATURE_SELECT | F-1 | a \\| b c\nINFO | ALL_FEATURES_COMPLETED\n");
  });

  test("--start logs each failure", () => {
    const folder = folderWith({ [`${STATE}/in-the-way`]: "" });
    const start = () => folder.cli(["next", "--start"]).code;
    expect(start()).toBe(1);
    folder.write(HARNESS, '[{"description": "a"}]');
    expect(start()).toBe(1);
    folder.write(HARNESS, featureList(feature(1)));
    expect(start()).toBe(2);
    expect(events(folder)).toBe(
      "ERROR | FEATURE_LIST_NOT_FOUND\nERROR | JSON_SCHEMA_VALIDATION_FAILED\nERROR | GLOBAL_STATE_UPDATE_FAILED\n",
    );
  });

  test.each([
    [1, [STATE, STATE, LOG], "recorded"],
    [2, [STATE, STATE, LOG], expect.stringContaining("could not be updated: busy")],
  ])("a state that cannot be written %i times is tried once more", async (failures, expected, outcome) => {
    const tried = [];
    async function write([{ path }]) {
      if (tried.push(path) <= failures) throw new Error("busy");
    }
    const result = await recordStart({ write }, HARNESS, { id: "1", data: feature(1) }).then(
      () => "recorded",
      ({ message }) => message,
    );
    expect([tried, result]).toEqual([expected, outcome]);
  });

  test("a feature without an id goes by its place", () => {
    const folder = folderWith({ [LIST]: featureList(feature(1, { id: undefined }), feature(2, { id: undefined })) });
    answer(folder, "move", "1", "Done");
    expect(answer(folder, "next", "--start").task).toMatchObject({ id: 2, description: "Feature 2" });
    expect(found(folder)).toEqual([]);
  });
});
