import { chmodSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { readCacheFile, writeCacheFile } from "../../src/base/cache-file.js";
import { createRepo, scratch } from "../support/repo.js";
import { task } from "../support/tasks.js";

test("caches are private, and damaging or deleting them changes no verdict", () => {
  const tasks = Array.from({ length: 30 }, (_, index) => task(index + 1, { blocked_by: index === 9 ? [99] : [] }));
  const repo = createRepo({
    hooks: false,
    files: { "task.yaml": stringify({ tasks }) },
    config: "rules: {deps/unknown: warn}",
  });
  const home = scratch();
  const run = () => repo.cli([], { env: { XDG_CACHE_HOME: home } });
  const first = run();
  const folders = [join(home, "dtask-lint"), join(repo.root, ".git/dtask-lint/cache")];
  const files = folders.flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)));
  expect(first.stdout).toContain("warning: Task#10 waits for Task#99");
  expect(files.length).toBeGreaterThanOrEqual(4);
  for (const path of [...folders, ...files]) expect(statSync(path).mode & 0o077).toBe(0);

  const damages = [
    (bytes) => bytes,
    (bytes) => bytes.subarray(0, -7),
    (bytes) => bytes.fill(0x31, Math.floor(bytes.length * 0.9), bytes.length - 5),
    (bytes) => Buffer.from(bytes.toString("latin1").replace("[99]", "[11]").replace('"warn"', '"off "'), "latin1"),
    () => "",
  ];
  for (const damage of damages) {
    for (const path of files) writeFileSync(path, damage(readFileSync(path)));
    expect(run()).toEqual(first);
  }
  repo.write("dtask-lint.yaml", "rules: {deps/unknown: error}");
  expect(run().code).toBe(1);
});

test("a cache file with another key, or that others may write, is not used", () => {
  const path = join(scratch(), "file");
  writeCacheFile(path, Buffer.from("key"), Buffer.from("content"));
  expect(readCacheFile(path, Buffer.from("key")).toString()).toBe("content");
  expect(readCacheFile(path, Buffer.from("kez"))).toBeUndefined();
  chmodSync(path, 0o666);
  expect(readCacheFile(path, Buffer.from("key"))).toBeUndefined();
});
