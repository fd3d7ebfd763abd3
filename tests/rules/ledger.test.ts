import { describe, expect, test } from "vitest";
import { checkLedger } from "../../src/index.js";
import { ledgerText, task } from "../support/tasks.js";

const findingsIn = async (text, file) => (await checkLedger(text, { file })).findings;
const rulesFor = async (...tasks) => (await findingsIn(ledgerText(tasks))).map(({ rule }) => rule);

test.each([
  ["task.json", '{"tasks": [\n  {"id": 1},\n]}', 2, 12, "a comma stands before"],
  ["task.json", '{"tasks": [\n  {"id": 1}\n  {"id": 2}]}', 2, 12, "a comma is missing"],
  ["task.json", '\ufeff{"tasks": [], "é": 1, "t\\u0061sks": []}', 1, 23, "twice"],
  ["task.json", '{"tasks": [\r\n<<<<<<< HEAD\r\n]}', 2, 1, "conflict markers"],
  ["task.json", '{"tasks": [] // none\n}', 1, 14, "no comments"],
  ["task.json", "{“tasks”: []}", 1, 2, "quotes"],
  ["task.json", '{"tasks"：[]}', 1, 9, "U+FF1A"],
  ["task.json", '{"tasks": ["D:\\code"]}', 1, 12, "backslash"],
  ["task.json", '{"tasks": [\n', 1, 12, "ends too early"],
  ["task.json", "", 1, 1, "empty"],
  ["task.json", '```json\n{"tasks": []}\n```', 1, 1, "code fence"],
  ["task.yaml", "tasks:\r  - id: 1\r    title: a", 1, 7, "carriage return"],
  ["task.yaml", "- id: 1\n  title:\u00a0a\n  status: Done", 2, 9, "no-break"],
  ["task.toml", "[[tasks]]\nid ＝ 1", 2, 4, "full-width"],
  ["task.yaml", "tasks:\n  - id: 1\n    id: 2\n", 3, 5, "twice"],
  ["task.yaml", "tasks:\n  - title: a: b\n", 2, 12, "mappings"],
  ["task.toml", "[[tasks]]\nid = 1\nid = 2\n", 3, 1, "redefine"],
  ["task.toml", "\ufeff[[tasks]]\r\n<<<<<<< HEAD\r\n", 2, 1, "conflict markers"],
])("%s %j is one syntax error at %i:%i", async (file, text, line, column, words) => {
  expect(await findingsIn(text, file)).toMatchObject([
    { rule: "ledger/syntax", file, line, column, message: expect.stringContaining(words) },
  ]);
});

test.each([
  ["task.json", '[{"title": "中文😀", "id": 1},\n {"title": "任务", "id": 2, "status": "done"}]', 2, 37],
  ["task.yaml", "\ufeff- id: 2\r\n  status:   done\r\n", 2, 13],
  ["task.toml", 'name = "x"\n[[tasks]]\nid = 1\n[[tasks]]\nid = 2\nstatus = "done"\n', 6, 10],
  ["task.toml", 'tasks = [{id = 2, status = "done"}]', 1, 28],
])("a fault in %s %j has its line and column", async (file, text, line, column) => {
  expect((await findingsIn(text, file)).find(({ fix }) => fix.includes('"Done"'))).toMatchObject({
    task: 2,
    line,
    column,
  });
});

describe("one fault gives one finding", () => {
  test.each([
    [{ id: "1" }, "Write 1;"],
    [{ id: 0 }, "whole number"],
    [{ status: "in progress" }, 'Write "InProgress"'],
    [{ status: "todo" }, "InDraft, InSpec"],
    [{ status: undefined, Status: "InSpec" }, 'Write "status"'],
    [{ category: "UI" }, 'Write "ui"'],
    [{ title: " " }, "not blank"],
    [{ acceptance: [] }, "one or more"],
    [{ acceptance: [""] }, "not blank"],
    [{ steps: "Write it" }, 'Write ["Write it"]'],
    [{ blocked_by: ["3"] }, "Write 3;"],
    [{ blocked_by: 3 }, "Write [3];"],
    [{ blocked_by: undefined, "blocked-by": [3] }, 'Write "blocked_by"'],
    [{ blockedBy: [3] }, "Move its value"],
  ])("%j", async (fields, fix) => {
    const text = ledgerText([task(1, fields), task(2, { blocked_by: [1] }), task(3)]);
    expect(await findingsIn(text)).toMatchObject([{ rule: "ledger/schema", fix: expect.stringContaining(fix) }]);
  });

  test("and hides no other", async () => {
    const rules = await rulesFor(
      null,
      task("1", { blocked_by: [2] }),
      task(2, { blocked_by: [1], acceptance: ["works"], blocks: [], uid: 7 }),
    );
    expect(rules).toEqual(["ledger/schema", "ledger/schema", "task/acceptance-gwt", "deps/cycle"]);
  });
});

test.each([
  ["Given a（b）When c Then d", true],
  ["given a, WHEN b, then c", true],
  ["给定已登录当点击按钮则跳转", true],
  ["假设 a When b 那么 c", true],
  ["给定 a，当前端请求时，则 b", true],
  ["Given 当前状态 When 刷新 Then 不变", true],
  ["Given 用户当前在首页 Then 显示", false],
  ["给定 a 当 b 违反规则时报错", false],
  ["When a Given b Then c", false],
  ["Given When a Then b", false],
  ["Given a When b Then.", false],
  ["Forgiven a whenever b authenticated c", false],
])("%s is Given, When, Then: %s", async (item, passes) => {
  expect(await rulesFor(task(1, { acceptance: [item] }))).toEqual(passes ? [] : ["task/acceptance-gwt"]);
});

test("only open tasks that change behaviour need Given, When, Then", async () => {
  const vague = { acceptance: ["works"] };
  expect(await rulesFor(task(1, { ...vague, category: "infra" }), task(2, { ...vague, status: "Done" }))).toEqual([]);
});

test("each cycle is one finding, with a path from its lowest id", async () => {
  const links = { 1: [1], 2: [], 3: [4], 4: [5, 2], 5: [3, 4] };
  const findings = await findingsIn(
    ledgerText(Object.entries(links).map(([id, blocked_by]) => task(Number(id), { blocked_by }))),
  );
  expect(findings.map(({ message }) => message.split(": ")[1])).toEqual(["1 → 1", "3 → 4 → 5 → 3"]);
});

test.each([
  [["src/a.ts"], ["/home/x/repo/src/a.ts"], true],
  [["/home/x/repo/src/a.ts"], ["src/a.ts"], true],
  [["src/a.ts"], ["src"], true],
  [["src/a.ts"], ["src/*.ts"], true],
  [["src/a.ts"], ["src/b.ts"], false],
  [["/home/x/repo/src/a.ts"], ["/home/x/repo/lib/a.ts"], false],
])("%j and %j overlap: %s", async (first, second, overlaps) => {
  const tasks = [first, second].map((files_modified, index) =>
    task(index + 1, { status: "InProgress", files_modified }),
  );
  expect(await rulesFor(...tasks)).toEqual(overlaps ? ["task/file-overlap"] : []);
});
