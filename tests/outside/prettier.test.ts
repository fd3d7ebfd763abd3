import { expect, test } from "vitest";
import { succeed } from "../install/support.js";
import { createRepo } from "../support/repo.js";
import { ONLINE } from "./fresh-source.js";

const json = (value) => `${JSON.stringify(value, null, 2)}\n`;

test.each([
  ["an empty repository", {}],
  ["a YAML ledger", { "dtask-lint.yaml": "ledger: task.yaml\n" }],
  [
    "files that it adds to, and Prettier's usual options",
    {
      ".prettierrc": json({ singleQuote: true, semi: false, printWidth: 100 }),
      "package.json": json({ scripts: { test: "node --test" }, devDependencies: { "dtask-lint": "^0.2.0" } }),
      ".claude/settings.json": json({ model: "opus" }),
      ".gitlab-ci.yml": "unit:\n  script: make\n",
      "AGENTS.md": "# Rules\n\n- Be brief.\n",
      "CLAUDE.md": "# Claude\n",
    },
  ],
])("what init writes passes prettier --check: %s", (_, files) => {
  const repo = createRepo({ hooks: false });
  for (const [path, text] of Object.entries(files)) repo.write(path, text);
  succeed(repo.cli(["init", "--github", "--gitlab", "--claude"]));
  expect(repo.run("prettier", ["--list-different", "."], { env: ONLINE })).toMatchObject({ code: 0, out: "" });
});
