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
