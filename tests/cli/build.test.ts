import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createRepo, scratch } from "../support/repo.js";
import { task } from "../support/tasks.js";

test("DTASK_LINT_DEBUG gives a trace through the source files", () => {
  const repo = createRepo({ hooks: false });
  const { stderr } = repo.cli(["--no-such-option"], { env: { DTASK_LINT_DEBUG: "1" } });
  expect(stderr).toMatch(/at withJoinedValues \(.*src.cli.options\.ts:\d+:\d+\)/);
});

test.each([["status"], ["next"], ["task.json"], ["hook", "pre-commit"], ["hook", "commit-msg", ".git/COMMIT_EDITMSG"]])(
  "%s %s on a JSON ledger loads no library bundle",
  (...args) => {
    const repo = createRepo({ hooks: false, tasks: [task(1)] });
    const home = scratch();
    repo.cli(args, { env: { XDG_CACHE_HOME: home } });
    expect(readdirSync(join(home, "dtask-lint"))).toEqual([expect.stringContaining("-main.cjs-")]);
  },
);
