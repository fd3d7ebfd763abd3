import { describe, expect, test } from "vitest";
import { reportedItems, unmetItems } from "../../src/message/acceptance.js";
import { evidenceLevels } from "../../src/message/evidence.js";
import { fileEntries } from "../../src/message/files.js";
import { readMessage } from "../../src/message/read.js";
import { claimedStatus } from "../../src/message/values.js";

const claimOf = (text) => readMessage(text).claim;
const withBody = (body) => claimOf(`[Task#3] Add form - completed\n\n${body}`);

describe("headers as people write them", () => {
  test.each([
    "[Task#3] Add form - completed",
    "[task#3] Add form – Completed",
    "[Task#3] Add form—COMPLETED",
    "【Task＃3】Add form - completed",
    "[重构] [Task#3] Add form — completed",
    "[Task#3] Add form - completed (#123)",
    "[Task#3] Add form - completed （并行）",
    "[Task#3] Add form - completed (parallel) (#9)",
    "\ufeff\n\n[Task#3] Add form - completed  \r\nCategory: ui\r\n",
    "# a comment\n[Task#3] Add form - completed",
  ])("%j", (text) => {
    expect(claimOf(text)).toMatchObject({ tasks: ["3"], title: "Add form", kind: "completed" });
  });

  test.each([
    ["[Task#3] Form (v2) - checkpoint", { kind: "checkpoint", title: "Form (v2)" }],
    ["[Task#3] Sign-up - follow-up", { kind: "follow-up", title: "Sign-up" }],
    ["[Task#3] 表单（超前 2/5，blocked_by Task#1）", { kind: "ahead", title: "表单", blockers: ["1"] }],
    ["[Task#3] Form (ahead 2/5, blocked_by Task#1, Task#2)", { kind: "ahead", blockers: ["1", "2"] }],
    ["[Task#3-5] Form - completed", { tasks: ["3", "4", "5"] }],
    ["[Task#3,4] Form - completed", { tasks: ["3", "4"] }],
    ["[Tasks#3/4] Form - completed", { tasks: ["3", "4"] }],
    ["[Task#3] Form + [Task#4] Page - completed", { tasks: ["3", "4"] }],
    ["[Task#3] Form", { tasks: ["3"], kind: undefined }],
    ["[Task#3] - completed", { kind: undefined }],
    ["[Task 3] Form - completed", { tasks: ["3"], kind: undefined }],
    ["[Task#v0.0.4] Release - completed", { tasks: [], kind: undefined }],
  ])("%s", (text, expected) => {
    expect(claimOf(text)).toMatchObject(expected);
  });

  test.each([
    ["[Plan] Reorder", true],
    ["[记录] Task#3 notes - completed", true],
    ["[Data Recovery] Restore", false],
    ["[Plan]", false],
    ['Revert "[Task#3] Form - completed"', false],
  ])("%s has a one-word tag: %s", (text, isTagged) => {
    expect(readMessage(text)).toMatchObject({ claim: undefined, isTagged });
  });
});

test.each([
  ["Login\n\n* [Task#3] Form - completed", 1],
  ["Squashed commit of the following:\n\n    [Task#3] Form - completed", 1],
  ["[Plan] Confirm\n\n[Task#3] Form - completed", 1],
  ["wip\n\n[Task#3] Form - completed", 0],
  ['Login\n\n* [Task#3] Form - completed\n* Revert "[Task#3] Form - completed"', 0],
])("%j lists %i squashed parts", (text, count) => {
  expect(readMessage(text).parts).toHaveLength(count);
});

describe("fields", () => {
  test.each([
    ["Files: a.ts, src/b.ts", ["a.ts", "src/b.ts"]],
    ["files：a.ts，b.ts、c.ts", ["a.ts", "b.ts", "c.ts"]],
    ["Files: a.ts,\n       b.ts\nMore prose.txt", ["a.ts", "b.ts"]],
    ["Files:\n- a.ts\n- `b.ts`", ["a.ts", "b.ts"]],
    ["Files: a.ts (deleted, at last), b.py(new), c.md（三副本）", ["a.ts", "b.py", "c.md"]],
    ["Files: src/, src/{a,b}.ts, **/*.md", ["src/", "src/{a,b}.ts", "**/*.md"]],
    ["Files: app/(auth)/[id]/page.tsx", ["app/(auth)/[id]/page.tsx"]],
    ["Files: old.ts -> new.ts and more.ts.", ["old.ts", "new.ts", "more.ts"]],
    ['Files: "a, b.ts", "c d.ts"', ["a, b.ts", "c d.ts"]],
    ["Files: 10 files, rules/ 和副本共 24 个文件, n/a, https://example.com/a.ts", []],
  ])("%j names these paths", (body, paths) => {
    const entries = fileEntries(withBody(body));
    expect(entries.filter(({ isPath }) => isPath).map(({ pattern }) => pattern)).toEqual(paths);
  });

  test.each([
    ["Evidence: L1-L3 (ran it)", [1, 2, 3]],
    ["evidence：l3测试 + L4", [3, 4]],
    ["Evidence:\n  - L2 traced\n  - L5 guessed", [2, 5]],
    ["Evidence: HTML5 and SSL3 and L30", []],
    ["# Evidence: L1 (ran it)", []],
  ])("%j gives these levels", (body, levels) => {
    expect([...evidenceLevels(withBody(body))]).toEqual(levels);
  });

  test.each([
    ["", "Done"],
    ["Status: InReview(超前 3/5)", "InReview"],
    ["STATUS： in review", "InReview"],
    ["- status: InReview is now shown in red", "Done"],
  ])("%j claims %s", (body, status) => {
    expect(claimedStatus(withBody(body))).toBe(status);
  });

  test.each([
    ["[x] GWT-1 PASS [ ] GWT-2 PASS [X] GWT-3 fail", 2],
    ["[x] a wrong password must fail with 401 PASS", 0],
    ["\n  - [x] GWT-1 PASS\n  - [x] GWT-2 FAIL\n  - [x] GWT-3 PASS", 1],
    ["GWT-1 FAIL, GWT-2 PASS", 1],
    ["all pass", 0],
    ["[x] GWT-1 PASS [-] GWT-2 [~] GWT-3 [?] GWT-4", 3],
    ["[x] GWT-1 SKIPPED [x] GWT-2 NOT RUN [x] GWT-3: pending [x] GWT-4 未通过", 4],
    ["GWT-1 ✅ GWT-2 ❌", 1],
    ["[x] GWT-1 PASS GWT-2 FAIL", 1],
    ["[x] GWT-1 PASS (the TODO list[] shows FAILED jobs)", 0],
    ["[x] GWT-1 the order is pending [x] GWT-2 shows PENDING: PASS [✅] GWT-3", 0],
  ])("Acceptance: %j has %i unmet", (value, count) => {
    expect(unmetItems(withBody(`Acceptance: ${value}`).fields[0])).toHaveLength(count);
  });

  test.each([
    ["[x] GWT-1~3 PASS [x] GWT-5, 6 PASS", [1, 2, 3, 5, 6]],
    ["[x] GWT-1 - 3 retries PASS", [1]],
    ["[x] item 2 PASS, item 42 is in the cart", [2]],
  ])("Acceptance: %j reports on %j", (value, numbers) => {
    expect([...reportedItems(withBody(`Acceptance: ${value}`).fields)]).toEqual(numbers);
  });
});
