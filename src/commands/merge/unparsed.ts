import type { Syntax } from "../../document/document.js";

const LONG_NUMBER = /\d{16,}/g;
const STRING_OR_COMMENT = /(?<=^|[\s[{,=])(?:"(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?)|(?<=^|\s)#.*/gm;

/** What a text says that its parsed value does not: comments, and the digits of numbers that get rounded. */
export function unparsedIn(text: string, syntax: Syntax): string[] {
  const comments = syntax === "json" ? [] : (text.match(STRING_OR_COMMENT) ?? []).filter((each) => each[0] === "#");
  return [...comments.map((comment) => comment.trimEnd()), ...(text.match(LONG_NUMBER) ?? [])];
}

/** Whether the merged text has every comment and long number that either side added. */
export function keepsUnparsed(syntax: Syntax, base: string, ours: string, theirs: string, merged: string): boolean {
  const counts = new Map<string, number[]>();
  for (const [index, text] of [base, ours, theirs, merged].entries()) {
    for (const piece of unparsedIn(text, syntax)) {
      const row = counts.get(piece) ?? [0, 0, 0, 0];
      row[index] = (row[index] ?? 0) + 1;
      counts.set(piece, row);
    }
  }
  return [...counts.values()].every(([before = 0, our = 0, their = 0, after = 0]) => {
    const most = Math.max(our, their);
    return most <= before || after >= Math.min(most, our + their - before);
  });
}
