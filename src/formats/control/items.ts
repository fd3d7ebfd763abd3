import type { Source } from "../../base/source.js";
import type { Span } from "../../document/document.js";
import { type Edit, lineBreakOf } from "../../document/edit.js";
import { linesUnder, type MarkdownLine } from "../../document/markdown.js";

/** A "label: value". The span is the part of the value that stands on the label's line. */
export interface Item extends Span {
  value: string;
  isEnglish: boolean;
}

/** Each of the method's labels, with a pattern for its English names. */
const ENGLISH = {
  状态: "status",
  摘要: "summary",
  过程文件: "process(?: file)?",
  恢复提示: "(?:how to )?resume(?: hint)?",
  当前阶段: "(?:current )?(?:stage|phase)",
  已完成产物: "completed (?:artifacts|outputs)",
  当前产物: "current (?:artifacts?|outputs?)",
  下一步: "next(?: step)?",
  涉及文件: "(?:related )?files(?: involved)?",
};

export type Label = keyof typeof ENGLISH;

const LABELS = Object.keys(ENGLISH) as Label[];
const NAMES = LABELS.map((label) => `(${label}|${ENGLISH[label]})`).join("|");
// A label starts a line, or follows a checkbox or the end of another value.
const LABELLED = new RegExp(
  `(?:^|[\\]；;。（(] ?)\\*{0,2}(?:${NAMES})\\*{0,2} ?[:：](?:\\*\\*(?=\\s|$|[^*]*$))? *`,
  "gi",
);

export const NONE = /^(?:无|暂无|none\b|n\/a|[-—]$|$)/i;

/** The first value of each of `wanted` among these lines. One that starts its line wins. */
export function itemsIn(lines: readonly MarkdownLine[], wanted: readonly Label[]): Map<Label, Item> {
  const found: { label: Label; item: Item; isFirst: boolean }[] = [];
  lines.forEach(({ text, start }, row) => {
    const matches = [...text.matchAll(LABELLED)]
      .map((match) => ({ match, label: LABELS[match.slice(1).findIndex(Boolean)] as Label }))
      .filter(({ label }) => wanted.includes(label));
    matches.forEach(({ match, label }, position) => {
      const from = match.index + match[0].length;
      const own = text.slice(from, matches[position + 1]?.match.index).trimEnd();
      const isLast = position === matches.length - 1;
      const value = own || (isLast ? linesUnder(lines, row) : []).map((line) => line.text).join("；");
      const item = { value, start: start + from, end: start + from + own.length, isEnglish: !match[0].includes(label) };
      found.push({ label, item, isFirst: match.index === 0 });
    });
  });
  const ranked = found.sort((a, b) => Number(b.isFirst) - Number(a.isFirst)).reverse();
  return new Map(ranked.map(({ label, item }) => [label, item]));
}

/** Sets values where they stand, and adds the others as list items on the lines after `anchor`. */
export function settingItems(
  { text }: Source,
  items: Map<Label, Item>,
  values: [Label, string][],
  anchor: MarkdownLine,
  indent = "",
): Edit[] {
  const lineEnd = anchor.end + text.slice(anchor.end).search(/[\r\n]|$/);
  const replaced = values.flatMap(([label, value]) => {
    const item = items.get(label);
    return item ? { start: item.start, end: item.end, text: text[item.start - 1] === ":" ? ` ${value}` : value } : [];
  });
  const added = values
    .filter(([label]) => !items.has(label))
    .map(([label, value]) => `${lineBreakOf(text)}${indent}- ${label}：${value}`);
  return added.length > 0 ? [...replaced, { start: lineEnd, end: lineEnd, text: added.join("") }] : replaced;
}
