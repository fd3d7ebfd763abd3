import { CannotCheck } from "../base/errors.js";
import type { Source } from "../base/source.js";
import { shown } from "../base/text.js";
import { applyEdits, type Edit } from "../document/edit.js";
import type { Rewrite } from "./adapter.js";

/** Edits by span, which hold only for the text that they were made for. */
export function edited(source: Source, edits: readonly Edit[]): Rewrite {
  return {
    path: source.path,
    change(current) {
      if (current?.text === source.text) return applyEdits(source.text, edits);
      throw new CannotCheck(`another program has just changed ${shown(source.path)}`, "Try again.");
    },
  };
}
