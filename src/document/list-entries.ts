import { memoized } from "../base/values.js";
import type { Node, Span } from "./document.js";
import { lineBreakOf } from "./edit.js";
import { type Entry, joinEntries, type Parts, splitEntries } from "./entries.js";
import { endOf, endOfLine, indentAt } from "./extent.js";
import { type ListFile, listOf, rootOf } from "./list-tree.js";

export const entriesOf = memoized((list: ListFile): readonly Entry[] =>
  list.items.length === 0 ? [] : splitEntries(list.document, listOf(list)).entries,
);

/** An empty list takes the layout of its first entries. */
function filled(list: ListFile, within: Span, entries: readonly Entry[]): string {
  const { document } = list;
  const { text } = document.source;
  const node = listOf(list);
  const { home } = entries[0] as Entry;
  const lineBreak = lineBreakOf(text);
  const [before, end] = [text.slice(within.start, node.start), endOf(text, node)];
  const comments = node.kind === "list" ? text.slice(node.start + 1, node.end - 1).trimEnd() : "";
  const join = (frame: Pick<Parts, "head" | "tail" | "firstSpace">) =>
    joinEntries({ ...home, document, entries: [], endsInComma: false, ...frame }, entries);

  if (home.hasCommas) {
    const closing = home.firstSpace.includes("\n") ? lineBreak + indentAt(text, node.start) : "";
    const head = `${before}${before.endsWith(":") && document.syntax === "yaml" ? " " : ""}[${comments}`;
    return join({ head, firstSpace: home.firstSpace, tail: `${closing}]${text.slice(end, within.end)}` });
  }
  const lineEnd = Math.min(within.end, endOfLine(text, end));
  const [remarks, tail] = [comments + text.slice(end, lineEnd), text.slice(lineEnd, within.end)];
  if (document.syntax === "yaml" && node.key)
    return join({ head: before.trimEnd() + remarks, firstSpace: `\n${home.indent}`, tail });
  const above = text.slice(within.start, node.key?.start ?? node.start);
  return join({ head: above + (remarks.trim() && remarks.trim() + lineBreak), firstSpace: home.indent, tail });
}

/** Without brackets, a list that has lost its last entry would be no list. */
function emptied({ document, head, firstSpace, hasCommas, tail }: Parts, { key }: Node, within: Span): string {
  if (hasCommas) return head + (tail.trimStart().startsWith("]") && !head.includes("#") ? tail.trimStart() : tail);
  if (!key) return `${head}${firstSpace}[]${tail}`;
  if (document.syntax === "toml") return `${head}${firstSpace}${key.name} = []${tail}`;
  const afterColon = head.indexOf(":", key.end - within.start) + 1;
  return `${head.slice(0, afterColon)} []${head.slice(afterColon)}${tail}`;
}

function rewritten(list: ListFile, within: Span, entries: readonly Entry[]): string {
  if (list.items.length === 0)
    return entries.length > 0
      ? filled(list, within, entries)
      : list.document.source.text.slice(within.start, within.end);
  const parts = splitEntries(list.document, listOf(list), within);
  if (entries.length === 0) return emptied(parts, listOf(list), within);
  const own = (entry: Entry) => (entry.home.document === list.document ? { ...entry, home: parts } : entry);
  return joinEntries(parts, entries.map(own));
}

/** The member of the file's map that holds the list, with these entries in it. */
export function memberWithEntries(list: ListFile, member: Entry, entries: readonly Entry[]): Entry {
  const text = rewritten(list, member.from as Span, entries);
  const isTable = entries[0]?.isTable ?? false;
  // A key that turns into tables, or back, moves, and so needs other space around it.
  return { ...member, text, isTable, from: isTable === (member.isTable ?? false) ? member.from : undefined };
}

/** The file's text with these entries in its list. */
export function withEntries(list: ListFile, entries: readonly Entry[]): string {
  const { document, listPath } = list;
  if (listPath.length === 0) return rewritten(list, { start: 0, end: document.source.text.length }, entries);
  const root = splitEntries(document, rootOf(list));
  const change = (member: Entry) =>
    member.from?.node.key?.name === listPath[0] ? memberWithEntries(list, member, entries) : member;
  return joinEntries(root, root.entries.map(change));
}

/** The file cut at the list's last entries: JSON finds those without a second parse of the whole. */
export function endOfList(list: ListFile): Parts | undefined {
  const { document, listPath, items } = list;
  if (items.length === 0) return undefined;
  if (document.syntax !== "json") return splitEntries(document, listOf(list));
  const children = [items.length - 2, items.length - 1].flatMap((index) =>
    index < 0 ? [] : (document.nodeAt([...listPath, index]) ?? []),
  );
  return splitEntries(document, { kind: "list", start: 0, end: 0, children });
}

export function withEntriesAdded(list: ListFile, entries: readonly Entry[]): string {
  const parts = endOfList(list);
  return parts ? joinEntries(parts, [...parts.entries, ...entries]) : withEntries(list, entries);
}
