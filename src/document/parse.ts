import { encodingProblem, type Source } from "../base/source.js";
import type { ParseOptions } from "./document.js";
import { type Document, ParseError, type Syntax } from "./document.js";
import { lineStart } from "./edit.js";
import { parseJson } from "./json.js";

export const CONFLICT_MARKERS = {
  message: "conflict markers are left from a merge",
  fix: "Keep what both sides added, then delete the <<<<<<<, ======= and >>>>>>> lines.",
};

/** What parsers stumble over without naming it. */
const CAUSES: [pattern: RegExp, message: string, fix: string][] = [
  [/^(?:<{7}|>{7})/m, CONFLICT_MARKERS.message, CONFLICT_MARKERS.fix],
  [/^```/m, "the text is wrapped in a Markdown code fence", "Delete the ``` lines."],
  [/\r(?!\n)/, "a line ends in a lone carriage return", "Save the file with LF or CRLF line breaks."],
];

function deeperCause(text: string, { offset }: ParseError): ParseError | undefined {
  for (const [pattern, message, fix] of CAUSES) {
    const at = text.search(pattern);
    if (at >= 0) return new ParseError(message, at, fix);
  }
  const start = lineStart(text, offset);
  const mark = /^[ \t"\w-]*[:=]? ?[\u00a0\u3000：＝]/.exec(text.slice(start, start + 200))?.[0];
  if (mark === undefined) return undefined;
  const message = `${/\s$/.test(mark) ? "a no-break or wide space" : `a full-width "${mark.at(-1)}"`} stands where the syntax needs ASCII`;
  return new ParseError(message, start + mark.length - 1, "Type it again as an ASCII character.");
}

export function syntaxOf(path: string): Syntax {
  if (/\.ya?ml$/i.test(path)) return "yaml";
  return /\.toml$/i.test(path) ? "toml" : "json";
}

/** The parser throws `ParseError` and `PastLimit`. */
export async function parserFor(path: string): Promise<(source: Source, options: ParseOptions) => Document> {
  const syntax = syntaxOf(path);
  if (syntax === "json") return parseJson;
  const { parseInPieces } = await import("./pieces.js");
  const splitting = syntax === "yaml" ? (await import("./yaml.js")).YAML : (await import("./toml.js")).TOML;
  return (source, options) => parseInPieces(source, splitting, options);
}

/** Parses a file by its extension. Throws `PastLimit`. */
export async function parseDocument(source: Source, options: ParseOptions = {}): Promise<Document | ParseError> {
  if (!source.isUtf8) {
    const { message, offset, fix } = encodingProblem(source);
    return new ParseError(message, offset, fix);
  }
  const parse = await parserFor(source.path);
  try {
    return parse(source, options);
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    return deeperCause(source.text, error) ?? error;
  }
}

export function syntaxProblem(source: Source, { message, fix, offset }: ParseError) {
  return { message, fix, field: "syntax", place: () => source.placeAt(offset) };
}
