import type { DataPath, Document, Span, Syntax } from "./document.js";

/** Replaces a span of the text. Files are only ever edited this way, never written anew, so every other byte stays. */
export interface Edit extends Span {
  text: string;
}

export function applyEdits(text: string, edits: readonly Edit[]): string {
  const parts: string[] = [];
  let position = 0;
  let last: Edit | undefined;
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    // YAML aliases lead several paths to one span.
    if (last?.start === edit.start && last.end === edit.end && last.text === edit.text) continue;
    parts.push(text.slice(position, Math.max(position, edit.start)), edit.text);
    position = Math.max(position, edit.end);
    last = edit;
  }
  return parts.join("") + text.slice(position);
}

export function lineBreakOf(text: string): string {
  return text[text.indexOf("\n") - 1] === "\r" ? "\r\n" : "\n";
}

export function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
}

/** A scalar or a list of scalars on one line. JSON's spelling is valid in all three syntaxes. */
export function inline(value: unknown): string {
  return Array.isArray(value) ? `[${value.map(inline).join(", ")}]` : JSON.stringify(value);
}

/** A word in the quotes of the text that it replaces. */
function spelledLike(old: string, value: unknown, syntax: Syntax): string {
  if (typeof value !== "string" || !/^[A-Za-z]\w*$/.test(value) || old.startsWith('"')) return inline(value);
  if (old.startsWith("'")) return `'${value}'`;
  return syntax === "yaml" && !/^(?:true|false|null)$/i.test(value) ? value : inline(value);
}

/** Replaces a scalar that exists with a scalar, or a list of them. */
export function replaceScalar(document: Document, path: DataPath, value: unknown): Edit[] {
  const node = document.nodeAt(path);
  if (node?.kind !== "scalar") return [];
  const old = document.source.text.slice(node.start, node.end).trimEnd();
  const gap = old === "" && document.source.text[node.start - 1] === ":" ? " " : "";
  return [{ start: node.start, end: node.start + old.length, text: gap + spelledLike(old, value, document.syntax) }];
}

export function renameKey(document: Document, path: DataPath, name: string): Edit[] {
  const key = document.nodeAt(path)?.key;
  if (!key) return [];
  const quote = /^["']/.exec(document.source.text.slice(key.start, key.end))?.[0] ?? "";
  return [{ start: key.start, end: key.end, text: quote + name + quote }];
}

/** `text` with lines added at its end, in its own line breaks. */
export function withLines(text: string, lines: readonly string[]): string {
  const lineBreak = lineBreakOf(text);
  return `${text}${text === "" || text.endsWith("\n") ? "" : lineBreak}${lines.join(lineBreak)}${lineBreak}`;
}
