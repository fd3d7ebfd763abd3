import { PathSet } from "../base/path-set.js";
import { unicodeEscape } from "../base/text.js";
import { groupBy, memoized } from "../base/values.js";
import { fieldsNamed } from "./fields.js";
import type { Claim } from "./read.js";

export interface FileEntry {
  pattern: string;
  /** Prose such as "10 files" is not judged, though its words may still cover a file. */
  isPath: boolean;
}

// A quoted name, or a run up to the next separator that is outside brackets.
const ENTRY = /"(?:[^"\\\n]|\\.){1,2000}"|(?:[({（][^(){}（）\n]{0,500}[)}）]|[^,，、;；\n]){1,4000}/g;
const NOTE = /\s?[(（][^()（）]{0,500}[)）](?![\w./])/g;
const MOST_LISTED = 20;

function looksLikePath(word: string): boolean {
  if (word.includes("://") || /^(?:n\/a|and\/or|e\.g\.?|i\.e\.?)$/i.test(word)) return false;
  return /[\w*][/\\]/.test(word) || /\.(?:[a-z]\w{0,9}|\{[\w,]{1,60}\})$/i.test(word);
}

function unquote(entry: string): string | undefined {
  try {
    return entry.startsWith('"') ? JSON.parse(entry) : undefined;
  } catch {
    return undefined;
  }
}

function readEntry(written: string): FileEntry[] {
  const name = unquote(written);
  if (name !== undefined) return [{ pattern: name, isPath: true }];
  const text = written
    .replace(/^[-*+] /, "")
    .replace(NOTE, "")
    .replace(/[`"]|[.。]$/g, "")
    .trim();
  const words = text
    .replaceAll(", ", ",")
    .split(/\s+/)
    .filter((word) => !/^(?:|and|[+&→]|[-=]>)$/.test(word));
  const isPath = words.every(looksLikePath) && !/^[a-z]:[\\/].* /i.test(text);
  const whole = words.length > 1 ? [{ pattern: text, isPath: false }] : [];
  return [...whole, ...words.map((pattern) => ({ pattern, isPath }))];
}

export const fileEntries = memoized(({ fields }: Claim): FileEntry[] =>
  fieldsNamed(fields, "files").flatMap(({ value }) =>
    // The space before a quoted name would otherwise start a plain entry.
    (value.replaceAll(', "', ',"').match(ENTRY) ?? []).flatMap((entry) => readEntry(entry.trim())),
  ),
);

export function coverageOf(entries: readonly FileEntry[]): PathSet<FileEntry> {
  const set = new PathSet<FileEntry>({ anywhere: true });
  for (const entry of entries) if (entry.pattern !== "") set.add(entry.pattern, entry);
  return set;
}

/** A path as `fileEntries` reads it back. */
function written(path: string): string {
  if (
    /^[^\s,，、;；(){}（）`"#\\\p{C}]*[^\s,，、;；(){}（）`"#\\\p{C}.。]$/u.test(path) &&
    /^[^-*+&=→]/.test(path) &&
    path !== "and"
  )
    return path;
  return JSON.stringify(path).replace(/[\p{Cc}\u2028\u2029]|(?<=,) /gu, unicodeEscape);
}

/** The entries of a `Files:` line. Many files are listed by folder, at the deepest level that keeps the list short. */
export function listFiles(paths: readonly string[]): string[] {
  let names = [...paths];
  for (let depth = 3; names.length > MOST_LISTED && depth >= 1; depth--) {
    const folders = groupBy(names, (path) => (path.includes("\\") ? path : path.split("/", depth).join("/")));
    names = [...folders].map(([folder, inside]) => (inside.length > 1 ? `${folder}/` : (inside[0] as string)));
  }
  return names.length > MOST_LISTED * 10 ? [`** (${paths.length} files)`] : names.map(written);
}
