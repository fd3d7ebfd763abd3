import { isAlias, isCollection, isNode, isPair, isScalar } from "yaml";
import { shown } from "../base/text.js";
import { ParseError } from "./document.js";

// A value counts 1, and a long text 1 more for each 64 characters. The limit grows with the file.
const CHARACTERS_IN_VALUE = 64;
const FREE_VALUES = 200_000;
const VALUES_PER_CHARACTER = 2;

/**
 * Puts in each alias's place the node that it stands for. The library's own limit counts how often an anchor is used,
 * which refuses a list whose items share one, and misses aliases nested on an empty list. This one counts the result.
 */
export function inlineAliases(root: unknown, textLength: number): void {
  const anchors = new Map<string, { node: unknown; size: number }>();
  let size = 0;

  function inline(node: unknown): unknown {
    if (isAlias(node)) {
      const [offset = 0] = node.range ?? [];
      const name = shown(node.source);
      const anchor = anchors.get(node.source);
      if (!anchor)
        throw new ParseError(
          `the alias *${name} has no anchor`,
          offset,
          'Put quotes around text that starts with "*".',
        );
      size += anchor.size;
      if (size > FREE_VALUES + textLength * VALUES_PER_CHARACTER)
        throw new ParseError(`the alias *${name} expands to too much data`, offset, "Write the value out.");
      return anchor.node;
    }
    // An alias inside its own anchor would expand without end.
    const anchor = { node, size: Number.POSITIVE_INFINITY };
    if (isNode(node) && node.anchor) anchors.set(node.anchor, anchor);
    const sizeBefore = size;
    size += 1 + (isScalar(node) ? (node.source?.length ?? 0) / CHARACTERS_IN_VALUE : 0);
    if (isPair(node)) [node.key, node.value] = [inline(node.key), inline(node.value)];
    else if (isCollection(node)) node.items = node.items.map(inline);
    anchor.size = size - sizeBefore;
    return node;
  }

  inline(root);
}
