import fc from "fast-check";
import { expect, test } from "vitest";
import { Source } from "../../src/base/source.js";
import { mergeFiles } from "../../src/commands/merge/files.js";
import { holds } from "../support/property.js";
import { task } from "../support/tasks.js";
import { STYLES, tasksIn } from "./styles.js";

const VALUES = {
  title: ["Sign in", "a: #b", "登录"],
  status: ["InProgress", "Done"],
  steps: [["One", "Two"], ["Three"]],
  note: ["first\nsecond\n", 7, undefined],
  owner: [{ team: "web" }, undefined],
};
const ids = fc.subarray([1, 2, 3, 4]);
const fieldEdits = fc.record(
  {
    ...Object.fromEntries(Object.entries(VALUES).map(([key, all]) => [key, fc.constantFrom(...all)])),
    blocked_by: ids,
  },
  { requiredKeys: [], noNullPrototype: true },
);
const side = (fresh) =>
  fc.record({
    edits: fc.array(fc.option(fieldEdits, { nil: {}, freq: 2 }), { minLength: 4, maxLength: 4 }),
    removed: fc.subarray([1, 2, 3, 4], { maxLength: 2 }),
    added: fc.subarray(fresh),
  });

const clean = (value) => JSON.parse(JSON.stringify(value));
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

function edited(base, { edits, removed, added }, name) {
  const kept = base.map((each) => ({ ...each, ...edits[each.id - 1] })).filter(({ id }) => !removed.includes(id));
  return clean([...kept, ...added.map((id) => task(id, { title: `${name} ${id}` }))]);
}

/** The merge of one task by the book, with conflicts decided for `mine`. */
function expected(base, mine, other) {
  if (same(base, other) || same(mine, other)) return { value: mine };
  if (same(base, mine)) return { value: other };
  if (!base || !mine || !other) return { value: mine, isConflict: true };
  const keys = Object.keys({ ...mine, ...other }).filter((key) => key !== "blocked_by");
  const merged = keys.map((key) => [key, same(base[key], mine[key]) ? other[key] : mine[key]]);
  const isIn = (id) =>
    [mine, other].filter((each) => each.blocked_by.includes(id)).length > +base.blocked_by.includes(id);
  const isConflict = keys.some(
    (key) => new Set([base, mine, other].map((each) => JSON.stringify(each[key]))).size === 3,
  );
  return { value: clean({ ...Object.fromEntries(merged), blocked_by: [1, 2, 3, 4].filter(isIn) }), isConflict };
}

/** Takes one side of every conflict. Where that leaves out the last task, a person also deletes a comma. */
function resolved(text, side) {
  const sides = /^<{7} ours\r?\n([\s\S]*?)^={7}\r?\n([\s\S]*?)^>{7} theirs\r?\n/gm;
  return text
    .replace(sides, side)
    .replace(/,(\s*\])/g, "$1")
    .replace(/\[(\s*),/, "[$1");
}

test.each(STYLES)("no edit is lost, and only true conflicts conflict, in %s", async (_, path, write) => {
  const property = fc.asyncProperty(
    fc.array(ids, { maxLength: 4 }),
    side([5, 7]),
    side([6, 7]),
    async (blockers, a, b) => {
      const base = blockers.map((each, index) => task(index + 1, { blocked_by: each, note: "old" }));
      const [ours, theirs] = [edited(base, a, "Our"), edited(base, b, "Their")];
      const source = (tasks) => new Source(path, write(tasks));
      const merged = await mergeFiles(
        { base: source(base), ours: source(ours), theirs: source(theirs) },
        7,
        async () => [],
      );

      for (const [group, mine, other] of [
        ["$1", ours, theirs],
        ["$2", theirs, ours],
      ]) {
        const find = (tasks, id) => tasks.find((each) => each.id === id);
        const wanted = [1, 2, 3, 4, 5, 6, 7].map((id) => ({
          id,
          ...expected(find(base, id), find(mine, id), find(other, id)),
        }));
        const conflicts = merged.tasks.filter(({ conflict }) => conflict).map(({ id }) => id);
        expect(conflicts).toEqual(wanted.filter(({ isConflict }) => isConflict).map(({ id }) => id));
        const tasks = tasksIn(path, resolved(merged.bytes.toString(), group)) ?? [];
        const sorted = tasks.map((each) => ({ ...each, blocked_by: each.blocked_by.toSorted() }));
        expect(sorted).toEqual(wanted.flatMap(({ value }) => value ?? []));
      }
    },
  );
  await holds(property, 60);
});
