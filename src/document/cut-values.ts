import type { Problem } from "../base/rule.js";
import { quoted } from "../base/text.js";
import { type DataPath, type Document, placeOf } from "./document.js";

/** YAML reads `title: Fix issue #12` as "Fix issue" and a comment. Returns a warning for each such value. */
export function cutValueProblems(document: Document): (Problem & { path: DataPath })[] {
  return (document.cutValues ?? []).map(({ path, kept, lost }) => ({
    path,
    message: `YAML takes ${quoted(lost)} for a comment, so the value is ${kept ? `only ${quoted(kept)}` : "empty"}`,
    fix: 'Put quotes around the whole text. If it is a comment, put a space after the "#".',
    severity: "warning",
    place: () => placeOf(document, path),
  }));
}
