import { isMap, isNode, isScalar, isSeq, parseDocument, visit, type Document as YamlDocument } from "yaml";
import { checkDepth, checkFitsInMemory, tooDeep } from "../base/limits.js";
import type { Source } from "../base/source.js";
import { quoted, shown } from "../base/text.js";
import { once } from "../base/values.js";
import {
  type CutValue,
  type DataPath,
  type Document,
  descend,
  duplicateKey,
  type Node,
  ParseError,
} from "./document.js";
import { matchAt } from "./extent.js";
import type { Split, Splitting } from "./pieces.js";
import { inlineAliases } from "./yaml-aliases.js";

const FIXES: Record<string, string> = {
  BLOCK_AS_IMPLICIT_KEY: 'Put quotes around text that holds ": ", and check the indentation.',
  TAB_AS_INDENT: "Indent with spaces.",
  UNEXPECTED_TOKEN: 'Put quotes around text that starts with a mark such as "[".',
  MULTIPLE_DOCS: "Keep one document in the file: delete this --- line.",
};

function treeOf(yaml: unknown): Node {
  const [start = 0, end = 0] = (isNode(yaml) && yaml.range) || [];
  if (isSeq(yaml)) {
    return { start, end, kind: "list", block: !yaml.flow, children: yaml.items.map(treeOf) };
  }
  if (!isMap(yaml)) return { start, end, kind: "scalar", children: [] };
  const children = yaml.items.map(({ key, value }) => {
    const span = treeOf(key);
    const node = value ? treeOf(value) : { ...span, start: span.end };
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

function findCutValues(yaml: unknown, text: string, path: DataPath): CutValue[] {
  if (isSeq(yaml)) return yaml.items.flatMap((item, index) => findCutValues(item, text, [...path, index]));
  if (isMap(yaml)) return yaml.items.flatMap(({ key, value }) => findCutValues(value, text, [...path, String(key)]));
  if (!isScalar(yaml) || yaml.type !== "PLAIN") return [];
  const kept = yaml.source ?? "";
  const lost = matchAt(/[ \t]*#[^\s#].*/y, text, yaml.range?.[1] ?? 0).trim();
  // What follows a number, `true` or `null` is a comment.
  return lost && (typeof yaml.value === "string" || kept === "") ? [{ path, kept, lost }] : [];
}

function dataOf(document: YamlDocument, path: string): unknown {
  try {
    return document.toJS();
  } catch (error) {
    if (error instanceof RangeError) throw tooDeep(path);
    // Such as a merge key whose value is no map.
    throw new ParseError(shown((error as Error).message), 0);
  }
}

function parseWhole(source: Source): Document {
  const text = source.parsable;
  checkFitsInMemory(text, source.path, /[\n,{[]|[-?:] /g, 1500);
  const options = { prettyErrors: false, uniqueKeys: false, merge: true, logLevel: "error" } as const;
  const document = parseDocument(text, options);
  if (document.errors.some(({ code }) => code === "RESOURCE_EXHAUSTION")) throw tooDeep(source.path);
  const [error] = document.errors;
  if (error) throw new ParseError(shown(error.message.split(";")[0] ?? "", 120), error.pos[0], FIXES[error.code]);
  rejectRepeatedKeys(document);
  const cutValues = /[ \t]#\S/.test(text) ? findCutValues(document.contents, text, []) : [];
  if (text.includes("*")) inlineAliases(document.contents, text.length);
  const value = dataOf(document, source.path);
  checkDepth(value, source.path);
  const tree = once(() => treeOf(document.contents));
  return { source, syntax: "yaml", value, cutValues, nodeAt: (path) => descend(tree(), path) };
}

/** Cuts at each dash of a list that is the whole file, or stands under the key. */
function split(text: string, listKey: string | undefined): Split | undefined {
  const key = listKey && new RegExp(String.raw`^${listKey}:[ ]*(?: #.*)?\r?\n`, "m").exec(text);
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
  return isPlain ? { cuts, standIn: `${indent}- {}\n`, pieceList: [] } : undefined;
}

export const YAML: Splitting = { syntax: "yaml", split, parseWhole, isCached: true };
