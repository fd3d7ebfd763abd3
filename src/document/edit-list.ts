import type { DataPath, Document, Node, Span } from "./document.js";
import { type Edit, inline, lineBreakOf, lineStart } from "./edit.js";

const isBlank = (char: string | undefined) => char === " " || char === "\t";

function skipBlanks(text: string, from: number, step: 1 | -1 = 1): number {
  let at = from;
  while (isBlank(text[step > 0 ? at : at - 1])) at += step;
  return at;
}

/** The comma that follows an item, past any comments. */
function commaAfter(text: string, item: Span): number | undefined {
  let at = item.end;
  while (text[at] === "#" || /\s/.test(text[at] ?? "")) {
    at = text[at] === "#" ? text.indexOf("\n", at) + 1 || text.length : at + 1;
  }
  return text[at] === "," ? at : undefined;
}

/** Deletes a span, and its line if nothing else stands there. */
function deletion(text: string, start: number, end: number): Edit {
  const [left, right] = [skipBlanks(text, start, -1), skipBlanks(text, end)];
  const lineEnd = text.startsWith("\r\n", right) ? 2 : text[right] === "\n" ? 1 : 0;
  // In YAML a comment needs the space before it.
  if (text[right] === "#" && text[left - 1] !== "\n") return { start: left, end, text: "" };
  if (lineEnd === 0 && right < text.length) return { start, end: right, text: "" };
  return { start: left, end: text[left - 1] === "\n" ? right + lineEnd : right, text: "" };
}

function removeFromBlock(text: string, list: Node, removed: Node[]): Edit[] {
  const edits = removed.map((item) => deletion(text, text.lastIndexOf("-", item.start - 1), item.end));
  if (removed.length < list.children.length || !list.key) return edits;
  const opening = /^[ \t]*:(?:[ \t]+[&!]\S*)*/.exec(text.slice(list.key.end, list.start));
  const at = list.key.end + (opening?.[0].length ?? 0);
  return opening ? [...edits, { start: at, end: at, text: " []" }] : edits;
}

function removeFromBrackets(text: string, list: Node, removed: Node[]): Edit[] {
  const gone = new Set(removed);
  const lastKept = list.children.findLast((item) => !gone.has(item));
  const last = list.children.at(-1) as Node;
  const hasComment = list.children.some((item, index, items) =>
    text.slice(items[index - 1]?.end ?? list.start, item.start).includes("#"),
  );
  if (!lastKept && !hasComment && !text.slice(last.end, list.end).includes("#")) {
    return [{ start: list.start + 1, end: list.end - 1, text: "" }];
  }

  // Items at the end go with the separator before them, so that what closes the list stays as it is.
  const tail = lastKept && lastKept !== last && !hasComment ? lastKept.end : last.end;
  const edits: Edit[] = tail < last.end ? [{ start: tail, end: last.end, text: "" }] : [];
  const dropComma = (at: number | undefined) => at !== undefined && edits.push({ start: at, end: at + 1, text: "" });
  for (const item of removed.filter(({ start }) => start < tail)) {
    const comma = commaAfter(text, item);
    const adjoins = comma === skipBlanks(text, item.end);
    edits.push(deletion(text, item.start, adjoins ? comma + 1 : item.end));
    if (!adjoins) dropComma(comma);
  }
  if (hasComment && lastKept && gone.has(last) && commaAfter(text, last) === undefined) {
    dropComma(commaAfter(text, lastKept));
  }
  return edits;
}

/** Removes items, with their separators, from a list in brackets or a YAML list of scalars. Comments stay. */
export function removeItems(document: Document, path: DataPath, goes: (index: number) => boolean): Edit[] {
  const list = document.nodeAt(path);
  const removed = list?.kind === "list" ? list.children.filter((_, index) => goes(index)) : [];
  if (!list || removed.length === 0) return [];
  return (list.block ? removeFromBlock : removeFromBrackets)(document.source.text, list, removed);
}

/** Adds scalars to a list of scalars, before the item at `index` or else at the end, laid out like their neighbour. */
export function insertScalars(document: Document, path: DataPath, values: readonly unknown[], index = -1): Edit[] {
  const list = document.nodeAt(path);
  if (list?.kind !== "list" || values.length === 0) return [];
  const { text } = document.source;
  const next = list.children[index];
  const neighbour = next ?? list.children.at(-1);
  const insertion = (at: number, inserted: string[]) => [{ start: at, end: at, text: inserted.join("") }];
  if (!neighbour) return insertion(list.start + 1, [values.map(inline).join(", ")]);
  const lead = text.slice(lineStart(text, neighbour.start), neighbour.start);
  const onOwnLine = lineBreakOf(text) + lead;
  const separator = list.block ? onOwnLine : lead.trim() === "" ? `,${onOwnLine}` : ", ";
  if (next)
    return insertion(
      next.start,
      values.map((value) => inline(value) + separator),
    );
  const end = neighbour.end + (list.block ? text.slice(neighbour.end).search(/\r?\n|$/) : 0);
  return insertion(
    end,
    values.map((value) => separator + inline(value)),
  );
}
