import { CannotCheck } from "../base/errors.js";
import { shown } from "../base/text.js";
import type { Span } from "../document/document.js";
import { lineBreakOf } from "../document/edit.js";

/** The lines around our part of a file that is not ours. */
export type Marks = readonly [open: string, close: string];

export const HASH_MARKS: Marks = ["# >>> dtask-lint >>>", "# <<< dtask-lint <<<"];

export function asBlock(lines: string, [open, close] = HASH_MARKS): string {
  return `${open}\n${lines}${close}\n`;
}

/** From the opening mark to the end of the closing mark's line. */
export function findBlock(path: string, text: string, [open, close] = HASH_MARKS): Span | undefined {
  const start = text.indexOf(open);
  if (start < 0) return undefined;
  const last = text.indexOf(close, start);
  if (last < 0)
    throw new CannotCheck(`${shown(path, 200)} has "${open}" but no "${close}"`, "Delete the rest of that block.");
  return { start, end: text.indexOf("\n", last) + 1 || text.length };
}

/** Renews the block where it stands, or else adds it at the end, in the file's own line breaks. */
export function withBlock(path: string, text: string, lines: string, marks = HASH_MARKS): string {
  const lineBreak = lineBreakOf(text);
  const block = asBlock(lines, marks).replaceAll("\n", lineBreak);
  // A file that ends without a line break still does, so that removing the block restores it.
  const ending = (tail: string) => (tail.endsWith("\n") ? block : block.trimEnd());
  const old = findBlock(path, text, marks);
  if (old) return text.slice(0, old.start) + ending(text.slice(0, old.end)) + text.slice(old.end);
  return text === "" ? block : text + lineBreak + ending(text);
}

export function withoutBlock(path: string, text: string, marks = HASH_MARKS): string {
  const old = findBlock(path, text, marks);
  if (!old) return text;
  const [before, after] = [text.slice(0, old.start), text.slice(old.end)];
  const isLast = !text.slice(0, old.end).endsWith("\n");
  return before.replace(isLast ? /\r?\n$/ : /(?<=\n)\r?\n$/, "") + after;
}
