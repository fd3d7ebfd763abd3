import { expect, test } from "vitest";
import { Source } from "../../src/base/source.js";
import { parseMarkdown } from "../../src/document/markdown.js";
import { stepsIn } from "../../src/formats/steps.js";

function steps(text) {
  const source = new Source("task.md", text);
  const found = stepsIn(source, parseMarkdown(source));
  for (const { start, end } of found) expect(text[start - 1] + text[end]).toMatch(/^[[［【][\]］】]$/);
  return found.map(({ mark, text }) => `${mark}|${text}`);
}

test.each([
  ["every bullet", "- [ ] a\n* [x] b\n+ [X] c\n1. [ ] d\n2) [~] e", [" |a", "x|b", "x|c", " |d", "~|e"]],
  ["a byte order mark and CRLF", "\ufeff- [x] a\r\n- [ ] b\r\n", ["x|a", " |b"]],
  ["colour codes", "\x1b[32m- [x] a\x1b[0m\n- [ ] b", ["x|a", " |b"]],
  ["lone CRs", "- [x] a\r- [ ] b\r", ["x|a", " |b"]],
  ["full-width marks", "-\u3000［ｘ］ a\n- [\u3000]b\n- 【x】c\n- [\u00a0] d", ["x|a", " |b", "x|c", " |d"]],
  ["tabs and nesting", "-\t[ ] a\n\t- [x] b", [" |a", "x|b"]],
  ["a fence", "```\n- [ ] no\n```\n- [ ] a\n~~~md\n- [ ] no\n~~~", [" |a"]],
  ["a fence that opens in an item", "- ```\n  - [ ] no\n  ```\n- [ ] a\n  ```\n  - [ ] no\n  ```", [" |a"]],
  ["indented code and comments", "    - [ ] no\n\n<!--\n- [ ] no\n-->\n- [ ] a", [" |a"]],
  ["links, citations and labels", "- [a](b.md)\n- [x](./x.md)\n- [1] Knuth\n- [高] first\n- []string", []],
  ["tags", "1. [A] one\n2. [b] two\n\n- [P] three\n- [ ] a\n  - [c] four\n- [V] b\n- [o] c", [" |a", "v|b", "o|c"]],
  ["other bullets", "• [ ] a\n  ◦ [v] b\n·\t[x] c", [" |a", "v|b", "x|c"]],
  ["no space or no bullet", "•[ ] a\n-[x] b\n1、[~] c\n[ ] d\n[?] prose", [" |a", "x|b", "~|c", " |d [?] prose"]],
  ["a colon after the box", "- [x]: a", ["x|: a"]],
  ["wrapped text", "- [ ] a\n  b\n**检查步骤:**\n- [ ] c", [" |a b", " |c"]],
  ["front matter", "---\ntodo:\n- [ ] no\n---\n- [ ] a", [" |a"]],
  ["a box with no text", "- [ ]\n- [] b", [" |", "|b"]],
])("reads %s", (_, text, expected) => {
  expect(steps(text)).toEqual(expected);
});

test("refuses what the parser would cut short, or choke on", () => {
  expect(steps(`${"- ".repeat(60)}[ ] a`)).toEqual([" |a"]);
  expect(() => steps(`${"- ".repeat(10_000)}[ ] a`)).toThrow("nested deeper");
  expect(() => steps(`${"> ".repeat(10_000)}a`)).toThrow("nested deeper");
  expect(() => steps("a".repeat(5_000_000))).toThrow("larger than the limit of 4 MB");
});
