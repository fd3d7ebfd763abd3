import type { Place, Source } from "../base/source.js";

export type Syntax = "json" | "yaml" | "toml";
export type DataPath = readonly (string | number)[];

export interface Span {
  start: number;
  end: number;
}

/** Where a value stands in the text. */
export interface Node extends Span {
  kind: "map" | "list" | "scalar";
  /** Written without brackets: YAML's indented form, or TOML's `[table]` and `[[table]]`. */
  block?: boolean;
  /** The key of a map's member. */
  key?: Span & { name: string };
  children: Node[];
}

/** Unquoted YAML text that ends where its writer may not have meant it to: at a "#" with no space after it. */
export interface CutValue {
  path: DataPath;
  kept: string;
  lost: string;
}

/** A parsed JSON, YAML or TOML file. */
export interface Document {
  source: Source;
  syntax: Syntax;
  value: unknown;
  cutValues?: readonly CutValue[];
  nodeAt(path: DataPath): Node | undefined;
  /** Start, end, start, end… of the main list's items, where they are known without a second parse. */
  itemSpans?(): readonly number[];
}

export interface ParseOptions {
  /** A plain word. The file's main list stands under this key, or is the whole file, and is parsed item by item. */
  listKey?: string;
  /** Items whose text is the same in this version are not parsed again, and keep their identity. */
  previous?: Document;
}

export class ParseError extends Error {
  readonly offset: number;
  readonly fix: string;

  constructor(message: string, offset: number, fix = "Mend the text at this place.") {
    super(message);
    this.offset = offset;
    this.fix = fix;
  }
}

export function duplicateKey(name: string, offset: number): ParseError {
  return new ParseError(`the key ${name} stands twice in one object`, offset, "Keep one of the two.");
}

export function descend(root: Node | undefined, path: DataPath): Node | undefined {
  let node = root;
  for (const step of path) {
    node = typeof step === "number" ? node?.children[step] : node?.children.find((child) => child.key?.name === step);
  }
  return node;
}

/** The place of a value, or of the nearest thing around it that exists. */
export function placeOf(document: Document, path: DataPath, part: "value" | "key" = "value"): Place {
  for (let depth = path.length; depth > 0; depth--) {
    const node = document.nodeAt(path.slice(0, depth));
    if (node) return document.source.placeAt(((part === "key" || node.block) && node.key ? node.key : node).start);
  }
  return document.source.placeAt(0);
}
