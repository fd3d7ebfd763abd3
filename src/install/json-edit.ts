import { CannotCheck } from "../base/errors.js";
import { Source } from "../base/source.js";
import { shown } from "../base/text.js";
import { isRecord } from "../base/values.js";
import { type DataPath, descend, type Node } from "../document/document.js";
import { applyEdits, lineBreakOf } from "../document/edit.js";
import { indentAt, startOf } from "../document/extent.js";
import { findJsonError, jsonTree } from "../document/json-tree.js";

// Settings files are edited by span, each addition with an exact inverse, so that uninstall restores every byte.

/** The object in a JSON file. No text is an empty object. */
export function readObject(path: string, text: string): Record<string, unknown> {
  const source = new Source(path, text);
  let value: unknown;
  try {
    value = JSON.parse(source.parsable.trim() || "{}");
  } catch {
    const { offset, message, fix } = findJsonError(source.parsable);
    const { line, column } = source.placeAt(offset);
    throw new CannotCheck(`${shown(path, 200)}:${line}:${column}: ${message}`, `${fix} Then run this again.`);
  }
  if (!isRecord(value)) throw wrongShape(path, [], "an object");
  return value;
}

export function wrongShape(file: string, path: DataPath, wanted: string): CannotCheck {
  return new CannotCheck(
    `${[shown(file, 200), ...path].join(": ")} must be ${wanted}`,
    "Mend it, then run this again.",
  );
}

const nodeAt = (text: string, path: DataPath) => descend(jsonTree(new Source("", text).parsable), path);

/** Adds a member to the object at `path`, or without `key` an item to the list, laid out like the rest. */
export function append(text: string, path: DataPath, key: string | undefined, value: unknown): string {
  const parent = nodeAt(text, path) as Node;
  const last = parent.children.at(-1);
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const isOnOneLine = last !== undefined && !text.slice(parent.start, startOf(last)).includes("\n");
  const outer = lineBreakOf(text) + indentAt(text, parent.start);
  const inner = last ? lineBreakOf(text) + indentAt(text, startOf(last)) : outer + unit;
  const spelled = isOnOneLine ? JSON.stringify(value) : JSON.stringify(value, null, unit).replaceAll("\n", inner);
  const member = (key === undefined ? "" : `${JSON.stringify(key)}: `) + spelled;
  if (!last) return applyEdits(text, [{ start: parent.start + 1, end: parent.end - 1, text: inner + member + outer }]);
  return applyEdits(text, [{ start: last.end, end: last.end, text: `,${isOnOneLine ? " " : inner}${member}` }]);
}

export function replace(text: string, path: DataPath, value: unknown): string {
  const { start, end } = nodeAt(text, path) as Node;
  return applyEdits(text, [{ start, end, text: JSON.stringify(value) }]);
}

/** Removes a member or an item, and the objects and lists below the root that it leaves empty. */
export function remove(text: string, path: DataPath): string {
  const parent = nodeAt(text, path.slice(0, -1)) as Node;
  const node = descend(parent, path.slice(-1)) as Node;
  const index = parent.children.indexOf(node);
  const [before, after] = [parent.children[index - 1], parent.children[index + 1]];
  if (before) return applyEdits(text, [{ start: before.end, end: node.end, text: "" }]);
  if (after) return applyEdits(text, [{ start: startOf(node), end: startOf(after), text: "" }]);
  if (path.length > 1) return remove(text, path.slice(0, -1));
  return applyEdits(text, [{ start: parent.start + 1, end: parent.end - 1, text: "" }]);
}
