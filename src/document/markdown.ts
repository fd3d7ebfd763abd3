import MarkdownIt, { type Token } from "markdown-it";
import { MAX_DEPTH, tooDeep, tooLarge } from "../base/limits.js";
import type { Source } from "../base/source.js";
import type { Span } from "./document.js";

/** A heading, or one line of a paragraph. The span is that of `text`, which has no bullet and no `#`. */
export interface Line extends Span {
  text: string;
  /** A heading's level. */
  level?: number;
  /** On a list item's first line: how many items it lies in, and where it ends with all that it holds. */
  item?: { depth: number; end: number };
  /** It goes on from the line before, in one paragraph. */
  continues?: boolean;
}

// The parser's tokens take some hundred times the size of the text.
const MAX_BYTES = 4 * 1024 * 1024;
// A list and its item are one level each. Past its own limit the parser drops the rest without a word.
const MAX_LEVEL = MAX_DEPTH * 2;
const FRONT_MATTER = /^ ?---\r?\n[\w-]+:[\s\S]*?\n---(?=\r?\n|$)/;

// Without `reference`, "[x]: text" stays a checkbox.
const parser = new MarkdownIt("commonmark", { maxNesting: MAX_LEVEL + 4 }).disable("reference");

/** The text as its writer sees it, with every offset kept: no byte order mark or front matter, and plain spaces. */
function plainText({ text }: Source): string {
  return text
    .replace(/[\u00a0\u3000]/g, " ")
    .replace(/^\ufeff/, " ")
    .replace(FRONT_MATTER, (matter) => matter.replace(/[^\r\n]/g, " "));
}

/** The headings and paragraphs of a file, in order. Code and HTML blocks are left out. Throws `PastLimit`. */
export function parseMarkdown(source: Source): Line[] {
  if (source.bytes.length > MAX_BYTES) throw tooLarge(source.path, MAX_BYTES, "Split it into several files.");
  const text = plainText(source);
  const starts = [source.text.startsWith("\ufeff") ? 1 : 0];
  for (const { index, 0: lineBreak } of text.matchAll(/\r\n?|\n/g)) starts.push(index + lineBreak.length);
  const startOf = (row: number) => starts[row] ?? text.length;
  const tokens: Token[] = [];
  parser.block.parse(text.slice(starts[0]).replace(/\r\n?/g, "\n"), parser, {}, tokens);

  const lines: Line[] = [];
  let depth = 0;
  tokens.forEach(({ type, level, map, content }, index) => {
    if (type === "list_item_open" && level > MAX_LEVEL) throw tooDeep(source.path);
    if (type === "blockquote_open" && level > MAX_LEVEL) throw tooDeep(source.path);
    if (type === "list_item_open") depth++;
    else if (type === "list_item_close") depth--;
    if (type !== "inline" || !map) return;
    const [opening, around] = [tokens[index - 1] as Token, tokens[index - 2]];
    const parts = content.split("\n");
    // Prose with a rule straight below it is a heading by accident.
    const isAccident = opening.markup === "-" && (parts.length > 1 || content.startsWith("**"));
    parts.forEach((part, offset) => {
      const row = map[0] + offset;
      const own = part.trim();
      const start = startOf(row) + Math.max(0, text.slice(startOf(row), startOf(row + 1)).lastIndexOf(own));
      const line: Line = { text: own, start, end: start + own.length };
      if (offset > 0) line.continues = true;
      else if (opening.type === "heading_open" && !isAccident) line.level = Number(opening.tag[1]);
      else if (around?.type === "list_item_open")
        line.item = { depth: depth - 1, end: startOf(around.map?.[1] ?? row) };
      if (own !== "") lines.push(line);
    });
  });
  return lines;
}

/** The lines after the one at `index` that belong to it: a heading's section, or what a list item holds. */
export function linesUnder(lines: readonly Line[], index: number): Line[] {
  const { level, item } = lines[index] as Line;
  const belongs = (line: Line) => (level ? !line.level || line.level > level : line.start < (item?.end ?? 0));
  let end = index + 1;
  while (end < lines.length && belongs(lines[end] as Line)) end++;
  return lines.slice(index + 1, end);
}

/** Text without the marks of bold type and code. */
export function withoutMarkup(text: string): string {
  return text.replace(/\*\*|`/g, "").trim();
}
