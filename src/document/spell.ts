import { memoized } from "../base/values.js";
import { type DataPath, type Document, descend, type Node } from "./document.js";
import { type Edit, lineBreakOf, lineStart, replaceScalar } from "./edit.js";
import { columnAt, type Entry, endOf, endOfLine, indentAt, type Layout, startOf } from "./entries.js";
import { endOfList } from "./list-entries.js";
import type { ListFile } from "./list-tree.js";

type Scalar = string | number;
export type Flat = Record<string, Scalar | readonly Scalar[]>;

/** How a map is written, read off one that the file has. */
interface Style {
  document: Document;
  model: Node | undefined;
  isBlock: boolean;
  /** The indentation of members; undefined when they share a line. */
  indent: string | undefined;
  colon: string;
  comma: string;
  quotesKeys: boolean;
}

export const indentUnitOf = (text: string) => /\n([ \t]+)\S/.exec(text)?.[1] ?? "  ";

function styleOf(document: Document, model: Node): Style {
  const { text } = document.source;
  const [first, second] = model.children;
  const start = first ? startOf(first) : model.start;
  const isSpread = model.block || text.slice(model.start, start).includes("\n");
  const colon = /^ ?[:=] ?/.exec(text.slice(first?.key?.end, first?.start).replace(/\s+/g, " "))?.[0];
  return {
    document,
    model,
    isBlock: model.block ?? false,
    indent: isSpread ? columnAt(text, start) : undefined,
    colon: colon ?? (document.syntax === "toml" ? " = " : ": "),
    comma: first && second && text.slice(first.end, startOf(second)) === "," ? "," : ", ",
    quotesKeys: document.syntax === "json" || text[start] === '"',
  };
}

