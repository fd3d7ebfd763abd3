// Where a value begins and ends in the text, with the white space and comments around it.
import type { Document, Node } from "./document.js";
import { lineStart } from "./edit.js";

const isSpace = (char: string | undefined) => char === " " || char === "\t" || char === "\r" || char === "\n";

export function skipSpace(text: string, from: number, limit: number): number {
  let at = from;
  while (at < limit && isSpace(text[at])) at++;
  while (at > limit && from > limit && isSpace(text[at - 1])) at--;
  return at;
}

export function matchAt(pattern: RegExp, text: string, at: number): string {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0] ?? "";
}

export const startOf = ({ start, key }: Node) => Math.min(start, key?.start ?? start);

/** The end of a value, without the line break that YAML counts to it. */
export const endOf = (text: string, node: Node) => skipSpace(text, Math.max(node.end, startOf(node)), startOf(node));

export const endOfLine = (text: string, at: number) => at + matchAt(/[^\r\n]*/y, text, at).length;

export const indentAt = (text: string, at: number) => matchAt(/[ \t]*/y, text, lineStart(text, at));

/** White space that reaches the column of `at`, also where a YAML dash stands before it. */
export const columnAt = (text: string, at: number) =>
  text.slice(lineStart(text, at), at).replace("\ufeff", "").replace(/\S/g, " ");

/** Comments right above an entry are its own, unless they head the file. */
export function withCommentsAbove(text: string, start: number, limit: number): number {
  let at = start;
  while (lineStart(text, at) + indentAt(text, at).length === at && lineStart(text, at) > limit) {
    const above = lineStart(text, lineStart(text, at) - 1);
    const first = above + matchAt(/[ \t\ufeff]*/y, text, above).length;
    if (text[first] !== "#" || first < limit) break;
    if (above === 0) return start;
    at = first;
  }
  return at;
}

/** The YAML parser may count the comments below an entry to it. Only those that are indented into it are its own. */
export function endOfBlock({ source: { text }, syntax }: Document, node: Node, column: number): number {
  let end = endOfLine(text, endOf(text, node));
  for (let line = lineStart(text, end); syntax === "yaml" && line > startOf(node); line = lineStart(text, end)) {
    const { length } = indentAt(text, end);
    if (text[line + length] !== "#" || length > column) break;
    end = endOfLine(text, skipSpace(text, line, startOf(node)));
  }
  return end;
}
