import type { Source } from "../base/source.js";
import { isRecord, once } from "../base/values.js";
import type { ParseOptions } from "./document.js";
import { type DataPath, type Document, descend, type Node } from "./document.js";
import { JsonPart } from "./json-part.js";
import { countKeys, outline } from "./json-scan.js";
import { findJsonError, jsonTree } from "./json-tree.js";

const [COMMA, OPEN_BRACE] = [0x2c, 0x7b];
const FIRST_WINDOW = 2048;

/** Knows the bytes of each item, so that the next version, or one item's positions, cost no full parse. */
class JsonDocument implements Document {
  readonly syntax = "json";
  readonly source: Source;
  readonly value: unknown;
  readonly listKey: string;
  readonly items: unknown[];
  /** Start, end, start, end… of `items` in bytes; empty unless every item is an object. */
  readonly bounds: number[];
  readonly #whole = once(() => new JsonPart(this.source.parsable, 0, this.value));
  readonly itemSpans = once(() => textOffsets(this.source, this.bounds));
  #lastItem: { index: number; node: Node | undefined } | undefined;

  constructor(source: Source, value: unknown, bounds: number[], listKey = "") {
    const list = isRecord(value) ? value[listKey] : value;
    this.listKey = listKey;
    this.source = source;
    this.value = value;
    this.items = Array.isArray(list) ? list : [];
    this.bounds = bounds.length === this.items.length * 2 ? bounds : [];
  }

  nodeAt(path: DataPath): Node | undefined {
    const listDepth = Array.isArray(this.value) ? 0 : 1;
    const index = listDepth === 0 || path[0] === this.listKey ? path[listDepth] : undefined;
    if (typeof index !== "number" || index * 2 >= this.bounds.length) return this.#whole().nodeAt(path);
    if (this.#lastItem?.index !== index) {
      const [start, end] = this.itemSpans().slice(index * 2, index * 2 + 2);
      this.#lastItem = { index, node: jsonTree(this.source.text.slice(start, end), start) };
    }
    return descend(this.#lastItem.node, path.slice(listDepth + 1));
  }
}

function textOffsets({ bytes, text }: Source, byteOffsets: number[]): number[] {
  if (bytes.length === text.length) return byteOffsets;
  let offset = 0;
  return byteOffsets.map((end, index) => {
    offset += bytes.toString("utf8", byteOffsets[index - 1] ?? 0, end).length;
    return offset;
  });
}

/** Undefined, which JSON cannot hold, for a syntax error or a repeated key. */
function parseStrictly(text: string, keys: number): unknown {
  try {
    const value: unknown = JSON.parse(text);
    return countKeys(value) === keys ? value : undefined;
  } catch {
    return undefined;
  }
}

function parseItemAt({ bytes, path }: Source, start: number): { item: unknown; end: number } | undefined {
  if (bytes[start] !== OPEN_BRACE) return undefined;
  for (let window = FIRST_WINDOW; ; window *= 4) {
    const { keys, end } = outline(bytes.toString("latin1", start, start + window), path, 2);
    if (end < 0 && start + window < bytes.length) continue;
    const item = parseStrictly(bytes.toString("utf8", start, start + end), keys);
    return item === undefined ? undefined : { item, end: start + end };
  }
}

function skipSpace(bytes: Buffer, from: number): number {
  let at = from;
  while (bytes[at] === 0x20 || bytes[at] === 0x0a || bytes[at] === 0x0d || bytes[at] === 0x09) at++;
  return at;
}

const idOf = (item: unknown) => (isRecord(item) ? item.id : undefined);

/** Parses only the items that differ from `previous`. Gives up when anything around the main list differs. */
function parseChanges(source: Source, previous: JsonDocument): JsonDocument | undefined {
  const { bytes } = source;
  const old = previous.source.bytes;
  const repeats = (at: number, from: number, to: number) =>
    at + to - from <= bytes.length && bytes.compare(old, from, to, at, at + to - from) === 0;

  const indexById = once(() => new Map(previous.items.map((item, index) => [idOf(item), index])));

  let start = previous.bounds[0];
  if (start === undefined || !repeats(0, 0, start)) return undefined;
  const items: unknown[] = [];
  const bounds: number[] = [];
  // Items are compared in runs, which double while they repeat and shrink to one at a change.
  for (let [index, run] = [0, 1]; ; ) {
    const count = Math.min(run, previous.items.length - index);
    const from = previous.bounds[index * 2] ?? 0;
    if (count > 0 && repeats(start, from, previous.bounds[(index + count) * 2 - 1] ?? 0)) {
      for (let at = index; at < index + count; at++) {
        items.push(previous.items[at]);
        bounds.push((previous.bounds[at * 2] ?? 0) + start - from, (previous.bounds[at * 2 + 1] ?? 0) + start - from);
      }
      index += count;
      run *= 2;
    } else if (count > 1) {
      run = count >> 2 || 1;
      continue;
    } else {
      const read = parseItemAt(source, start);
      if (!read) return undefined;
      items.push(read.item);
      bounds.push(start, read.end);
      // Items may have been added or removed, so the id tells where the earlier version goes on.
      const id = idOf(read.item);
      index = id === idOf(previous.items[index]) ? index + 1 : Math.max(index, (indexById().get(id) ?? -1) + 1);
    }
    const after = skipSpace(bytes, bounds.at(-1) ?? 0);
    if (bytes[after] !== COMMA) break;
    start = skipSpace(bytes, after + 1);
  }
  if (!bytes.subarray(bounds.at(-1)).equals(old.subarray(previous.bounds.at(-1)))) return undefined;
  const { value, listKey } = previous;
  return new JsonDocument(source, isRecord(value) ? { ...value, [listKey]: items } : items, bounds, listKey);
}

export function parseJson(source: Source, { listKey, previous }: ParseOptions): Document {
  const reused = previous instanceof JsonDocument ? parseChanges(source, previous) : undefined;
  if (reused) return reused;
  const { keys, bounds } = outline(source.bytes.toString("latin1"), source.path, 0, { listKey });
  const value = parseStrictly(source.parsable, keys);
  if (value === undefined) throw findJsonError(source.parsable);
  return new JsonDocument(source, value, bounds, listKey);
}
