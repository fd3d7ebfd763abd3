import { chmodSync, cpSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { readCacheFile, writeCacheFile } from "../../src/base/cache-file.js";
import { CLI } from "../support/hooks.js";
import { createRepo, Repo, scratch } from "../support/repo.js";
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
    (bytes) => bytes.fill(0, bytes.lastIndexOf(0) + 1),
    (bytes) => bytes.fill(0),
    () => "",
  ];
  for (const damage of damages) {
    for (const path of files) writeFileSync(path, damage(readFileSync(path)));
    expect(run()).toEqual(first);
  }
  repo.write("dtask-lint.yaml", "rules: {deps/unknown: error}");
  expect(run().code).toBe(1);
});

test("tidying the code cache deletes our unused files and no others", () => {
  const home = new Repo(scratch());
  const ours = ["v18.0.0-x64-status-main.cjs-388166", "v18.0.0-x64-status-yaml.cjs-114562.4711"];
  const others = ["notes.txt", "main.cjs", "v18.0.0-x64-status-main.cjs-1/kept"];
  for (const name of [...ours, ...others]) {
    home.write(`dtask-lint/${name}`, "old");
    utimesSync(join(home.root, "dtask-lint", name.split("/")[0]), 0, 0);
  }
  home.cli(["--version"], { env: { XDG_CACHE_HOME: home.root } });
  expect([...ours, ...others].filter((name) => home.has(`dtask-lint/${name}`))).toEqual(others);
});

test("another build of the same version does not use what this one cached", () => {
  const repo = createRepo({ hooks: false, tasks: [task(1)], config: "rules: {deps/unknown: warn}" });
  const other = new Repo(scratch());
  cpSync(dirname(CLI), other.root, { recursive: true });
  other.write("cli.cjs", other.read("cli.cjs").replace(/"[0-9a-f]{64}"/g, '"another"'));
  const cached = (program) => {
    expect(repo.run(process.execPath, [program]).code).toBe(0);
    const folder = join(repo.root, ".git/dtask-lint/cache");
    return readdirSync(folder).map((name) => statSync(join(folder, name)).ino);
  };
  const first = cached(CLI);
  expect(cached(CLI)).toEqual(first);
  expect(cached(join(other.root, "cli.cjs"))).not.toEqual(first);
});

test("a cache file with another key, or that others may write, is not used", () => {
  const path = join(scratch(), "file");
  writeCacheFile(path, Buffer.from("key"), Buffer.from("content"));
  expect(readCacheFile(path, Buffer.from("key")).toString()).toBe("content");
  expect(readCacheFile(path, Buffer.from("kez"))).toBeUndefined();
  expect(readCacheFile(path, Buffer.from("keyc"))).toBeUndefined();
  chmodSync(path, 0o666);
  expect(readCacheFile(path, Buffer.from("key"))).toBeUndefined();
});
