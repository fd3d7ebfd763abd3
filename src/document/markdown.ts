import { tooLarge } from "../base/limits.js";
import type { Source } from "../base/source.js";
import type { Span } from "./document.js";
import { parseSections } from "./markdown-sections.js";

/** A heading, or one line of a paragraph. The span is that of `text`, which has no bullet and no `#`. */
export interface Line extends Span {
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

/** The text as its writer sees it, with every offset kept: no byte order mark or front matter, and plain spaces. */
function plainText({ text }: Source): string {
  return text
    .replace(/[\u00a0\u3000]/g, " ")
    .replace(/^\ufeff/, " ")
    .replace(FRONT_MATTER, (matter) => matter.replace(/[^\r\n]/g, " "));
}

/** The headings and paragraphs of a file, in order. Code and HTML blocks are left out. Throws `PastLimit`. */
export function parseMarkdown(source: Source): Line[] {
  const { path } = source;
  if (source.bytes.length > MAX_BYTES) throw tooLarge(path, MAX_BYTES, "Split it into several files.");
  const text = plainText(source);
  const lines: Line[] = [];
  for (const { from, table } of parseSections(text, path, source.text.startsWith("\ufeff") ? 1 : 0)) {
    for (let at = 0; at < table.length; at += 6) {
      const start = from + (table[at] as number);
      const end = from + (table[at + 1] as number);
      const depth = table[at + 3] as number;
      const item = depth < 0 ? undefined : { depth, end: from + (table[at + 4] as number) };
      const level = table[at + 2] as number;
      lines.push({ text: text.slice(start, end), start, end, level, item, continues: table[at + 5] === 1 });
    }
  }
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
