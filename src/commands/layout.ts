import type { Colour, Piece } from "../base/answer.js";
import { clip, printable, shown } from "../base/text.js";
import { widthOf } from "../base/width.js";
import type { Status } from "../model/status.js";
import { idLabel, statusWord, type Task } from "../model/task.js";
import { type Conventions, jsonId } from "../model/task-list.js";

export const COLUMNS = 80;
const LONGEST_TEXT = 5000;
export const WIDEST_ID = 24;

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

/** A heading and the task's status: `Task#3 Add login form (Done)`. */
export function withStatus(heading: Piece, task: Task, note = ""): Piece[] {
  return [heading, " (", inColourOf(task.status, shown(statusWord(task))), `${note})`];
}

export const shownLine = (text = "", longest = LONGEST_TEXT) =>
  printable(clip(text, longest).replace(/\s+/g, " ").trim());

/** Users' text, cut or padded to take exactly `columns` in a terminal. */
export function fitted(text: string | undefined, columns: number): string {
  let cut = shownLine(text?.slice(0, columns * 4));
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

/** A task's id in a column of `width`, its title, and a note in the last `noteWidth` columns. */
export function taskRow({ id, title, status }: Task, width: number, note: string, noteWidth: number): Piece[] {
  const label = fitted(idLabel(id), width).trimEnd();
  const cell = " ".repeat(Math.max(0, width - widthOf(label))) + label;
  const room = COLUMNS - width - 4;
  const text = note === "" ? fitted(title, room).trimEnd() : `${fitted(title, room - noteWidth - 2)}  `;
  return ["  ", inColourOf(status, cell), "  ", text, ["dim", fitted(note, noteWidth).trimEnd()]];
}

/** `#3, #4 +2` */
export function someIds(ids: readonly string[], most = 2): string {
  return ids.slice(0, most).map(idLabel).join(", ") + (ids.length > most ? ` +${ids.length - most}` : "");
}

/** A task in `--format json`, where its whole text would be too much. */
export function taskSummary(format: Conventions, { id, title, status, blockedBy, parent }: Task) {
  return { id: jsonId(format, id), title, status, blocked_by: blockedBy.map((each) => jsonId(format, each)), parent };
}

export function section(heading: string, rows: readonly (string | Piece[])[]): Piece[][] {
  const indented = rows.map((row): Piece[] => ["  ", ...(typeof row === "string" ? [row] : row)]);
  return rows.length === 0 ? [] : [[["bold", heading]], ...indented];
}

/** `Label: text`, or no line where the value is no text. */
export function labelled(label: string, value: unknown, longest = LONGEST_TEXT): Piece[][] {
  return typeof value === "string" ? [[["bold", `${label}: `], shownLine(value, longest)]] : [];
}
