import { truncateSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { CLI } from "../support/hooks.js";
import { createRepo, Repo, scratch } from "../support/repo.js";
import { checkpoint, completed, task } from "../support/tasks.js";

const MEGABYTE = 1024 * 1024;

/** Under a cap on memory and on processor time, which quadratic work on a megabyte overruns many times. */
function capped(repo, args, input) {
  const result = repo.run(
    "sh",
    ["-c", 'ulimit -t 60; exec "$@"', "sh", process.execPath, "--max-old-space-size=512", CLI, ...args],
    { input },
  );
  expect(result.out).not.toMatch(/internal error|\n +at /);
  expect(result.out.length).toBeLessThan(20_000);
  return result;
}

describe("past a limit", () => {
  test("a file of over 128 MB is refused, on disk and staged, and can be mended", () => {
    const repo = createRepo({ tasks: [task(1)] });
    truncateSync(join(repo.root, "task.json"), 128 * MEGABYTE + 1);
    const refusal = { code: 2, stderr: expect.stringContaining("task.json is larger than the limit of 128 MB") };
    expect(capped(repo, [])).toMatchObject(refusal);
    repo.git("add", "-A");
    expect(capped(repo, ["--staged"])).toMatchObject(refusal);
    repo.force("[Plan] Too much");
    repo.setTasks([task(1)]).commit("[Plan] Mend");
  });

  test.each([
    ["a.json", (depth) => `{"tasks": [], "x": ${"[".repeat(depth - 1)}${"]".repeat(depth - 1)}}`],
    ["a.yaml", (depth) => `tasks: []\nx: ${"[".repeat(depth - 1)}${"]".repeat(depth - 1)}`],
    ["b.yaml", (depth) => `tasks: []\nx:\n${"- ".repeat(depth - 1)}1`],
    ["a.toml", (depth) => `tasks = []\nx = ${"[".repeat(depth - 1)}${"]".repeat(depth - 1)}`],
    ["b.toml", (depth) => `tasks = []\n${"x.".repeat(depth - 1)}x = 1`],
  ])("%s may nest 64 deep and no more", (file, nested) => {
    const folder = new Repo(scratch());
    expect(capped(folder.write(file, nested(64)), [file]).code).toBe(0);
    for (const depth of [65, 100_000]) {
      expect(capped(folder.write(file, nested(depth)), [file])).toMatchObject({
        code: 2,
        stderr: expect.stringContaining("limit of 64 levels"),
      });
    }
  });

  test("a message of over 1 MB is refused", () => {
    const repo = createRepo({ tasks: [task(1)] });
    const message = `${checkpoint(1)}\n\n${"x".repeat(MEGABYTE)}`;
    expect(capped(repo, ["--message", "-"], message)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("limit of 1 MB"),
    });
    expect(repo.tryGit(["commit", "--allow-empty", "-F", "-"], { input: message }).stderr).toContain("limit of 1 MB");
  });

  test("YAML aliases that multiply or loop are refused", () => {
    const levels = Array.from(
      { length: 30 },
      (_, level) => `k${level + 1}: &k${level + 1} [*k${level}, *k${level}, *k${level}]`,
    );
    const folder = new Repo(scratch())
      .write("a.yaml", ["tasks: []", "k0: &k0 [x]", ...levels].join("\n"))
      .write("b.yaml", "tasks: &a [*a]");
    expect(capped(folder, ["a.yaml"]).code).toBe(1);
    expect(capped(folder, ["b.yaml"]).code).toBe(1);
  });

  test.each(["utf16le", "latin1"])("a ledger in %s is told that it is not UTF-8", (encoding) => {
    const folder = new Repo(scratch()).write(
      "task.json",
      Buffer.from(JSON.stringify([task(1, { title: "café" })]), encoding),
    );
    expect(folder.check().findings).toMatchObject([
      { rule: "ledger/syntax", message: expect.stringContaining("not UTF-8") },
    ]);
  });
});

describe("below the limits, work is linear and output short", () => {
  const RUNS = [
    " ",
    "-",
    "(",
    "[",
    "{a,",
    "*a",
    '"',
    "\\",
    "a/",
    "a.",
    "1,",
    "L1-",
    "[Task#1]",
    "Given ",
    "当",
    "\n",
    "\n ",
    "\nFiles: a.b",
    "\n* [Task#1] a - completed",
  ];
  const megabyteOf = (run) => run.repeat((MEGABYTE - 400) / Buffer.byteLength(run));

  test.each(RUNS)("a megabyte of %j in a message", (run) => {
    const repo = createRepo({ hooks: false, tasks: [task(1)] });
    repo.edit(1, { status: "Done" }).write("a.ts", "a").git("add", "-A");
    const part = run.repeat(megabyteOf(run).length / run.length / 6);
    const fields = ["Files", "Evidence", "Acceptance", "Status", "Waive"].map((name) => `${name}: x${part}x`);
    expect(
      capped(repo, ["--message", "-"], [`[Task#1] x${part}x - completed`, ...fields].join("\n")).code,
    ).toBeLessThan(2);
  });

  test("a megabyte of each in a ledger", () => {
    const tasks = RUNS.map(megabyteOf).map((text, index) =>
      task(index + 1, {
        status: index % 2 ? text : "InProgress",
        acceptance: [`x${text}x`],
        steps: [`x${text}x`],
        files_modified: [`/${text}x`],
        [text]: 1,
      }),
    );
    const folder = new Repo(scratch()).write("dtask-lint.yaml", "preset: strict");
    for (const half of [tasks.slice(0, 10), tasks.slice(10)])
      expect(capped(folder.write("task.json", JSON.stringify(half)), []).code).toBe(1);
  });

  test("eight megabytes of lists with no string among them", () => {
    const folder = new Repo(scratch()).write("task.json", `[${"[],".repeat(2_800_000)}`);
    expect(capped(folder, ["task.json"]).stdout).toContain("the file ends too early");
  });

  test("a rule that fires 10,000 times, on one line", () => {
    const tasks = Array.from({ length: 10_000 }, (_, index) =>
      task(index + 1, { status: "InProgress", blocked_by: [1e6], files_modified: ["a.ts"] }),
    );
    const repo = createRepo({ hooks: false, files: { "task.json": JSON.stringify(tasks) } });
    expect(capped(repo, ["--last"]).stdout).toMatch(/10000 +error +deps\/unknown.*9999 +warning +task\/file-overlap/s);
  });

  test("a chain of 50,000 tasks that closes on itself, and a completion that unblocks 10,000", () => {
    const chain = Array.from({ length: 50_000 }, (_, index) => task(index + 1, { blocked_by: [index || 50_000] }));
    expect(capped(new Repo(scratch()).setTasks(chain), []).stdout).toContain("1 → 50000 → 49999");
    const repo = createRepo({
      tasks: [task(1), ...chain.slice(1, 10_001).map((each) => ({ ...each, blocked_by: [1] }))],
    });
    expect(repo.edit(1, { status: "Done" }).commit(completed(1)).out).toContain("and 9980 more");
  });
});
