import fc from "fast-check";
import { expect, test } from "vitest";
import { findCycles } from "../../src/base/cycles.js";
import { holds } from "../support/property.js";

const knotsOf = (edges) =>
  findCycles(
    edges.keys(),
    (node) => edges[node] ?? [],
    (a, b) => a - b,
  );

test("cycle finding agrees with a naive oracle", () => {
  holds(
    fc.property(fc.array(fc.array(fc.nat(9), { maxLength: 3 }), { maxLength: 9 }), (edges) => {
      const reach = edges.map((targets) => {
        const reached = new Set(targets);
        for (const node of reached) for (const next of edges[node] ?? []) reached.add(next);
        return reached;
      });
      const groups = [...edges.keys()].map((a) => [...edges.keys()].filter((b) => reach[a].has(b) && reach[b].has(a)));
      const cycles = knotsOf(edges);

      expect(cycles.map(({ members }) => [...members].sort())).toEqual(
        groups.filter((group, node) => group[0] === node),
      );
      for (const { members, path } of cycles) {
        expect([path[0], path.at(-1)]).toEqual([Math.min(...members), Math.min(...members)]);
        expect(path.slice(1).every((node, index) => edges[path[index]].includes(node))).toBe(true);
      }
    }),
    2000,
  );
});

test("a ring of 200,000 overflows no stack", () => {
  const [cycle] = knotsOf(Array.from({ length: 200_000 }, (_, node) => [(node + 1) % 200_000]));
  expect(cycle.path).toHaveLength(200_001);
});
