import fc from "fast-check";
import { expect, test } from "vitest";
import { descend } from "../../src/document/document.js";
import { JsonPart } from "../../src/document/json-part.js";
import { jsonTree } from "../../src/document/json-tree.js";
import { holds } from "../support/property.js";

const text = fc.constantFrom("tasks", "a", "7", "10", "中😀", '"}[', "\\");
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    fc.oneof(text, fc.constantFrom(null, 1)),
    fc.array(tie("value"), { maxLength: 3 }),
    fc
      .uniqueArray(fc.tuple(text, tie("value")), { maxLength: 3, selector: ([key]) => key })
      .map((pairs) => new Map(pairs)),
  ),
}));

/** Keeps the order of keys that are numbers, unlike `JSON.stringify`. */
function write(data) {
  if (data instanceof Map) return `{ ${[...data].map(([key, each]) => `${JSON.stringify(key)}: ${write(each)}`)} }`;
  return Array.isArray(data) ? `[${data.map(write).join(",\n")}]` : JSON.stringify(data);
}

const pathsIn = (data) => [
  [],
  ...(data instanceof Map || Array.isArray(data) ? [...data.entries()] : []).flatMap(([step, each]) =>
    pathsIn(each).map((path) => [step, ...path]),
  ),
];

test("a part of a JSON file gives the positions that the whole gives", () => {
  holds(
    fc.property(value, (data) => {
      const json = write(data);
      const [part, tree] = [new JsonPart(json, 0, JSON.parse(json)), jsonTree(json)];
      for (const path of pathsIn(data)) expect(part.nodeAt(path)).toEqual(descend(tree, path));
    }),
  );
});
