import fc from "fast-check";
import { expect, test } from "vitest";
import { Source } from "../../src/base/source.js";
import { parseMarkdown } from "../../src/document/markdown.js";
import { parseBlocks } from "../../src/document/markdown-blocks.js";
import { stepsIn } from "../../src/formats/steps.js";
import { holds } from "../support/property.js";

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

test("parsing by sections gives what parsing the whole file gives", () => {
  const pieces = [
    "## a",
    "# b",
    "- [ ] c",
    "  - d",
    "  ```",
    "```",
    "~~~",
    "<!--",
    "-->",
    "<div>",
    "> e",
    "===",
    "---",
    "",
    "f ".repeat(150),
    "1. [ ] g",
    "2) [x] h",
    "* [ ] i",
    `- [ ] ${"j ".repeat(700)}`,
    "k ".repeat(700),
  ];
  const lines = fc.array(fc.constantFrom(...pieces), { maxLength: 60, size: "max" });
  holds(
    fc.property(lines, fc.constantFrom("\n", "\r\n"), (each, lineBreak) => {
      const text = each.join(lineBreak);
      const { table } = parseBlocks(text, "task.md");
      const read = parseMarkdown(new Source("task.md", text)).flatMap(({ start, end, level, item, continues }) => [
        ...[start, end, level, item?.depth ?? -1, item?.end ?? 0, Number(continues)],
      ]);
      expect(read).toEqual(table);
    }),
    3000,
  );
});
