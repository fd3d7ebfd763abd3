import { expect, test } from "vitest";
import { admissionIn } from "../../src/message/evidence.js";
import { readMessage } from "../../src/message/read.js";
import { approverIn } from "../../src/message/values.js";

const admits = (value) => admissionIn(readMessage(`x\n\nEvidence: ${value}`)) !== undefined;

test.each([
  "L3 (npm test: failed)",
  "L3 (tests fail)",
  "L3 (the tests are still red)",
  "L3 (12 passed, 2 failed)",
  "L3 (2 failed | 12 passed)",
  "L3 (2 failing tests)",
  "L3 (tests do not pass)",
  "L3 (tests skipped)",
  "L3 (should pass)",
  "L3 (will run the tests later)",
  "L3 (could not run npm test)",
  "L3 (unable to run, no network)",
  "L3 (not tested yet)",
  "L3 (untested)",
  "L3 (TODO)",
  "L3（未运行测试）",
  "L3（测试未通过）",
  "L1（待验证）",
])("%j admits that nothing passed", (value) => {
  expect(admits(value)).toBe(true);
});

test.each([
  "L3 (vitest: 41 passed, 2 skipped)",
  "L3 (pytest: 12 passed, 0 failed, 1 xfailed)",
  "L3 (0 tests failed)",
  "L3 (no tests failed)",
  "L3 (3 failed logins lock the account)",
  "L3 (unverified users get a 403)",
  "L1 (the job does not run twice)",
  "L1 (the box is not checked by default)",
  "L3 (the new test fails without the fix)",
  "L3 (red first: 2 failed, then 5 pass)",
  "L3 (test/pending.test.ts passes)",
  "L1 (pending orders show in grey)",
  "L1（未验证用户被拒绝）",
  "L3（连续 3 失败后锁定，12 个用例通过）",
])("%j does not", (value) => {
  expect(admits(value)).toBe(false);
});

test.each([
  ["pending", undefined],
  ["N/A", undefined],
  ["-", undefined],
  ["待定", undefined],
  ["the team lead", "the team lead"],
  ["组长", "组长"],
])("Approved-by: %s", (value, approver) => {
  expect(approverIn(readMessage(`x\n\nApproved-by: ${value}`))).toBe(approver);
});
