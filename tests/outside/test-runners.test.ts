// A task's life under real test runners. tests/proof/cheating.test.ts has node:test.
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { gitHub, project } from "../proof/support.js";
import { PROJECT } from "../support/hooks.js";

const RUNNERS = {
  vitest: {
    verify: "vitest",
    code: (sign) => ["sum.js", `export const sum = (a, b) => a ${sign} b;\n`],
    test: [
      "sum.test.js",
      'import { expect, test } from "vitest";\nimport { sum } from "./sum.js";\ntest("adds", () => expect(sum(2, 1)).toBe(3));\n',
    ],
    failure: "expected 1 to be 3",
  },
  pytest: {
    verify: "pytest",
    // The two versions have one size, which Python's compiled files cannot tell apart within a second.
    code: (sign) => ["total.py", `def total(a, b):\n    return a ${sign} b\n`],
    test: ["test_total.py", "from total import total\n\ndef test_adds():\n    assert total(2, 1) == 3\n"],
    failure: "assert 1 == 3",
  },
};

test.each(Object.keys(RUNNERS))("%s: red is refused, green is proven, and a skipped test is found", (name) => {
  const { verify, code, test: own, failure } = RUNNERS[name];
  const files = { ".gitignore": "node_modules\n__pycache__\n.pytest_cache\n", [code("*")[0]]: code("*")[1] };
  const repo = project({ verify, fields: { category: "bugfix" }, files });
  symlinkSync(join(PROJECT, "node_modules"), join(repo.root, "node_modules"));
  const env = { PATH: process.env.PATH };
  const inCi = () => repo.check(["verify"], { env: { ...env, ...gitHub(repo).env } });
  repo.git("switch", "-qc", "work");

  const red = repo
    .write(...own)
    .write(...code("-"))
    .cli(["done", "1", "--all"], { env });
  expect(red).toMatchObject({ code: 1, out: expect.stringContaining(failure) });
  expect(red.out).not.toMatch(/\\u001b/);
  const green = repo.write(...code("+")).cli(["done", "1", "--all"], { env });
  expect(green.code, green.out).toBe(0);
  expect([inCi().findings, repo.status()]).toEqual([[], ""]);

  const skipped = own[1].replace('test("', 'test.skip("').replace("def ", "import pytest\n@pytest.mark.skip\ndef ");
  repo
    .write(own[0], skipped)
    .write(...code("-"))
    .force("[Task#1] Tidy up - follow-up");
  expect(inCi().warnings).toEqual(["proof/vacuous"]);
});
