import { memoized } from "../base/values.js";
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

export function memberText(style: Style, key: string, value: Flat[string]): string {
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

export function separatorOf({ document, indent, isBlock, comma }: Style): string {
  return indent === undefined ? comma : `${isBlock ? "" : ","}${lineBreakOf(document.source.text)}${indent}`;
}
