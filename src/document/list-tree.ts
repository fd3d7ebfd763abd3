import { isRecord, memoized } from "../base/values.js";
import { type DataPath, type Document, descend, type Node } from "./document.js";
import { jsonTree } from "./json-tree.js";

/** A list that is the whole file, or a member of the map that is. */
export interface ListFile {
  document: Document;
  listPath: DataPath;
  items: readonly unknown[];
}

/** Moves spans to where they are with `length` characters put back at `cut`. */
function reopen(node: Node, cut: number, length: number): void {
  for (const span of node.key ? [node, node.key] : [node]) {
    if (span.start >= cut) span.start += length;
    if (span.end > cut) span.end += length;
  }
  for (const child of node.children) reopen(child, cut, length);
}

/** The spans of all of a JSON file cost ten times its parse, so those inside an item wait until they are asked for. */
function shallowJsonTree({ document, listPath, items }: ListFile): Node | undefined {
  const { parsable } = document.source;
  const bounds = document.itemSpans?.() ?? [];
  const [start, end] = [bounds[0], bounds.at(-1)];
  if (start === undefined || end === undefined || bounds.length !== items.length * 2) return undefined;
  const root = jsonTree(parsable.slice(0, start) + parsable.slice(end)) as Node;
  reopen(root, start, end - start);
  (descend(root, listPath) as Node).children = items.map((_, index) => ({
    kind: "map",
    start: bounds[index * 2] as number,
    end: bounds[index * 2 + 1] as number,
    get children() {
      return document.nodeAt([...listPath, index])?.children ?? [];
    },
  }));
  return root;
}

export const rootOf = memoized((list: ListFile): Node => {
  const isPlainJson = list.document.syntax === "json" && list.items.every(isRecord);
  return ((isPlainJson && shallowJsonTree(list)) || list.document.nodeAt([])) as Node;
});

export const listOf = (list: ListFile) => descend(rootOf(list), list.listPath) as Node;
