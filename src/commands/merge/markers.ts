import type { Document } from "../../document/document.js";
import { lineBreakOf } from "../../document/edit.js";
import { type Entry, textIn } from "../../document/entries.js";
import type { Merged, Side } from "./members.js";
import type { MergedTask } from "./tasks.js";

type Conflict = Merged & Partial<MergedTask>;

// A file with a zero byte does not parse, so none can hold this.
const MARK = "\0";

/** Lets a conflict be laid out like any entry, and then writes both its sides in that place. */
export class Markers {
  readonly #conflicts: Conflict[] = [];

  placeholderFor(conflict: Conflict): Entry {
    const { entry } = (conflict.ours ?? conflict.theirs) as Side;
    return { ...entry, text: `${MARK}${this.#conflicts.push(conflict) - 1}${MARK}`, beforeComma: "", note: "" };
  }

  expand(text: string, document: Document, size: number): string {
    const lineBreak = lineBreakOf(document.source.text);
    const pieces = text.split(MARK);
    for (let at = 1; at < pieces.length; at += 2) {
      const { ours, theirs, conflict } = this.#conflicts[Number(pieces[at])] as Conflict;
      const [before = "", after = ""] = [pieces[at - 1], pieces[at + 1]];
      const lineAt = before.lastIndexOf("\n") + 1;
      const startsLine = /^[ \t]*$/.test(before.slice(lineAt));
      const indent = startsLine ? before.slice(lineAt) : "";
      const comma = after.startsWith(",") ? "," : "";
      const lines = (side: Side | undefined, end: string) => {
        if (!side) return [];
        const { entry } = side;
        return [indent + textIn({ ...entry.home, document, indent }, entry) + end + (entry.note ?? "")];
      };
      // Of two tasks with one id both stay, so deleting the marker lines must leave a list that parses.
      const firstComma = conflict === "id" && ours?.entry.home.hasCommas ? "," : comma;
      pieces[at - 1] = startsLine ? before.slice(0, lineAt) : before + lineBreak;
      pieces[at] = [
        `${"<".repeat(size)} ours`,
        ...lines(ours, firstComma),
        "=".repeat(size),
        ...lines(theirs, comma),
        `${">".repeat(size)} theirs`,
        "",
      ].join(lineBreak);
      pieces[at + 1] = after.slice(comma.length).replace(/^\r?\n/, "");
    }
    return pieces.join("");
  }
}
