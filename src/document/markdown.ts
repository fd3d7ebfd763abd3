import MarkdownIt, { type Token } from "markdown-it";
import { checkFitsInMemory, MAX_DEPTH, tooDeep, tooLarge } from "../base/limits.js";
import type { Source } from "../base/source.js";
import { once } from "../base/values.js";
import type { Span } from "./document.js";

/** A heading, or one line of a paragraph. The span is that of `text`, which has no bullet and no `#`. */
export interface MarkdownLine extends Span {
  text: string;
  /** A heading's level; 0 for any other line. */
  level: number;
  /** On a list item's first line: how many items it lies in, and where it ends with all that it holds. */
  item: { depth: number; end: number } | undefined;
  /** It goes on from the line before, in one paragraph. */
  continues: boolean;
}

// The parser's tokens take some hundred times the size of the text.
const MAX_BYTES = 4 * 1024 * 1024;
const FRONT_MATTER = /^ ?---\r?\n[\w-]+:[\s\S]*?\n---(?=\r?\n|$)/;
// A list and its item are one level each. Past its own limit the parser drops the rest without a word.
const MAX_LEVEL = MAX_DEPTH * 2;
// Around a line that was pasted from a terminal.
// biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes start with an escape
const COLOUR_AT_EDGE = /^\x1b\[[\d;]{1,20}m|\x1b\[[\d;]{0,20}m$/gm;
const UNDERLINED = /[^\n]\n[ \t>]*(?:=+|-+)[ \t]*\n/;

// Without `reference`, "[x]: text" stays a checkbox.
const parserWithout = (...rules: string[]) =>
  once(() => new MarkdownIt("commonmark", { maxNesting: MAX_LEVEL + 4 }).disable(["reference", ...rules]));
// Looking for an underline costs a second pass over each paragraph.
const [fullParser, quickParser] = [parserWithout(), parserWithout("lheading")];

function tokensOf(text: string): Token[] {
  const plain = text.replace(COLOUR_AT_EDGE, "");
  const parser = UNDERLINED.test(plain) ? fullParser() : quickParser();
  const tokens: Token[] = [];
  parser.block.parse(plain, parser, {}, tokens);
  return tokens;
}

/** The text as its writer sees it, with every offset kept: no byte order mark or front matter, and plain spaces and bullets. */
function visibleText({ text }: Source): string {
  return text
    .replace(/[\u00a0\u3000]/g, " ")
    .replace(/^\ufeff/, " ")
    .replace(/^([ \t]*)[•·●○◦▪・](?=[ \t])/gm, "$1-")
    .replace(FRONT_MATTER, (matter) => matter.replace(/[^\r\n]/g, " "));
}

/** Each row's text, and the offset at which it starts. One more offset marks the end of the text. */
function splitRows(text: string, start: number): { rows: string[]; starts: number[] } {
  const rows = text.slice(start).split(/\r\n?|\n/);
  const starts = [start];
  let at = start;
  for (const row of rows) {
    at += row.length;
    at += text.startsWith("\r\n", at) ? 2 : 1;
    starts.push(Math.min(at, text.length));
  }
  return { rows, starts };
}

/** The headings and paragraphs of a file, in order. Code and HTML blocks are left out. Throws `PastLimit`. */
export function parseMarkdown(source: Source): MarkdownLine[] {
  if (source.bytes.length > MAX_BYTES) throw tooLarge(source.path, MAX_BYTES, "Split it into several files.");
  const text = visibleText(source);
  checkFitsInMemory(text, source.path, /[\r\n>]|[-*+.)][ \t]/g, 2000);
  const firstOffset = source.text.startsWith("\ufeff") ? 1 : 0;
  const { rows, starts } = splitRows(text, firstOffset);
  const tokens = tokensOf(`${rows.join("\n")}\n`);

  const lines: MarkdownLine[] = [];
  let depth = 0;
  for (const [index, { type, level, map, content }] of tokens.entries()) {
    if (level > MAX_LEVEL) throw tooDeep(source.path);
    if (type === "list_item_open") depth++;
    else if (type === "list_item_close") depth--;
    if (type !== "inline" || !map) continue;
    const opening = tokens[index - 1] as Token;
    const around = tokens[index - 2];
    const parts = content.split("\n");
    // Prose with a rule straight below it is a heading by accident.
    const isAccident = opening.markup === "-" && (parts.length > 1 || content.startsWith("**"));
    const isHeading = opening.type === "heading_open" && !isAccident;
    const itemEnd = around?.type === "list_item_open" && !isHeading ? starts[around.map?.[1] ?? 0] : undefined;
    for (const [offset, part] of parts.entries()) {
      const own = part.trim();
      if (own === "") continue;
      const row = map[0] + offset;
      const start = (starts[row] ?? 0) + Math.max(0, rows[row]?.lastIndexOf(own) ?? 0);
      const end = start + own.length;
      lines.push({
        text: text.slice(start, end),
        start,
        end,
        level: isHeading && offset === 0 ? Number(opening.tag[1]) : 0,
        item: itemEnd !== undefined && offset === 0 ? { depth: depth - 1, end: itemEnd } : undefined,
        continues: offset > 0,
      });
    }
  }
  return lines;
}

/** The lines after the one at `index` that belong to it: a heading's section, or what a list item holds. */
export function linesUnder(lines: readonly MarkdownLine[], index: number): MarkdownLine[] {
  const { level, item } = lines[index] as MarkdownLine;
  const belongs = (line: MarkdownLine) => (level ? !line.level || line.level > level : line.start < (item?.end ?? 0));
  let end = index + 1;
  while (end < lines.length && belongs(lines[end] as MarkdownLine)) end++;
  return lines.slice(index + 1, end);
}

/** Text without the marks of bold type and code. */
export function withoutMarkup(text: string): string {
  return text.replace(/\*\*|`/g, "").trim();
}
