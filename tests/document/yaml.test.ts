import { expect, test } from "vitest";
import { stringify } from "yaml";
import { Source } from "../../src/base/source.js";
import { cutValueProblems } from "../../src/document/cut-values.js";
import { parseDocument } from "../../src/document/parse.js";
import { createRepo } from "../support/repo.js";
import { task } from "../support/tasks.js";

const parse = (text, previous?) => parseDocument(new Source("task.yaml", text), { listKey: "tasks", previous });
const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");

test.each([
  ["title: Fix issue #12 in login", 'takes "#12 in login" for a comment, so the value is only "Fix issue"'],
  ["title: Fix\n      issue #12", 'takes "#12" for a comment, so the value is only "Fix issue"'],
  ["title: 修复\t#12\r", 'takes "#12" for a comment, so the value is only "修复"'],
  ["title: #12 in login", 'takes "#12 in login" for a comment, so the value is empty'],
  ["steps:\n      - Use #fff", 'takes "#fff" for a comment, so the value is only "Use"'],
  ["status: Done # checked"],
  ["status: Done ## checked"],
  ["estimate: 3 #days"],
  ['title: "Fix issue #12" #note'],
  ["title: Fix C# and issue#12"],
  ["title: |\n      Fix issue #12"],
  ["title: Fix\n    #steps: []"],
  ["steps: #later\n      - a"],
])("a value cut by a comment: %j", async (field, message?) => {
  // The anchor makes it a file that is parsed whole, and not task by task.
  for (const head of ["", "base: &a 1\n"]) {
    const text = `${head}tasks:\n  - id: 1\n  - id: 2\n    ${field}\n`;
    const first = await parse(text);
    for (const document of [first, await parse(`${text}  - id: 3\n`, first)]) {
      const problems = cutValueProblems(document);
      expect(problems.map((problem) => problem.message)).toEqual(message ? [`YAML ${message}`] : []);
      if (message) expect(problems[0].path.slice(0, 2)).toEqual(["tasks", 1]);
    }
  }
});

test("a ledger's cut title is a warning, also when its tasks come from the cache", () => {
  const text = stringify({ tasks: Array.from({ length: 20 }, (_, index) => task(index + 1)) })
    .replace("title: Task 3", "title: Fix issue #12 in login")
    .replace("status: InSpec", "status: InSpec #checked");
  const repo = createRepo({ hooks: false, files: { "task.yaml": text } });
  for (const { code, findings } of [repo.check(["task.yaml"]), repo.check(["task.yaml"])]) {
    expect(findings).toMatchObject([{ rule: "ledger/syntax", severity: "warning", line: 23, column: 12 }]);
    expect(code).toBe(0);
  }
});

test("any number of tasks may share an anchor, and each gets its own copy", async () => {
  const tasks = lines(3000, (index) => `  - { <<: *base, id: ${index}, blocked_by: *none }`);
  const document = await parse(`base: &base { category: ui }\nnone: &none []\ntasks:\n${tasks}\n`);
  expect(document.value.tasks[2999]).toEqual({ category: "ui", id: 2999, blocked_by: [] });
  expect(document.value.tasks[0].blocked_by).not.toBe(document.value.tasks[1].blocked_by);
  expect(document.nodeAt(["tasks", 2999, "blocked_by"]).kind).toBe("list");
});

test.each([["[]"], ["{}"], ["x"], [`"${"x".repeat(100_000)}"`]])("nested aliases are refused (%#)", async (leaf) => {
  const levels = lines(12, (index) => `a${index + 1}: &a${index + 1} [${`*a${index},`.repeat(9)}]`);
  expect((await parse(`a0: &a0 ${leaf}\n${levels}\ntasks: []`)).message).toMatch(/alias \*a\d expands to too much/);
});

test.each([
  ["tasks: &a [*a]", "the alias *a expands to too much data", 11],
  ["title: *bold*", "the alias *bold* has no anchor", 7],
  ["a: { <<: 5 }", "Merge sources must be maps or map aliases", 0],
])("%s is a syntax error", async (text, message, offset) => {
  expect(await parse(text)).toMatchObject({ message, offset });
});
