import { shown } from "./text.js";

export type Colour = "bold" | "dim" | "red" | "green" | "yellow" | "blue" | "magenta" | "cyan";

/** A line of output is plain text and coloured pieces. */
export type Piece = string | [Colour, string];

/** What a command has to say: `lines` for people, `data` for `--format json`. */
export interface Answer {
  lines: Piece[][];
  data: Record<string, unknown>;
  /** The request was understood and turned down: exit 1. */
  isRefusal?: boolean;
}

export const withoutColour = (line: readonly Piece[]) =>
  line.map((piece) => (typeof piece === "string" ? piece : piece[1])).join("");

/** The line that ends a list which was cut short, if anything was left out. */
export function moreLine(leftOut: number, indent = "", what = "more"): Piece[][] {
  return leftOut > 0 ? [[["dim", `${indent}… and ${leftOut} ${what}`]]] : [];
}

/** A line for each of the first items, and one that counts the rest. */
export function capped<Item>(items: readonly Item[], most: number, row: (item: Item) => Piece[], indent = "") {
  return [...items.slice(0, most).map(row), ...moreLine(items.length - most, indent)];
}

/** An indented list that stays short. The JSON output has all of it. */
export function rows(texts: readonly string[], most = 30, longest = 300): Piece[][] {
  return capped(texts, most, (text) => [`  ${shown(text, longest)}`], "  ");
}

/** Those that are not empty, with a blank line between them. */
export function paragraphs(...blocks: Piece[][][]): Piece[][] {
  return blocks.filter(({ length }) => length > 0).flatMap((block, index) => (index > 0 ? [[], ...block] : block));
}
