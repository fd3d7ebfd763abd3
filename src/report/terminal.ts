import { type Piece, withoutColour } from "../base/answer.js";
import type { Output } from "../base/stdio.js";
import { printable } from "../base/text.js";

const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, blue: 34, magenta: 35, cyan: 36 };

/** Writes lines in which users' text stays text. */
export class Terminal {
  readonly #stream: Output;
  readonly #hasColour: boolean;

  constructor(stream: Output) {
    const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
    this.#stream = stream;
    this.#hasColour = FORCE_COLOR ? FORCE_COLOR !== "0" : stream.isTTY && !NO_COLOR && TERM !== "dumb";
  }

  line(...pieces: Piece[]): void {
    this.#stream.write(this.#painted(pieces));
  }

  /** Many lines in one write. */
  page(lines: readonly Piece[][]): void {
    this.#stream.write(lines.map((pieces) => this.#painted(pieces)).join(""));
  }

  #painted(pieces: readonly Piece[]): string {
    const paint = (piece: Piece) =>
      typeof piece === "string" ? printable(piece) : `\x1b[${CODES[piece[0]]}m${printable(piece[1])}\x1b[0m`;
    return `${this.#hasColour ? pieces.map(paint).join("") : printable(withoutColour(pieces))}\n`;
  }

  /** Text of ours that has several lines. */
  lines(text: string, indent = ""): void {
    for (const line of text.split("\n")) this.line(line === "" ? "" : indent + line);
  }
}
