import { unicodeEscape } from "../base/text.js";
import { memoized } from "../base/values.js";
import { widthOf } from "../base/width.js";
import { type Document, descend, type Node } from "./document.js";
import { lineBreakOf, lineStart } from "./edit.js";
import { columnAt, startOf } from "./extent.js";

type Scalar = string | number;
export type Flat = Record<string, Scalar | readonly Scalar[]>;

/** How a map is written, read off one that the file has. */
export interface Style {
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

export function styleOf(document: Document, model: Node): Style {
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

/** Narrower than YAML allows, so that parsers of either version read it as text. */
function isPlainYaml(text: string): boolean {
  return /^(?!(?:true|false|null|yes|no|on|off|y|n)$)\p{L}[^:#\p{C}\u2028\u2029]*(?<!\s)$/iu.test(text);
}

/** As Python writes JSON: all that is not ASCII as `\u` escapes. */
const escapesAll = memoized(
  ({ syntax, source }: Document) =>
    syntax === "json" && source.bytes.length === source.text.length && /\\u(?!00[01])/.test(source.text),
);

function scalarText({ document, isBlock }: Style, value: Scalar, like?: Node, inBrackets = !isBlock): string {
  const { text } = document.source;
  const mayBePlain = document.syntax === "yaml" && !inBrackets && !/["']/.test(text[like?.start ?? -1] ?? "");
  if (mayBePlain && isPlainYaml(String(value))) return String(value);
  // Prettier prefers single quotes to escaped double ones.
  if (document.syntax === "yaml" && /^[^\\\p{C}\u2028\u2029"]*"[^\\\p{C}\u2028\u2029]*$/u.test(String(value)))
    return `'${String(value).replaceAll("'", "''")}'`;
  return JSON.stringify(value).replace(escapesAll(document) ? /[\x7f-\uffff]/g : /[\x7f-\x9f]/g, unicodeEscape);
}

const PRETTIER_WIDTH = 80;

const isFilledList = (node: Node | undefined) => node?.kind === "list" && node.children[0]?.kind === "scalar";

/** What stands before the first item of a list that has a line for each. */
function leadIn(text: string, list: Node): string | undefined {
  const start = list.children[0]?.start ?? list.start;
  return list.block || text.slice(list.start, start).includes("\n")
    ? text.slice(lineStart(text, start), start)
    : undefined;
}

/** How wide a line with a list may be: as Prettier has it, unless the model spreads short lists or has wider ones. */
function widthLimit({ document, model, indent = "" }: Style): number {
  const { text } = document.source;
  let limit = PRETTIER_WIDTH;
  for (const list of model?.children.filter(isFilledList) ?? []) {
    const items = list.children.map(({ start, end }) => text.slice(start, end));
    const width = widthOf(`${indent}${text.slice(startOf(list), list.start)}[${items.join(", ")}],`);
    if (leadIn(text, list) === undefined) limit = Math.max(limit, width);
    else if (width <= PRETTIER_WIDTH) return 0;
  }
  return limit;
}

/** What stands before each item, for a list that is to have a line for each. `line` is the list on one line. */
function leadOf(style: Style, like: Node | undefined, line: string, isIds: boolean): string | undefined {
  const { document, model, indent, isBlock } = style;
  const { text } = document.source;
  const lead = like && leadIn(text, like);
  if (indent === undefined || isIds || (model && document.syntax === "toml")) return lead;
  const fits = widthOf(indent + line + (isBlock ? "" : ",")) <= widthLimit(style);
  if (fits && (document.syntax === "json" || (like && lead === undefined))) return undefined;
  return lead ?? (document.syntax === "yaml" && isBlock ? `${indent}  - ` : indent + indentUnitOf(text));
}

export function memberText(style: Style, key: string, value: Flat[string]): string {
  const { document, model, colon } = style;
  const opening = (style.quotesKeys ? JSON.stringify(key) : key) + colon;
  const own = descend(model, [key]);
  // A value that is put back may be of any type.
  if (typeof value !== "object" || !Array.isArray(value)) return opening + scalarText(style, value as Scalar, own);
  const isIds = typeof value[0] !== "string";
  const like = isFilledList(own) ? own : isIds ? undefined : model?.children.find(isFilledList);
  const items = (inBrackets: boolean) => value.map((item) => scalarText(style, item, like?.children[0], inBrackets));
  const line = `${opening}[${items(true).join(style.comma)}]`;
  const lead = value.length > 0 ? leadOf(style, like, line, isIds) : undefined;
  if (lead === undefined) return line;
  const hasDashes = lead.includes("-");
  const lineBreak = lineBreakOf(document.source.text);
  const lines = items(!hasDashes).map((item) => lineBreak + lead + item);
  return hasDashes
    ? opening.trimEnd() + lines.join("")
    : `${opening}[${lines.join(",")}${lineBreak}${style.indent ?? ""}]`;
}

export function separatorOf({ document, indent, isBlock, comma }: Style): string {
  return indent === undefined ? comma : `${isBlock ? "" : ","}${lineBreakOf(document.source.text)}${indent}`;
}
