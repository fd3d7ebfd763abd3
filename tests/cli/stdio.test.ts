import { join } from "node:path";
import { expect, test } from "vitest";
import { CLI } from "../support/hooks.js";
import { createRepo } from "../support/repo.js";
import { task } from "../support/tasks.js";

/** Runs a shell line in which `dtask` has non-blocking pipes, as it does once any Node code has touched them. */
function inShell(line) {
  const repo = createRepo({ hooks: false, tasks: [task(1)], files: { "touch.cjs": "process.stdin, process.stdout;" } });
  repo.setTasks(Array.from({ length: 3000 }, (_, index) => task(index + 1, { category: "杂务" })));
  const dtask = `dtask() { "${process.execPath}" -r "${join(repo.root, "touch.cjs")}" "${CLI}" "$@"; }`;
  return repo.run("bash", ["-o", "pipefail", "-c", `${dtask}; ${line}`]);
}

test("all of a long output reaches a reader that starts late", () => {
  const { code, stdout } = inShell("dtask task.json --format json | { sleep 1; cat; }");
  expect(JSON.parse(stdout).findings).toHaveLength(3000);
  expect(code).toBe(1);
});

test("a reader that has seen enough changes no verdict", () => {
  expect(inShell("dtask task.json --format json | head -c 1")).toMatchObject({
    code: 1,
    stdout: "{",
    stderr: "dtask-lint: checked task.json (3000 tasks)\n",
  });
});

test("input that comes late and in pieces is read whole", () => {
  const { code, out } = inShell("{ printf '[Task#7'; sleep 1; echo '7] A - checkpoint'; } | dtask --message -");
  expect(out).toContain("Task#77 is not in task.json");
  expect(code).toBe(1);
});
