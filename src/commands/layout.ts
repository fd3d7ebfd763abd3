import type { Colour, Piece } from "../base/answer.js";
import type { Finding } from "../base/finding.js";
import { printable } from "../base/text.js";
import { widthOf } from "../base/width.js";
import type { Status } from "../model/status.js";
import { idLabel, type Task } from "../model/task.js";
import { type Conventions, jsonId } from "../model/task-list.js";

export const COLUMNS = 80;
const MOST_WARNINGS = 5;
const WIDEST_ID = 24;

const COLOURS: Record<Status, Colour> = {
  InDraft: "dim",
  InSpec: "blue",
  InProgress: "yellow",
  InReview: "magenta",
  Done: "green",
  Cancelled: "dim",
};

export function inColourOf(status: Status | undefined, text: string = status ?? ""): Piece {
  return status ? [COLOURS[status], text] : text;
}

export const oneLine = (text: unknown) =>
  printable(
    String(text ?? "")
      .replace(/\s+/g, " ")
      .trim(),
  );

/** Users' text, cut or padded to take exactly `columns` in a terminal. */
export function fitted(text: string | undefined, columns: number): string {
  let cut = oneLine(text?.slice(0, columns * 4));
  if (widthOf(cut) > columns) {
    let width = 0;
    const fits = (char: string) => {
      width += widthOf(char);
      return width < columns;
    };
    cut = `${[...cut].filter(fits).join("")}…`;
  }
  return cut + " ".repeat(Math.max(0, columns - widthOf(cut)));
}

/** The width of a column of ids. Some teams use whole phrases, which are cut. */
export const idWidth = (tasks: readonly Task[]) =>
  tasks.reduce((widest, { id }) => Math.max(widest, Math.min(widthOf(idLabel(id)), WIDEST_ID)), 0);

export function idCell(id: string, width: number): string {
  const label = fitted(idLabel(id), width).trimEnd();
  return " ".repeat(Math.max(0, width - widthOf(label))) + label;
}

/** `#3, #4 +2` */
export function someIds(ids: readonly string[], most = 2): string {
  return ids.slice(0, most).map(idLabel).join(", ") + (ids.length > most ? ` +${ids.length - most}` : "");
}

/** A task in `--format json`, where its whole text would be too much. */
export function brief(format: Conventions, { id, title, status, blockedBy, parent }: Task) {
  return { id: jsonId(format, id), title, status, blocked_by: blockedBy.map((each) => jsonId(format, each)), parent };
}

export function warningLines(warnings: readonly Finding[]): Piece[][] {
  const lines = warnings
    .slice(0, MOST_WARNINGS)
    .map(({ message, rule }): Piece[] => [["yellow", "warning: "], message, ["dim", ` [${rule}]`]]);
  return warnings.length > MOST_WARNINGS ? [...lines, [`… and ${warnings.length - MOST_WARNINGS} more`]] : lines;
}

export function warningData(warnings: readonly Finding[]) {
  return warnings.map(({ rule, message, fix, task }) => ({ rule, message, fix, task }));
}
