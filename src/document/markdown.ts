import { tooLarge } from "../base/limits.js";
import type { Source } from "../base/source.js";
import { type Line, parseBlocks } from "./markdown-blocks.js";

export type { Line };

type Sections = Map<string, ReturnType<typeof parseBlocks>>;

// The parser's tokens take some hundred times the size of the text.
const MAX_BYTES = 4 * 1024 * 1024;
const SHORTEST_SECTION = 256;
const LONGEST_SECTION = 2048;
const CUT = /\n(?:#{1,6} |([-*+]|\d{1,9}[.)]) (?=\[))/g;
const MOST_REMEMBERED = 16;
const FRONT_MATTER = /^ ?---\r?\n[\w-]+:[\s\S]*?\n---(?=\r?\n|$)/;

/** Of the last files read. A commit and its parent share most sections, which are then parsed once. */
const remembered = new Map<string, Sections>();

/** The text as its writer sees it, with every offset kept: no byte order mark or front matter, and plain spaces. */
function plainText({ text }: Source): string {
  return text
    .replace(/[\u00a0\u3000]/g, " ")
    .replace(/^\ufeff/, " ")
    .replace(FRONT_MATTER, (matter) => matter.replace(/[^\r\n]/g, " "));
}

/** A heading or a list item at the margin ends all before it, so the text on either side of it parses by itself. */
function cutAfter(text: string, from: number, least: number): { to: number; next?: string } {
  CUT.lastIndex = from + least;
  for (let cut = CUT.exec(text); cut; cut = CUT.exec(text)) {
    const { 1: bullet, index } = cut;
    // Headings come first, as they bring the cuts of two versions back in step after an insertion.
    if (bullet === undefined || index >= from + LONGEST_SECTION) return { to: index + 1, next: bullet };
  }
  return { to: text.length };
}

/** The headings and paragraphs of a file, in order. Code and HTML blocks are left out. Throws `PastLimit`. */
export function parseMarkdown(source: Source): Line[] {
  const { path } = source;
  if (source.bytes.length > MAX_BYTES) throw tooLarge(path, MAX_BYTES, "Split it into several files.");
  const text = plainText(source);
  const known = remembered.get(path);
  const sections: Sections = new Map();
  const lines: Line[] = [];
  let from = source.text.startsWith("\ufeff") ? 1 : 0;
  for (let least = SHORTEST_SECTION; from < text.length; ) {
    const { to, next = "#" } = cutAfter(text, from, least);
    const section = text.slice(from, to);
    const key = section + next;
    const parsed = known?.get(key) ?? parseBlocks(section, path, next);
    sections.set(key, parsed);
    if (!parsed.isClosed && to < text.length) {
      // That line stands in a fence or a paragraph. Doubling keeps the retries in proportion.
      least = section.length * 2;
      continue;
    }
    for (const { text, start, end, level, item, continues } of parsed.lines) {
      const moved = item && { depth: item.depth, end: from + item.end };
      lines.push({ text, start: from + start, end: from + end, level, item: moved, continues });
    }
    [from, least] = [to, SHORTEST_SECTION];
  }
  if (!known && remembered.size === MOST_REMEMBERED) remembered.clear();
  remembered.set(path, sections);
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
