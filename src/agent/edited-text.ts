import { isRecord } from "../base/values.js";
import { lineBreakOf } from "../document/edit.js";

const straight = (text: string) => text.replace(/[‘’]/g, "'").replace(/[“”]/g, '"');

function replaced(text: string, edit: unknown): string | undefined {
  const { old_string: old, new_string: replacement, replace_all: everywhere } = isRecord(edit) ? edit : {};
  if (typeof old !== "string" || typeof replacement !== "string") return undefined;
  if (old === "") return text === "" ? replacement : undefined;
  // The agent is shown a CRLF file with plain line breaks.
  const isAsTyped = straight(text).includes(straight(old));
  const asInFile = (typed: string) => (isAsTyped ? typed : typed.replace(/\r?\n/g, lineBreakOf(text)));
  // Where no text is the same, the tool takes the first that differs only in the curl of its quotes.
  const wanted = asInFile(old);
  const start = text.includes(wanted) ? text.indexOf(wanted) : straight(text).indexOf(straight(wanted));
  if (start < 0) return undefined;
  const pieces = text.split(text.slice(start, start + wanted.length));
  return pieces.length === 2 || (everywhere && pieces.length > 2) ? pieces.join(asInFile(replacement)) : undefined;
}

/** A file's text after a Write, Edit or MultiEdit call. Undefined where the tool itself will refuse the call. */
export function editedText(current: string, input: Record<string, unknown>): string | undefined {
  if (typeof input.content === "string") return input.content;
  let text: string | undefined = current;
  for (const edit of Array.isArray(input.edits) ? input.edits : [input])
    text = text === undefined ? text : replaced(text, edit);
  return text;
}
