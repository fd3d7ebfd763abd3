import { expect, test } from "vitest";
import { Source } from "../../src/base/source.js";
import { cachedReader } from "../../src/formats/files.js";

const snapshotOf = (id, size = 1) => ({
  list: async () => new Map(["a.md", "b.md"].map((name) => [name, { kind: "file", id }])),
  read: async (path) => new Source(path, Buffer.alloc(size)),
});

test("a blob is parsed once for each path, and a file on disk once for each snapshot", async () => {
  const parsed = [];
  const read = cachedReader(({ path }) => parsed.push(path));
  for (const id of ["1", "1", "2", "1"]) await read(snapshotOf(id), "a.md");
  await read(snapshotOf("1"), "b.md");
  expect(parsed).toEqual(["a.md", "a.md", "b.md"]);
  const disk = snapshotOf(undefined);
  for (const snapshot of [disk, disk, snapshotOf(undefined)]) await read(snapshot, "a.md");
  expect(parsed).toHaveLength(5);
});

test("the least recently used blob is forgotten first", async () => {
  let count = 0;
  const read = cachedReader(() => ++count);
  const results = [];
  for (const id of "1231412") results.push(await read(snapshotOf(id, 5_000_000), "a.md"));
  expect(results).toEqual([1, 2, 3, 1, 4, 1, 5]);
});
