import { type DataPath, type Document, descend, type Node } from "./document.js";
import { type Edit, lineStart, replaceScalar } from "./edit.js";
import { endOf, endOfLine, startOf } from "./extent.js";
import { type Flat, memberText, separatorOf, styleOf } from "./style.js";

/** Writes a member that `map` has anew. */
export function memberEdit(document: Document, map: Node, key: string, value: Flat[string]): Edit {
  const own = descend(map, [key]) as Node;
  const text = memberText(styleOf(document, map), key, value);
  return { start: startOf(own), end: endOf(document.source.text, own), text };
}

/** Sets a member of the map at `path`. A new one goes after the member `after`. */
export function setMember(document: Document, path: DataPath, key: string, value: Flat[string], after = key): Edit[] {
  const { text } = document.source;
  const map = document.nodeAt(path);
  const [own, neighbour] = [descend(map, [key]), descend(map, [after])];
  if (own?.kind === "scalar" && typeof value === "string" && /^\w+$/.test(value))
    return replaceScalar(document, [...path, key], value);
  if (!map || !neighbour) return [];
  if (own) return [memberEdit(document, map, key, value)];
  const style = styleOf(document, map);
  const at = map.block ? endOfLine(text, endOf(text, neighbour)) : neighbour.end;
  return [{ start: at, end: at, text: separatorOf(style) + memberText(style, key, value) }];
}

/** Removes a member, with its separator, from the map at `path`, which has others. */
export function removeMember(document: Document, path: DataPath, key: string): Edit[] {
  const { text } = document.source;
  const map = document.nodeAt(path);
  const own = descend(map, [key]);
  if (!map || !own) return [];
  const index = map.children.indexOf(own);
  const [previous, next] = [map.children[index - 1], map.children[index + 1]];
  const end = endOf(text, own);
  if (!previous) return next ? [{ start: startOf(own), end: startOf(next), text: "" }] : [];
  if (!map.block) return [{ start: previous.end, end, text: "" }];
  const endOfLineAbove = endOfLine(text, lineStart(text, lineStart(text, startOf(own)) - 1));
  return [{ start: endOfLineAbove, end: endOfLine(text, end), text: "" }];
}
