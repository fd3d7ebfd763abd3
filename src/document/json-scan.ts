import { MAX_DEPTH, tooDeep } from "../base/limits.js";
import type { ParseOptions } from "./document.js";
import { matchAt } from "./extent.js";

export interface Outline {
  /** Keys in the text. `JSON.parse` drops a repeated one in silence, so a lower count in its result shows one. */
  keys: number;
  /** Just past the first object or list; -1 if the text ends before it does. */
  end: number;
  /** Start, end, start, end… of the objects and lists in the main list, or else directly in the outermost value. */
  bounds: number[];
}

// Up to the next bracket or colon, or to a string with an escape. The count bounds the regular expression's stack.
const STRUCTURE = /(?:"[^"\\]*"[^"{}[\]:]*){0,32}["{}[\]:]/g;

function endOfString(text: string, opening: number): number {
  for (let quote = text.indexOf('"', opening + 1); quote >= 0; quote = text.indexOf('"', quote + 1)) {
    let escapes = 0;
    while (text[quote - 1 - escapes] === "\\") escapes++;
    if (escapes % 2 === 0) return quote + 1;
  }
  return text.length;
}

/** One pass over the brackets of JSON. In text that is read as Latin-1, the offsets count bytes. */
export function outline(text: string, path: string, outerDepth = 0, of: ParseOptions | "children" = {}): Outline {
  const afterKey = of !== "children" && of.listKey && new RegExp(String.raw`(?<=[{,]\s*"${of.listKey}"\s*:\s*)\[`, "y");
  const bounds: number[] = [];
  let [keys, depth, listDepth] = [0, 0, of === "children" ? 1 : -1];
  STRUCTURE.lastIndex = 0;
  while (STRUCTURE.test(text)) {
    const at = STRUCTURE.lastIndex - 1;
    const char = text[at];
    if (char === '"') {
      STRUCTURE.lastIndex = endOfString(text, at);
    } else if (char === ":") {
      keys++;
    } else if (char === "{" || char === "[") {
      if (depth === listDepth) bounds.push(at);
      if (++depth + outerDepth > MAX_DEPTH) throw tooDeep(path);
      if (
        of !== "children" &&
        char === "[" &&
        (depth === 1 || (depth === 2 && afterKey && matchAt(afterKey, text, at)))
      )
        listDepth = depth;
    } else {
      if (depth-- === listDepth) listDepth = -1;
      else if (depth === listDepth) bounds.push(at + 1);
      if (depth <= 0) return { keys, end: at + 1, bounds };
    }
  }
  return { keys, end: -1, bounds };
}

export function countKeys(value: unknown): number {
  if (typeof value !== "object" || value === null) return 0;
  const members = Array.isArray(value) ? value : Object.values(value);
  let count = members === value ? 0 : members.length;
  for (const member of members) if (typeof member === "object") count += countKeys(member);
  return count;
}
