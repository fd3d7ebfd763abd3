import { isDeepStrictEqual } from "node:util";
import { recall, remember } from "../base/cache.js";
import { checkDepth } from "../base/limits.js";
import { Source } from "../base/source.js";
import { isRecord, once } from "../base/values.js";
import type { ParseOptions } from "./document.js";
import {
  type CutValue,
  type DataPath,
  type Document,
  descend,
  type Node,
  ParseError,
  type Syntax,
} from "./document.js";

export interface Split {
  /** Where each item's text starts, and where the last one ends. */
  cuts: number[];
  /** An empty item, to stand for them all. */
  standIn: string;
  /** The path of the list in a piece. */
  pieceList: DataPath;
}

/** How a syntax writes a list whose items can be parsed one by one. */
export interface Splitting {
  syntax: Syntax;
  /** Undefined for a file of another form. */
  split(text: string, listKey: string | undefined): Split | undefined;
  parseWhole(source: Source): Document;
  /** Its parser is slow enough to keep the results between runs. */
  isCached?: boolean;
}

const FEWEST_TO_CACHE = 16;
const MOST_BYTES_TO_CACHE = 16 * 1024 * 1024;

/** By an item's data, with paths that start at the item. */
const cutValuesByItem = new WeakMap<object, CutValue[]>();

const valueAt = (value: unknown, [key]: DataPath) =>
  key === undefined ? value : isRecord(value) ? value[key] : undefined;

function shifted(node: Node, by: number): Node {
  const key = node.key && { key: { ...node.key, start: node.key.start + by, end: node.key.end + by } };
  return {
    ...node,
    ...key,
    start: node.start + by,
    end: node.end + by,
    children: node.children.map((child) => shifted(child, by)),
  };
}

/** An item's node, which is parsed when it is first looked at. What is inside it is kept only if that is asked for. */
class LazyNode implements Node {
  readonly kind = "map";
  readonly #parse: (index: number) => Node;
  readonly #index: number;
  #outline: Omit<Node, "kind" | "children"> | undefined;
  #children: Node[] | undefined;

  constructor(parse: (index: number) => Node, index: number) {
    this.#parse = parse;
    this.#index = index;
  }

