import type { Source } from "../base/source.js";
import { type Document, type Syntax, SyntaxFault } from "./document.js";
import { parseJson } from "./json.js";

export function syntaxOf(path: string): Syntax {
  if (/\.ya?ml$/i.test(path)) return "yaml";
  return /\.toml$/i.test(path) ? "toml" : "json";
}

async function parserFor(syntax: Syntax): Promise<(source: Source, previous?: Document) => Document> {
  if (syntax === "json") return parseJson;
  const { parseInPieces } = await import("./pieces.js");
  const splitting = syntax === "yaml" ? (await import("./yaml.js")).YAML : (await import("./toml.js")).TOML;
  return (source, previous) => parseInPieces(source, splitting, previous);
}

/**
 * Parses a file by its extension. Tasks whose text is the same as in `previous` are not parsed again, and keep their
 * identity. Throws `PastLimit`.
 */
export async function parseDocument(source: Source, previous?: Document): Promise<Document | SyntaxFault> {
  if (!source.isUtf8) return new SyntaxFault("the file is not UTF-8", 0, "Save it with the UTF-8 encoding.");
  const parse = await parserFor(syntaxOf(source.path));
  try {
    return parse(source, previous);
  } catch (error) {
    if (!(error instanceof SyntaxFault)) throw error;
    const marker = source.text.search(/^(?:<{7}|>{7})/m);
    if (marker < 0) return error;
    const fix = "Keep what both sides added, then delete the <<<<<<<, ======= and >>>>>>> lines.";
    return new SyntaxFault("conflict markers are left from a merge", marker, fix);
  }
}
