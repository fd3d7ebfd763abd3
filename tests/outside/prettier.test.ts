import { expect, test } from "vitest";
import { succeed } from "../install/support.js";
import { createRepo } from "../support/repo.js";
import { ONLINE } from "./fresh-source.js";

const json = (value) => `${JSON.stringify(value, null, 2)}\n`;

test.each([
  ["an empty repository", {}],
  [
    "several ledgers, one of diwu-flow",
    {
      ".diwu/dtask.json": json({ tasks: [] }),
      "web/task.json": json({ tasks: [{ id: 1, title: "A", status: "InDraft" }] }),
    },
  ],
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

test.each(["task.json", "task.yaml"])("so does what add writes into %s", (path) => {
  const repo = createRepo({ hooks: false }).write("dtask-lint.yaml", `ledger: ${path}\n`);
  succeed(repo.cli(["init"]));
  const short = "Given a When b Then c";
  const long = "Given a visitor who has an account When she enters the right password Then she sees her own start page";
  const add = (title, ...options) =>
    succeed(repo.cli(["add", "--title", title, "--description", "Why", "--category", "ui", ...options]));
  add("Short lists", "--acceptance", short, "--step", "One", "--step", "Two", "--blocked-by", "1");
  add("Long lists", "--acceptance", long, "--acceptance", short, "--step", long, "--blocked-by", "1,2");
  add('Say "hi": 登录', "--acceptance", `Given ${"用户".repeat(11)} When b Then c`, "--step", "it's # one");
  for (const length of [61, 62, 63])
    add(`Near the edge ${length}`, "--acceptance", short, "--step", "x".repeat(length - 2));
  expect(repo.run("prettier", [path], { env: ONLINE }).stdout).toBe(repo.read(path));
});
