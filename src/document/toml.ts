import { parse, TomlError } from "smol-toml";
import { type AST, parseTOML } from "toml-eslint-parser";
import { checkDepth, checkFitsInMemory, MAX_DEPTH, tooDeep } from "../base/limits.js";
import type { Source } from "../base/source.js";
import { shown } from "../base/text.js";
import { once } from "../base/values.js";
import { type DataPath, type Document, descend, type Node, ParseError, type Span } from "./document.js";
import type { Split, Splitting } from "./pieces.js";

const spanOf = ({ range: [start, end] }: { range: [number, number] }): Span => ({ start, end });

/** The table at `path` below `root`, made if need be and stretched to cover `span`. */
function tableAt(root: Node, path: DataPath, span: Span, keySpan: Span): Node {
  let node = root;
  for (const [depth, step] of path.entries()) {
    let child = descend(node, [step]);
    if (!child) {
      child = { ...span, kind: typeof path[depth + 1] === "number" ? "list" : "map", block: true, children: [] };
      if (typeof step === "string") child.key = { ...keySpan, name: step };
      node.children.push(child);
    }
    child.end = span.end;
    node = child;
  }
  return node;
}

function addPair(table: Node, pair: AST.TOMLKeyValue): void {
  const names = pair.key.keys.map((key) => (key.type === "TOMLBare" ? key.name : key.value));
  const key = { ...spanOf(pair.key), name: names.pop() ?? "" };
  tableAt(table, names, spanOf(pair), key).children.push({ ...nodeOf(pair.value), key });
}

function nodeOf(value: AST.TOMLContentNode): Node {
  if (value.type === "TOMLArray") return { ...spanOf(value), kind: "list", children: value.elements.map(nodeOf) };
  const node: Node = { ...spanOf(value), kind: value.type === "TOMLInlineTable" ? "map" : "scalar", children: [] };
  if (value.type === "TOMLInlineTable") for (const pair of value.body) addPair(node, pair);
  return node;
}

/** smol-toml is fast but keeps no positions, so a second parser finds them when they are asked for. */
function treeOf({ parsable: text, path }: Source): Node {
  checkFitsInMemory(text, path, /[\n,{[=]/g, 2500);
  const root: Node = { start: 0, end: text.length, kind: "map", block: true, children: [] };
  for (const part of parseTOML(text, { tomlVersion: "1.1" }).body[0].body) {
    const table = part.type === "TOMLTable" ? tableAt(root, part.resolvedKey, spanOf(part), spanOf(part.key)) : root;
    for (const pair of part.type === "TOMLTable" ? part.body : [part]) addPair(table, pair);
  }
  return root;
}

function dataOf({ parsable, path }: Source): unknown {
  try {
    return parse(parsable, { integersAsBigInt: "asNeeded", maxDepth: MAX_DEPTH });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    if (error.message.includes("excessively nested")) throw tooDeep(path);
    const linesBefore = parsable.split("\n", error.line - 1);
    const offset = linesBefore.reduce((sum, line) => sum + line.length + 1, error.column - 1);
    throw new ParseError(shown(error.message.split("\n")[0]?.replace(/^.*?: /, "") ?? "", 120), offset);
  }
}

function parseWhole(source: Source): Document {
  const value = dataOf(source);
  checkDepth(value, source.path);
  const tree = once(() => treeOf(source));
  return { source, syntax: "toml", value, nodeAt: (path) => descend(tree(), path) };
}

function split(text: string, listKey: string | undefined): Split | undefined {
  if (listKey === undefined) return undefined;
  const starts = Array.from(
    text.matchAll(new RegExp(String.raw`(?<=^|\n)\[\[${listKey}\]\]`, "g")),
    ({ index }) => index,
  );
  return starts.length === 0
    ? undefined
    : { cuts: [...starts, text.length], standIn: `[[${listKey}]]\n`, pieceList: [listKey] };
}

export const TOML: Splitting = { syntax: "toml", split, parseWhole };
