import type { Place } from "../base/source.js";
import { quoted } from "../base/text.js";
import { type DataPath, type Document, placeOf } from "./document.js";

/** YAML reads `title: Fix issue #12` as "Fix issue" and a comment. Returns a warning for each such value. */
export function cutValueProblems(
  document: Document,
): { path: DataPath; message: string; fix: string; place: () => Place }[] {
  return (document.cutValues ?? []).map(({ path, kept, lost }) => ({
    path,
    message: `YAML takes ${quoted(lost)} for a comment, so the value is ${kept ? `only ${quoted(kept)}` : "empty"}`,
    fix: 'Put quotes around the whole text. If it is a comment, put a space after the "#".',
    place: () => placeOf(document, path),
  }));
}
