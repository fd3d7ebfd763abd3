import { isAlias, isMap, isNode, isScalar, isSeq, parseDocument, visit, type Document as YamlDocument } from "yaml";
import { tooDeep } from "../base/limits.js";
import type { Source } from "../base/source.js";
import { quoted, shown } from "../base/text.js";
import { once } from "../base/values.js";
import { checkDepth } from "./depth.js";
import { type Document, descend, duplicateKey, type Node, ParseError } from "./document.js";
import type { Splitting } from "./pieces.js";

const FIXES: Record<string, string> = {
  BLOCK_AS_IMPLICIT_KEY: 'Put quotes around text that holds ": ", and check the indentation.',
  TAB_AS_INDENT: "Indent with spaces.",
  UNEXPECTED_TOKEN: 'Put quotes around text that starts with a mark such as "[".',
  MULTIPLE_DOCS: "Keep one document in the file: delete this --- line.",
};

function treeOf(yaml: unknown, document: YamlDocument): Node {
  if (isAlias(yaml)) return treeOf(yaml.resolve(document), document);
  const [start = 0, end = 0] = (isNode(yaml) && yaml.range) || [];
  if (isSeq(yaml)) {
    return { start, end, kind: "list", block: !yaml.flow, children: yaml.items.map((item) => treeOf(item, document)) };
  }
  if (!isMap(yaml)) return { start, end, kind: "scalar", children: [] };
  const children = yaml.items.map(({ key, value }) => {
    const span = treeOf(key, document);
    const node = value ? treeOf(value, document) : { ...span, start: span.end };
    return { ...node, key: { start: span.start, end: span.end, name: String(key) } };
  });
  return { start, end, kind: "map", block: !yaml.flow, children };
}

/** The library's own check compares every key with every other. */
function rejectRepeatedKeys(document: YamlDocument): void {
  visit(document, {
    Map(_, map) {
      const names = new Set<string>();
      for (const { key } of map.items) {
        if (!isScalar(key)) continue;
        if (names.has(String(key))) throw duplicateKey(quoted(String(key)), key.range?.[0] ?? 0);
        names.add(String(key));
      }
    },
  });
}

function dataOf(document: YamlDocument): unknown {
  try {
    return document.toJS();
  } catch (error) {
    if (!(error instanceof ReferenceError)) throw error;
    throw new ParseError(
      shown(error.message),
      0,
      'Put quotes around text that starts with "*", or write the value out.',
    );
  }
}

function parseWhole(source: Source): Document {
  const options = { prettyErrors: false, uniqueKeys: false, merge: true, logLevel: "error" } as const;
  const document = parseDocument(source.parsable, options);
  if (document.errors.some(({ code }) => code === "RESOURCE_EXHAUSTION")) throw tooDeep(source.path);
  const [error] = document.errors;
  if (error) throw new ParseError(shown(error.message.split(";")[0] ?? "", 120), error.pos[0], FIXES[error.code]);
  rejectRepeatedKeys(document);
  const value = dataOf(document);
  checkDepth(value, source.path);
  const tree = once(() => treeOf(document.contents, document));
  return { source, syntax: "yaml", value, nodeAt: (path) => descend(tree(), path) };
}

/** Cuts at each dash of a list that is the whole file, or stands under `tasks:`. */
function split(text: string): ReturnType<Splitting["split"]> {
  const key = /^tasks:[ ]*(?: #.*)?\r?\n/m.exec(text);
  const content = /^( *)([^ #\r\n]) ?/gm;
  content.lastIndex = key ? key.index + key[0].length : 0;
  const first = content.exec(text);
  if (!first?.[0].endsWith("- ")) return undefined;
  const indent = first[1] ?? "";
  const outermost = new RegExp(`(?<=\\n) {0,${indent.length}}[^ #\\r\\n] ?`, "g");
  outermost.lastIndex = first.index + 1;
  const cuts = [first.index];
  let line = outermost.exec(text);
  for (; line?.[0] === first[0]; line = outermost.exec(text)) cuts.push(line.index);
  cuts.push(line?.index ?? text.length);
  // Anchors and directives around the list bear on what is in it.
  const isPlain = !/[&%]/.test((text.slice(0, first.index) + text.slice(cuts.at(-1))).replace(/^#.*/gm, ""));
  return isPlain ? { cuts, standIn: `${indent}- {}\n` } : undefined;
}

export const YAML: Splitting = { syntax: "yaml", split, pieceList: [], parseWhole, isCached: true };
