import { isRecord } from "../base/values.js";
import { lineBreakOf } from "../document/edit.js";

function replaced(text: string, edit: unknown): string | undefined {
  const { old_string: old, new_string: replacement, replace_all: everywhere } = isRecord(edit) ? edit : {};
  if (typeof old !== "string" || typeof replacement !== "string") return undefined;
  if (old === "") return text === "" ? replacement : undefined;
  // The agent is shown a CRLF file with plain line breaks.
  const asInFile = (typed: string) => (text.includes(old) ? typed : typed.replace(/\r?\n/g, lineBreakOf(text)));
  const pieces = text.split(asInFile(old));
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