  #read() {
    const { start, end, block, children } = this.#parse(this.#index);
    this.#outline = { start, end, block };
    return { start, end, block, children };
  }

  get start() {
    return (this.#outline ?? this.#read()).start;
  }

  get end() {
    return (this.#outline ?? this.#read()).end;
  }

  get block() {
    return (this.#outline ?? this.#read()).block;
  }

  get children() {
    this.#children ??= this.#read().children;
    return this.#children;
  }
}

/** Each item is parsed by itself: one that has not changed is not parsed again, and memory does not follow the file's size. */
class PiecedDocument implements Document {
  readonly source: Source;
  readonly syntax: Syntax;
  readonly value: unknown;
  /** Each item's data by its text. */
  readonly known: Map<string, unknown>;
  readonly cutValues: readonly CutValue[];
  readonly nodeAt: Document["nodeAt"];

  constructor(
    source: Source,
    splitting: Splitting,
    frame: Document,
    { cuts, pieceList, listKey }: Split & { listKey: string },
    items: unknown[],
    known: Map<string, unknown>,
  ) {
    const listPath = Array.isArray(frame.value) ? [] : [listKey];
    const itemAt = (index: number) => {
      const [start = 0, end] = cuts.slice(index, index + 2);
      const piece = splitting.parseWhole(new Source(source.path, source.parsable.slice(start, end)));
      return shifted(piece.nodeAt([...pieceList, 0]) as Node, start);
    };
    const children = once(() => items.map((_, index) => new LazyNode(itemAt, index)));
    const root = once((): Node => {
      const list = { ...(frame.nodeAt(listPath) as Node), end: children().at(-1)?.end ?? 0, children: children() };
      if (listPath.length === 0) return list;
      // The frame is the file with one empty item in place of all, so what follows that has moved.
      const top = frame.nodeAt([]) as Node;
      const growth = source.parsable.length - frame.source.text.length;
      const inFile = (member: Node) =>
        member.key?.name === listKey ? list : member.start > list.start ? shifted(member, growth) : member;
      return { ...top, end: top.end + growth, children: top.children.map(inFile) };
    });
    this.source = source;
    this.syntax = splitting.syntax;
    this.value = isRecord(frame.value) ? { ...frame.value, [listKey]: items } : items;
    this.known = known;
    this.cutValues = (frame.cutValues ?? []).concat(
      items.flatMap((item, index) =>
        (cutValuesByItem.get(item as object) ?? []).map((cut) => ({ ...cut, path: [...listPath, index, ...cut.path] })),
      ),
    );
    this.nodeAt = (path) => {
      const index = path[listPath.length];
      const isInItem = typeof index === "number" && (listPath.length === 0 || path[0] === listKey);
      return isInItem ? descend(children()[index], path.slice(listPath.length + 1)) : descend(root(), path);
    };
  }
}

/** The one item in a piece, if it is plainly that. */
function itemIn({ source, value, cutValues = [] }: Document, pieceList: DataPath, depth: number): unknown {
  const list = valueAt(value, pieceList);
  const isOneItem =
    Array.isArray(list) &&
    list.length === 1 &&
    isRecord(list[0]) &&
    (value === list || Object.keys(value as object).length === 1);
  if (!isOneItem) return undefined;
  checkDepth(list[0], source.path, depth);
  const fromItem = (cut: CutValue) => ({ ...cut, path: cut.path.slice(pieceList.length + 1) });
  if (cutValues.length > 0) cutValuesByItem.set(list[0], cutValues.map(fromItem));
  return list[0];
}

function parsePieces(source: Source, splitting: Splitting, options: ParseOptions): Document | undefined {
  const { listKey = "", previous } = options;
  const text = source.parsable;
  const split = splitting.split(text, options.listKey);
  if (!split) return undefined;
  const { cuts, standIn, pieceList } = split;
  const parse = (part: string) => splitting.parseWhole(new Source(source.path, part));
  const frame = parse(text.slice(0, cuts[0]) + standIn + text.slice(cuts.at(-1)));
  const framed = Array.isArray(frame.value) ? frame.value : valueAt(frame.value, [listKey]);
  if (!Array.isArray(framed) || framed.length !== 1) return undefined;

  const cacheName = `items-${Buffer.from(source.path).toString("hex").slice(-200)}`;
  const usesCache =
    splitting.isCached && !previous && cuts.length > FEWEST_TO_CACHE && text.length < MOST_BYTES_TO_CACHE;
  const cached = usesCache ? recall<[string, unknown][]>(cacheName, "") : undefined;
  const earlier = previous instanceof PiecedDocument ? previous.known : new Map(cached);
  const known = new Map<string, unknown>();
  const items: unknown[] = [];
  let parsed = 0;
  for (let index = 1; index < cuts.length; index++) {
    const piece = text.slice(cuts[index - 1], cuts[index]);
    // Two items with one text must stay two objects.
    const reused = known.has(piece) ? undefined : earlier.get(piece);
    const item = reused ?? itemIn(parse(piece), pieceList, framed === frame.value ? 2 : 3);
    if (item === undefined) return undefined;
    if (!reused) parsed++;
    known.set(piece, item);
    items.push(item);
  }
  if (usesCache && parsed >= FEWEST_TO_CACHE) {
    const survivesCache = (item: unknown) =>
      !cutValuesByItem.has(item as object) && isDeepStrictEqual(JSON.parse(JSON.stringify(item)), item);
    remember(cacheName, "", () => [...known].filter(([, item]) => survivesCache(item)));
  }
  return new PiecedDocument(source, splitting, frame, { ...split, listKey }, items, known);
}

/** Where any piece is not plainly one item, the whole file is parsed, and that has the last word. */
export function parseInPieces(source: Source, splitting: Splitting, options: ParseOptions): Document {
  try {
    return parsePieces(source, splitting, options) ?? splitting.parseWhole(source);
  } catch (error) {
    if (error instanceof ParseError) return splitting.parseWhole(source);
    throw error;
  }
}
