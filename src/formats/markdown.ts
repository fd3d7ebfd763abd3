// Reading for the formats that keep their tasks in Markdown.
import type { Problem } from "../base/rule.js";
import { encodingProblem, type Source } from "../base/source.js";
import type { MarkdownLine } from "../document/markdown.js";
import { CONFLICT_MARKERS } from "../document/parse.js";
import { cachedReader } from "./files.js";

export interface MarkdownFile {
  source: Source;
  lines: MarkdownLine[];
  /** Why its tasks cannot be trusted. */
  problem: Problem | undefined;
}

/** Any text is Markdown, so only these two things make a file unreadable. A code block may show a conflict. */
function problemIn(source: Source): Problem | undefined {
  if (!source.isUtf8) return encodingProblem(source);
  const { text } = source;
  const offset = text.search(/^<{7} /m);
  const isInCode = offset > 0 && (text.slice(0, offset).match(/^ *```/gm)?.length ?? 0) % 2 === 1;
  return offset < 0 || isInCode ? undefined : { ...CONFLICT_MARKERS, place: () => source.placeAt(offset) };
}

/** The parser is loaded with the first file, as a commit may touch only a format's config. */
export function markdownReader<Read>(read: (file: MarkdownFile) => Read | Promise<Read>) {
  return cachedReader(async (source) => {
    const { parseMarkdown } = await import("../document/markdown.js");
    return read({ source, lines: source.isUtf8 ? parseMarkdown(source) : [], problem: problemIn(source) });
  });
}

/** What stands between backticks. */
export function codeSpans(text: string): string[] {
  return [...text.matchAll(/`([^`]+)`/g)].map(([, code = ""]) => code);
}
