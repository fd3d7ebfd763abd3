import { chmodSync, cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { readCacheFile, writeCacheFile } from "../../src/base/cache-file.js";
import { RUNE_CONFIG } from "../formats/samples.js";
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

test("a large plan and a Rune config get the same verdict from their caches, and an edit is seen", () => {
  const path = ".rune/changes/login/task.md";
  const items = Array.from(
    { length: 900 },
    (_, index) => `- [ ] Step ${index} of the ${"long ".repeat(index % 9)}plan\n`,
  );
  const repo = createRepo({ hooks: false, files: { ".rune/config.yaml": RUNE_CONFIG, [path]: items.join("") } });
  const cache = join(repo.root, ".git/dtask-lint/cache");
  const linesWithFaults = (edited) => {
    const { findings } = repo.write(path, edited.join("")).check([path]);
    rmSync(`${cache}.kept`, { recursive: true, force: true });
    cpSync(cache, `${cache}.kept`, { recursive: true });
    expect(repo.remove(".git/dtask-lint/cache").check([path]).findings).toEqual(findings);
    cpSync(`${cache}.kept`, cache, { recursive: true });
    return findings.map(({ line }) => line);
  };
  expect(linesWithFaults(items)).toEqual([]);
  expect(readdirSync(cache).sort()).toEqual([expect.stringMatching(/^markdown-/), "rune-config"]);
  const blank = items.with(700, "- [ ]\n");
  expect(linesWithFaults(blank)).toEqual([701]);
  expect(linesWithFaults(["- [ ] 新的一步\n", ...blank])).toEqual([702]);
  expect(linesWithFaults(blank.with(100, "```\n"))).toEqual([]);
  repo.write(".rune/config.yaml", RUNE_CONFIG.replace("tracked: true", "tracked: maybe"));
  expect(repo.check([".rune/config.yaml"]).errors).toEqual(["rune/config"]);
});

test("a cache file with another key, or that others may write, is not used", () => {
  const path = join(scratch(), "file");
  writeCacheFile(path, Buffer.from("key"), Buffer.from("content"));
  expect(readCacheFile(path, Buffer.from("key")).toString()).toBe("content");
  expect(readCacheFile(path, Buffer.from("kez"))).toBeUndefined();
  const long = Buffer.alloc(200_000, "long");
  writeCacheFile(`${path}2`, long, long);
  expect(readCacheFile(`${path}2`, long).equals(long)).toBe(true);
  for (const at of [199_999, 399_999, 599_999]) {
    writeFileSync(`${path}2`, Buffer.concat([long, long, long]).fill(0, at, at + 1));
    expect(readCacheFile(`${path}2`, long)).toBeUndefined();
  }
  chmodSync(path, 0o666);
  expect(readCacheFile(path, Buffer.from("key"))).toBeUndefined();
});
