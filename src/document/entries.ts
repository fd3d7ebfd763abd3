import type { Document, Node, Span } from "./document.js";
import { lineBreakOf } from "./edit.js";
import { columnAt, endOfBlock, indentAt, matchAt, skipSpace, startOf, withCommentsAbove } from "./extent.js";

/** How a list or map sets out its entries. */
export interface Layout {
  document: Document;
  hasCommas: boolean;
  indent: string;
  /** The white space before the first entry, and before a later one. */
  firstSpace: string;
  nextSpace: string;
}

/** An item of a list or a member of a map, as it is written, with the comments that belong to it. */
export interface Entry {
  home: Layout;
  text: string;
  /** Where it was read. */
  from?: Span & { node: Node; space: string; isFirst: boolean };
  /** What stands between it and its comma, and the comment after that. */
  beforeComma?: string;
  note?: string;
  /** A TOML table, which has to follow the plain keys. */
  isTable?: boolean;
}

/** A stretch of text, cut at the entries of one list or map. */
export interface Parts extends Layout {
  head: string;
  entries: Entry[];
  endsInComma: boolean;
  tail: string;
}

function layoutOf(document: Document, container: Node, start: number, entries: readonly Entry[]): Layout {
  const { text } = document.source;
  const hasCommas = !container.block;
  const last = container.children.at(-1);
  const indent = hasCommas ? indentAt(text, last ? startOf(last) : start) : columnAt(text, start);
  const tidy = (space: string) => (space.includes("\n") ? space.slice(0, space.lastIndexOf("\n") + 1) + indent : space);
  const firstSpace = tidy(entries[0]?.from?.space ?? (hasCommas ? "" : "\n"));
  const later = entries.findLast(({ from, isTable }) => !from?.isFirst && (!isTable || container.kind === "list"));
  const onNewLine = `${container.kind === "list" && document.syntax === "toml" ? "\n" : ""}\n${indent}`;
  const afterComma = firstSpace || (/^\{"\w+":\S/.test(entries[0]?.text ?? "") ? "" : " ");
  const nextSpace = later?.from ? tidy(later.from.space) : hasCommas ? afterComma : onNewLine;
  return { document, hasCommas, indent, firstSpace, nextSpace };
}

/** Cuts `within`, or the whole file, at the entries of `container`. `joinEntries` gives the same text back. */
export function splitEntries(document: Document, container: Node, within?: Span): Parts {
  const { text } = document.source;
  const { start: from, end: to } = within ?? { start: 0, end: text.length };
  const [first] = container.children;
  const opening = container.block ? (first ? container.start : container.end) : container.start + 1;
  const start = first && !(container.block && container.kind === "list") ? startOf(first) : opening;
  const column = container.block ? columnAt(text, start).length : 0;
  let at = first ? skipSpace(text, withCommentsAbove(text, start, from), from) : start;

  const parts = { head: text.slice(from, at), entries: [], endsInComma: false } as unknown as Parts;
  for (const node of container.children) {
    const begin = skipSpace(text, at, Math.max(at, to));
    const end = Math.max(begin, container.block ? endOfBlock(document, node, column) : node.end);
    const comma = container.block ? "" : matchAt(/(?:\s|#.*\r?\n)*,/y, text, end);
    const note = container.block ? "" : matchAt(/[ \t]*#[^\r\n]*/y, text, end + comma.length);
    parts.entries.push({
      home: parts,
      text: text.slice(begin, end),
      from: { start: begin, end, node, space: text.slice(at, begin), isFirst: node === first },
      beforeComma: comma.slice(0, -1),
      note,
      isTable: document.syntax === "toml" && node.block && text[node.start] === "[",
    });
    parts.endsInComma = comma !== "";
    at = end + comma.length + note.length;
  }
  return Object.assign(parts, layoutOf(document, container, start, parts.entries), { tail: text.slice(at, to) });
}

/** Text of another list or map, with the indentation and line breaks of this one. */
export function textIn(layout: Layout, { home, text }: Pick<Entry, "home" | "text">): string {
  if (home === layout || !text.includes("\n")) return text;
  const lineBreak = lineBreakOf(layout.document.source.text);
  if (home.indent === layout.indent) return text.replace(lineBreak === "\n" ? /\r\n/g : /(?<!\r)\n/g, lineBreak);
  const [first = "", ...rest] = text.split(/\r?\n/);
  // In TOML, indentation means nothing but inside a string.
  const shifts = (line: string) => layout.document.syntax !== "toml" && line !== "" && line.startsWith(home.indent);
  const shifted = rest.map((line) => (shifts(line) ? layout.indent + line.slice(home.indent.length) : line));
  return [first, ...shifted].join(lineBreak);
}

/** The text with these entries in place of its own. Those that stay keep every byte. */
export function joinEntries(parts: Parts, entries: readonly Entry[]): string {
  const lineBreak = lineBreakOf(parts.document.source.text);
  const hasKeys = parts.entries.some(({ isTable }) => !isTable);
  const ordered = entries.toSorted((a, b) => Number(a.isTable ?? false) - Number(b.isTable ?? false));
  const pieces = ordered.map((entry, index) => {
    const { home, from, beforeComma = "", note = "", isTable } = entry;
    const blankLine = isTable && hasKeys ? "\n\n" : undefined;
    const usual = (index === 0 ? parts.firstSpace : (blankLine ?? parts.nextSpace)).replace(/\r?\n/g, lineBreak);
    const keepsPlace = home === parts && from?.isFirst === (index === 0);
    const space = (keepsPlace ? (index === 0 ? parts.entries[0]?.from : from)?.space : undefined) ?? usual;
    const hasComma = parts.hasCommas && (index < ordered.length - 1 || parts.endsInComma);
    return space + textIn(parts, entry) + (hasComma ? `${beforeComma},` : beforeComma.trim() && beforeComma) + note;
  });
  return parts.head + pieces.join("") + parts.tail;
}
