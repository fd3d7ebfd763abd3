import MarkdownIt, { type Token } from "markdown-it";
import { MAX_DEPTH, tooDeep } from "../base/limits.js";
import { once } from "../base/values.js";

/** Six numbers for each line: start, end, heading level, item depth (-1 for no item), item end, and 1 if it continues. */
export type LineTable = number[];

export interface Blocks {
  table: LineTable;
  /** A heading or an item does start after the text: no fence, comment or paragraph goes on. */
  isClosed: boolean;
}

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
  const plain = text.replace(/\r\n?/g, "\n").replace(COLOUR_AT_EDGE, "");
  const parser = UNDERLINED.test(plain) ? fullParser() : quickParser();
  const tokens: Token[] = [];
  parser.block.parse(plain, parser, {}, tokens);
  return tokens;
}

/** `next` is the `#` or the bullet of the line after `text`. Throws `PastLimit`. */
export function parseBlocks(text: string, path: string, next = "#"): Blocks {
  const endsInBreak = /[\r\n]/.test(text.slice(-1));
  const tokens = tokensOf(`${text}${endsInBreak ? "" : "\n"}${next} a`);
  const rows = text.split(/\r\n?|\n/);
  const nextRow = endsInBreak ? rows.length - 1 : rows.length;
  const starts = [0];
  let at = 0;
  for (const row of rows) {
    at += row.length;
    at += text.startsWith("\r\n", at) ? 2 : 1;
    starts.push(Math.min(at, text.length));
  }

  const table: LineTable = [];
  let depth = 0;
  for (let index = 0; index < tokens.length; index++) {
    const { type, level, map, content } = tokens[index] as Token;
    if (level > MAX_LEVEL) throw tooDeep(path);
    if (type === "list_item_open") depth++;
    else if (type === "list_item_close") depth--;
    if (type !== "inline" || !map) continue;
    if (map[0] === nextRow) return { table, isClosed: true };
    const opening = tokens[index - 1] as Token;
    const around = tokens[index - 2];
    const parts = content.split("\n");
    // Prose with a rule straight below it is a heading by accident.
    const isAccident = opening.markup === "-" && (parts.length > 1 || content.startsWith("**"));
    const isHeading = opening.type === "heading_open" && !isAccident;
    const itemEnd = around?.type === "list_item_open" && !isHeading ? starts[around.map?.[1] ?? 0] : undefined;
    for (let offset = 0; offset < parts.length; offset++) {
      const own = (parts[offset] as string).trim();
      const row = map[0] + offset;
      if (own === "" || row === nextRow) continue;
      const start = (starts[row] ?? 0) + Math.max(0, rows[row]?.lastIndexOf(own) ?? 0);
      const heading = isHeading && offset === 0 ? Number(opening.tag[1]) : 0;
      const startsItem = itemEnd !== undefined && offset === 0;
      table.push(start, start + own.length, heading);
      table.push(startsItem ? depth - 1 : -1, startsItem ? itemEnd : 0, Math.min(offset, 1));
    }
  }
  return { table, isClosed: false };
}
