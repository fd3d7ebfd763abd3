import type { Piece } from "../base/answer.js";
import { shown } from "../base/text.js";
import { TurnedDown } from "./desk.js";
import type { Fault } from "./format.js";

const MOST_ROWS = 30;
const LONGEST_ROW = 300;

export function progress(done: number, total: number, what: string): Piece {
  return [done === total ? "green" : "yellow", `${done}/${total} ${what}`];
}

/** An indented list that stays short. The JSON output has all of it. */
export function rows(texts: readonly string[]): Piece[][] {
  const lines: Piece[][] = texts.slice(0, MOST_ROWS).map((text) => [`  ${shown(text, LONGEST_ROW)}`]);
  return texts.length > MOST_ROWS ? [...lines, [["dim", `  … and ${texts.length - MOST_ROWS} more`]]] : lines;
}

/** The commands do not guess at a plan that is malformed. */
export function refusalFor({ message, fix, place }: Omit<Fault, "rule">): TurnedDown {
  const { file, line, column } = place?.() ?? {};
  return new TurnedDown(file === undefined ? message : `${shown(file, 200)}:${line}:${column}: ${message}`, fix);
}
