import { describe, expect, test } from "vitest";
import { next } from "../../src/formats/features/next.js";
import { DiskSnapshot } from "../../src/snapshot/disk.js";
import { createRepo } from "../support/repo.js";
import { answer, feature, featureList, folderWith, found } from "./samples.js";

const [LIST, HARNESS] = ["feature_list.json", ".EnjoyHarness/feature_list.json"];
const [STATE, LOG] = [".EnjoyHarness/GLOBAL_STATE.md", ".EnjoyHarness/EVENT_LOG.md"];
const events = (folder) => folder.read(LOG).replace(/^\d{4}-[\d-]+T[\d:.]+Z \| /gm, "");

test("a root file without passes is another tool's, but not one in the method's folder", () => {
  const text = '[{"description": "a", "status": "done"}]';
  expect(folderWith({ [LIST]: text }).cli()).toMatchObject({ code: 2, out: expect.stringContaining("another tool's") });
  expect(found(folderWith({ [HARNESS]: text }))).toEqual(["features/schema:1"]);
});

test("each fault is found once, at its place", () => {
  const lines = [
    feature(1, { depends_on: ["2"] }),
    feature(2, { dependencies: [1, 9] }),
    feature("2"),
    feature(4, { dependsOn: [4], priority: "high" }),
    feature(5, { priority: "soon" }),
    7,
  ].map((each) => JSON.stringify(each));
  expect(found(folderWith({ [LIST]: `[${lines.join(",\n")}]` })).sort()).toEqual([
    "features/cycle:1",
    "features/duplicate-id:3",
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
    ["changing an unknown key", [feature(1, { tier: 1 })], [feature(1, { tier: 2 })], 1],
    ["rewording without an id", [plain("a")], [plain("b")], 1],
    ["emptying the list", [feature(1), feature(2)], [], 1],
  ])("%s", (_, before, after, errors) => {
    const repo = createRepo({ files: { [LIST]: featureList(...before) }, hooks: false });
    repo.write(LIST, featureList(...after)).force("Change");
    expect(repo.check(["--last"]).errors).toEqual(Array(errors).fill("features/locked"));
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

describe("next", () => {
  test("goes by priority, category and natural id, past what waits", () => {
    const folder = folderWith({
      [LIST]: featureList(
        feature("F-0"),
        feature("F-1", { priority: "HIGH", depends_on: ["F-0"] }),
        feature("F-3", { priority: "LOW", category: "core" }),
        feature("F-4", { priority: "HIGH", category: "docs" }),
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
    const { root } = folderWith({ [HARNESS]: featureList(feature(1)) });
    const tried = [];
    async function write([{ path }]) {
      if (tried.push(path) <= failures) throw new Error("busy");
    }
    const result = await next({ snapshot: new DiskSnapshot(root), write }, { parallel: false, start: true }).then(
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