// Narrower than YAML allows, so that parsers of either version read it as text.
const PLAIN_YAML = /^(?!(?:true|false|null|yes|no|on|off|y|n)$)\p{L}[^:#\p{C}\u2028\u2029]*(?<!\s)$/iu;

/** As Python writes JSON: all that is not ASCII as `\u` escapes. */
const escapesAll = memoized(
  ({ syntax, source }: Document) =>
    syntax === "json" && source.bytes.length === source.text.length && /\\u(?!00[01])/.test(source.text),
);

function scalarText({ document, isBlock }: Style, value: Scalar, like?: Node, inBrackets = !isBlock): string {
  const { text } = document.source;
  const mayBePlain = document.syntax === "yaml" && !inBrackets && !/["']/.test(text[like?.start ?? -1] ?? "");
  if (mayBePlain && PLAIN_YAML.test(String(value))) return String(value);
  return JSON.stringify(value).replace(
    escapesAll(document) ? /[\x7f-\uffff]/g : /[\x7f-\x9f]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** What stands before each item of a list that has a line for each, in the model or else by custom. */
function leadOf(
  { document, model, indent, isBlock }: Style,
  like: Node | undefined,
  isIds: boolean,
): string | undefined {
  const { text } = document.source;
  const item = like?.children[0];
  if (like && item)
    return like.block || text.slice(like.start, item.start).includes("\n")
      ? text.slice(lineStart(text, item.start), item.start)
      : undefined;
  if (indent === undefined || isIds || (model && document.syntax === "toml")) return undefined;
  return document.syntax === "yaml" && isBlock ? `${indent}  - ` : indent + indentUnitOf(text);
}

function memberText(style: Style, key: string, value: Flat[string]): string {
  const { document, model, colon } = style;
  const opening = (style.quotesKeys ? JSON.stringify(key) : key) + colon;
  const own = descend(model, [key]);
  if (typeof value !== "object") return opening + scalarText(style, value, own);
  const isIds = typeof value[0] !== "string";
  const isFilledList = (node: Node | undefined) => node?.kind === "list" && node.children[0]?.kind === "scalar";
  const like = isFilledList(own) ? own : isIds ? undefined : model?.children.find(isFilledList);
  const lead = value.length > 0 ? leadOf(style, like, isIds) : undefined;
  const hasDashes = lead?.includes("-") ?? false;
  const items = value.map((item) => scalarText(style, item, like?.children[0], !hasDashes));
  if (lead === undefined) return `${opening}[${items.join(style.comma)}]`;
  const lineBreak = lineBreakOf(document.source.text);
  const lines = items.map((item) => lineBreak + lead + item);
  return hasDashes
    ? opening.trimEnd() + lines.join("")
    : `${opening}[${lines.join(",")}${lineBreak}${style.indent ?? ""}]`;
}

function separatorOf({ document, indent, isBlock, comma }: Style): string {
  return indent === undefined ? comma : `${isBlock ? "" : ","}${lineBreakOf(document.source.text)}${indent}`;
}

/** Writes a member that `map` has anew. */
export function memberEdit(document: Document, map: Node, key: string, value: Flat[string]): Edit {
  const own = descend(map, [key]) as Node;
  const text = memberText(styleOf(document, map), key, value);
  return { start: startOf(own), end: endOf(document.source.text, own), text };
}

/** Sets a member of the map at `path`. A new one goes after the member `after`. */
export function setMember(document: Document, path: DataPath, key: string, value: Flat[string], after = key): Edit[] {
  const { text } = document.source;
  const map = document.nodeAt(path);
  const [own, neighbour] = [descend(map, [key]), descend(map, [after])];
  if (own?.kind === "scalar" && typeof value === "string" && /^\w+$/.test(value))
    return replaceScalar(document, [...path, key], value);
  if (!map || !neighbour) return [];
  if (own) return [memberEdit(document, map, key, value)];
  const style = styleOf(document, map);
  const at = map.block ? endOfLine(text, endOf(text, neighbour)) : neighbour.end;
  return [{ start: at, end: at, text: separatorOf(style) + memberText(style, key, value) }];
}

/** For a list with no map to learn from. */
function customary({ document, listPath }: ListFile, own: Layout | undefined): { home: Layout; style: Style } {
  const { syntax, source } = document;
  const isBlock = own ? !own.hasCommas : syntax !== "json" && (listPath.length === 0 || !!document.nodeAt([])?.block);
  const unit = isBlock ? (syntax === "yaml" ? "  " : "") : indentUnitOf(source.text);
  const outer = indentAt(source.text, document.nodeAt(listPath)?.start ?? 0);
  const indent = own?.indent ?? outer + (isBlock && listPath.length === 0 ? "" : unit);
  const space = `\n${indent}`;
  const colon = syntax === "toml" ? " = " : ": ";
  return {
    home: own ?? { document, hasCommas: !isBlock, indent, firstSpace: space, nextSpace: space },
    style: {
      document,
      model: undefined,
      isBlock,
      indent: indent + unit,
      colon,
      comma: ", ",
      quotesKeys: syntax === "json",
    },
  };
}

/** A map as a new entry of the list, written like the last one there. */
export function newEntry(list: ListFile, value: Flat): Entry {
  const { document, listPath } = list;
  const { text } = document.source;
  const parts = endOfList(list);
  const model = parts?.entries.findLast(({ from }) => from?.node.kind === "map" && from.node.children.length > 0)?.from;
  const { home, style } =
    parts && model ? { home: parts, style: styleOf(document, model.node) } : customary(list, parts);
  const members = Object.entries(value).map(([key, member]) => memberText(style, key, member));
  const body = members.join(separatorOf(style));
  const lineBreak = lineBreakOf(text);
  if (style.isBlock && document.syntax === "toml")
    return { home, text: `[[${listPath.join(".")}]]${lineBreak}${style.indent}${body}`, isTable: true };
  if (style.isBlock) return { home, text: "-".padEnd((style.indent ?? "").length - home.indent.length) + body };
  const pad = model && text[model.node.start + 1] === " " ? " " : "";
  const [open, close] = style.indent === undefined ? [pad, pad] : [lineBreak + style.indent, lineBreak + home.indent];
  return { home, text: `${home.hasCommas ? "" : "- "}{${open}${body}${close}}` };
}
