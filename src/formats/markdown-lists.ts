import type { Problem } from "../base/rule.js";
import { encodingProblem, type Source } from "../base/source.js";
import { CONFLICT_MARKERS } from "../document/parse.js";

/** Any text is Markdown, so only these two things make a file unreadable. A code block may show a conflict. */
export function markdownProblem(source: Source): Problem | undefined {
  if (!source.isUtf8) return encodingProblem(source);
  const { text } = source;
  const offset = text.search(/^<{7} /m);
  const isInCode = offset > 0 && (text.slice(0, offset).match(/^ *```/gm)?.length ?? 0) % 2 === 1;
  return offset < 0 || isInCode ? undefined : { ...CONFLICT_MARKERS, place: () => source.placeAt(offset) };
}
