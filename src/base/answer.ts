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

/** An indented list that stays short. The JSON output has all of it. */
export function rows(texts: readonly string[], most = 30, longest = 300): Piece[][] {
  const lines: Piece[][] = texts.slice(0, most).map((text) => [`  ${shown(text, longest)}`]);
  return texts.length > most ? [...lines, [["dim", `  … and ${texts.length - most} more`]]] : lines;
}
