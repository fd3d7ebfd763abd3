import { once } from "../base/values.js";
import { type DataPath, descend, type Node } from "./document.js";
import { outline } from "./json-scan.js";
import { jsonTree } from "./json-tree.js";

const isContainer = (value: unknown): value is object => typeof value === "object" && value !== null;

/** The objects and lists directly in `value`, whose text is `text`, by their key or index. */
function partsIn(text: string, start: number, value: unknown): Map<string, JsonPart> {
  const members = isContainer(value) ? Object.entries(value) : [];
  // JavaScript puts keys that are numbers first, so their order would not be the text's.
  if (!Array.isArray(value) && /^\d+$/.test(members[0]?.[0] ?? "")) return new Map();
  const { bounds } = outline(text, "", 0, "children");
  const partAt = (index: number, member: unknown) => {
    const [from = 0, to] = [bounds[index * 2], bounds[index * 2 + 1]];
    return new JsonPart(text.slice(from, to), start + from, member);
  };
  return new Map(
    members.filter(([, member]) => isContainer(member)).map(([key, member], index) => [key, partAt(index, member)]),
  );
}

/** A value in valid JSON. Positions cost ten times a parse, so they are found only in the smallest part that has a path. */
export class JsonPart {
  readonly #parts: () => Map<string, JsonPart>;
  readonly #tree: () => Node | undefined;

  constructor(text: string, start: number, value: unknown) {
    this.#parts = once(() => partsIn(text, start, value));
    this.#tree = once(() => jsonTree(text, start));
  }

  nodeAt(path: DataPath): Node | undefined {
    const [step, ...rest] = path;
    // A member's key lies outside its part.
    const part = typeof step === "number" || rest.length > 0 ? this.#parts().get(String(step)) : undefined;
    return part ? part.nodeAt(rest) : descend(this.#tree(), path);
  }
}
