import { expect, test } from "vitest";
import { createRepo } from "../support/repo.js";
import { task } from "../support/tasks.js";

test("Code Quality gives each finding a file, and a fingerprint that does not follow its line", () => {
  const repo = createRepo({ hooks: false, tasks: [task(1)] });
  repo.write("a.ts", "a").force("no task");
  const report = (tasks) => JSON.parse(repo.setTasks(tasks).cli(["--format", "gitlab"]).stdout);
  const [first, moved] = [{}, { note: "a line" }].map((fields) =>
    report([task(1, fields), task(2, { blocked_by: [8, 9] })]),
  );

  expect(first).toMatchObject([
    { check_name: "message/header", severity: "major", location: { path: "task.json", lines: { begin: 1 } } },
    { check_name: "deps/unknown", description: expect.stringContaining("Task#8"), location: { lines: { begin: 30 } } },
    { check_name: "deps/unknown" },
  ]);
  expect(new Set(first.map(({ fingerprint }) => fingerprint)).size).toBe(3);
  expect(moved.map(({ fingerprint }) => fingerprint)).toEqual(first.map(({ fingerprint }) => fingerprint));
});
