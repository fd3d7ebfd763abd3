import { expect, test } from "vitest";
import { PACKAGE, project, succeed } from "../install/support.js";
import { ONLINE } from "./fresh-source.js";

test.each([
  [".", {}],
  [".", { "package.json": PACKAGE, "package-lock.json": "" }],
  ["it's: web", { "it's: web/package.json": PACKAGE, "it's: web/pnpm-lock.yaml": "" }],
])("actionlint accepts the workflow written from %j with %j", (cwd, files) => {
  const repo = project(files);
  succeed(repo.cli(["init", "--github"], { cwd }));
  expect(repo.run("actionlint", [".github/workflows/dtask-lint.yml"], { env: ONLINE })).toMatchObject({
    code: 0,
    out: "",
  });
});
