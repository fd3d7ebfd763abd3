import { type Node as JsonNode, parseTree, printParseErrorCode, visit } from "jsonc-parser";
import { quoted } from "../base/text.js";
import { duplicateKey, type Node, ParseError } from "./document.js";

/** The spans of valid JSON that starts at `shift` in its file. */
export function jsonTree(text: string, shift = 0): Node | undefined {
  const spanOf = (node: JsonNode) => ({ start: node.offset + shift, end: node.offset + node.length + shift });
  const convert = (node: JsonNode): Node => {
    const [key, value] = node.children ?? [];
    if (node.type === "property" && key && value)
      return { ...convert(value), key: { ...spanOf(key), name: key.value } };
    const kind = node.type === "object" ? "map" : node.type === "array" ? "list" : "scalar";
    return { ...spanOf(node), kind, children: node.children?.map(convert) ?? [] };
  };
  const root = parseTree(text);
  return root && convert(root);
}

function explain(text: string, code: string, offset: number): ParseError {
  const char = text[offset] ?? "";
  const before = text.slice(0, offset).trimEnd();
  if (text.trim() === "") return new ParseError("the file is empty", 0, "Restore it from git, or write its content.");
  if (char === "") return new ParseError("the file ends too early", before.length, "Close the open brackets.");
  if (/[\]}]/.test(char) && before.endsWith(",")) {
    return new ParseError(`a comma stands before "${char}"`, before.length - 1, "Delete this comma.");
  }
  if (/['“”‘’]/.test(char))
    return new ParseError(`JSON has no ${char} quotes`, offset, 'Use straight double quotes: ".');
  if (code === "CommaExpected") return new ParseError("a comma is missing", before.length, "Add a comma here.");
  if (code === "InvalidCommentToken") {
    return new ParseError("JSON has no comments", offset, 'Delete it, or keep the text under a key such as "note".');
  }
  if (code === "InvalidEscapeCharacter" || code === "InvalidUnicode") {
    return new ParseError("a backslash starts no valid escape", offset, "Write \\\\ for a backslash, or / in a path.");
  }
  if (code === "InvalidSymbol") {
    const point = (text.codePointAt(offset) ?? 0).toString(16).toUpperCase().padStart(4, "0");
    const fix = "Put text in double quotes, and use ASCII spaces, commas and colons around it.";
    return new ParseError(`${quoted(char)} (U+${point}) cannot stand here`, offset, fix);
  }
  return new ParseError(code.replace(/\B[A-Z]/g, " $&").toLowerCase(), offset);
}

/** Says what is wrong with text that `JSON.parse` refused or read with a key lost. */
export function findJsonError(text: string): ParseError {
  const objects: Set<string>[] = [];
  try {
    visit(
      text,
      {
        onObjectBegin: () => void objects.push(new Set()),
        onObjectEnd: () => void objects.pop(),
        onObjectProperty(name, offset) {
          if (objects.at(-1)?.has(name)) throw duplicateKey(quoted(name), offset);
          objects.at(-1)?.add(name);
        },
        onError(code, offset) {
          throw explain(text, printParseErrorCode(code), offset);
        },
      },
      { disallowComments: true },
    );
  } catch (error) {
    if (error instanceof ParseError) return error;
    throw error;
  }
  return new ParseError("this is not valid JSON", 0);
}
