import { lineBreakOf } from "./edit.js";
import type { Entry, Layout } from "./entries.js";
import { indentAt } from "./extent.js";
import { endOfList } from "./list-entries.js";
import type { ListFile } from "./list-tree.js";
import { type Flat, indentUnitOf, memberText, type Style, separatorOf, styleOf } from "./style.js";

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
