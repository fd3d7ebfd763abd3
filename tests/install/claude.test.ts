import { describe, expect, test } from "vitest";
import { expectReversible, linkAt, project, setUp, succeed, worktreeOf } from "./support.js";

const SETTINGS = ".claude/settings.json";
const theirs = { matcher: "Bash", hooks: [{ type: "command", command: "./audit.sh" }] };
const settings = { permissions: { allow: ["Bash(npm test)"] }, hooks: { PreToolUse: [theirs], Stop: [theirs] } };

test.each([
  ["tabs and CRLF", JSON.stringify(settings, null, "\t").replaceAll("\n", "\r\n")],
  ["one line", JSON.stringify(settings)],
  ["no hooks", '{\n    "model":   "opus", "n": 12345678901234567890\n}\n'],
])("settings with %s keep every byte", (_, text) => {
  const repo = project({ [SETTINGS]: text, "AGENTS.md": "# Ours\r\n\r\nBe brief." });
  expectReversible(repo, ["--claude"]);
  succeed(repo.cli(["init", "--claude"]));
  const [before, after] = [JSON.parse(text), JSON.parse(repo.read(SETTINGS))];
  expect(after.hooks.PreToolUse.pop().matcher).toBe("Write|Edit|MultiEdit|Bash|PowerShell|Monitor");
  expect(after.hooks.Stop.pop().hooks).toEqual(after.hooks.SessionStart[0].hooks);
  expect(after.hooks.SessionStart[0].hooks[0].command).toContain("dtask-lint hook claude");
  expect(after).toMatchObject(before);
  expect(repo.read("AGENTS.md")).toMatch(/^# Ours\r\n\r\nBe brief\.\r\n.*Given … When … Then/s);
});

test("files that init created go again", () => {
  expectReversible(project(), ["--claude"]);
});

test("the section goes into CLAUDE.md when only that exists, and once when one links to the other", () => {
  const repo = project({ "CLAUDE.md": "# Ours\n" });
  succeed(repo.cli(["init", "--claude"]));
  expect(repo.has("AGENTS.md")).toBe(false);
  linkAt(repo, "AGENTS.md", "CLAUDE.md");
  succeed(repo.cli(["init", "--claude"]));
  expect(repo.read("CLAUDE.md").match(/## Working from/g)).toHaveLength(1);
  succeed(repo.cli(["uninstall"]));
  expect(repo.read("AGENTS.md")).toBe("# Ours\n");
});

test("a command that the user put beside ours stays", () => {
  const repo = project();
  succeed(repo.cli(["init", "--claude"]));
  const edited = JSON.parse(repo.read(SETTINGS));
  edited.hooks.SessionStart[0].hooks.push(...theirs.hooks);
  succeed(repo.write(SETTINGS, JSON.stringify(edited)).cli(["uninstall"]));
  expect(JSON.parse(repo.read(SETTINGS))).toEqual({ hooks: { SessionStart: [{ hooks: theirs.hooks }] } });
});

test("settings that do not parse are named and left alone", () => {
  const repo = project({ [SETTINGS]: '{"hooks": }' });
  expect(repo.cli(["init", "--claude"])).toMatchObject({ code: 2, stderr: expect.stringContaining(`${SETTINGS}:1:`) });
  expect(repo.read(SETTINGS)).toBe('{"hooks": }');
});

test("the registered command reaches the guard from a worktree, and blocks nothing when the program is gone", () => {
  const repo = project();
  setUp(repo, ["--claude"]);
  const worktree = worktreeOf(repo).write("src/a", "");
  const { command } = JSON.parse(repo.read(SETTINGS)).hooks.PreToolUse[0].hooks[0];
  const event = {
    hook_event_name: "PreToolUse",
    cwd: worktree.root,
    tool_name: "Bash",
    tool_input: { command: "git commit -n" },
  };
  const call = () =>
    worktree.run("sh", ["-c", command], {
      cwd: "src",
      env: { CLAUDE_PROJECT_DIR: worktree.root },
      input: JSON.stringify(event),
    });
  expect(call()).toMatchObject({ code: 2, stderr: expect.stringMatching(/skip/) });
  for (const lose of [() => repo.write(".git/dtask-lint/program", "/gone\n"), () => repo.remove(".git/dtask-lint")]) {
    lose();
    expect(JSON.parse(succeed(call()).stdout).systemMessage).toContain("dtask-lint init");
  }
});

describe("a second init --claude renews what version 0.1.0 wrote", () => {
  const old = { type: "command", command: '"$(git rev-parse --git-common-dir)"/dtask-lint/dtask-lint hook claude' };
  const renewed = (entry) => {
    const repo = project({ [SETTINGS]: JSON.stringify({ hooks: { PreToolUse: [entry] } }, null, 2) });
    succeed(repo.cli(["init", "--claude"]));
    return JSON.parse(repo.read(SETTINGS)).hooks;
  };

  test("and keeps what the user added", () => {
    const hooks = renewed({ matcher: "Write|Edit|MultiEdit|Bash|Theirs", hooks: [{ ...old, timeout: 5 }] });
    expect(hooks.PreToolUse).toEqual([
      {
        matcher: "Write|Edit|MultiEdit|Bash|Theirs|PowerShell|Monitor",
        hooks: [{ ...hooks.Stop[0].hooks[0], timeout: 5 }],
      },
    ]);
  });

  test("and does not widen the matcher of another command", () => {
    const hooks = renewed({ matcher: "Bash", hooks: [old, ...theirs.hooks] });
    expect(hooks.PreToolUse).toEqual([
      theirs,
      { matcher: expect.stringContaining("Monitor"), hooks: hooks.Stop[0].hooks },
    ]);
  });
});

test.each([
  [{}, "CLAUDE.md", "@AGENTS.md"],
  [{ "CLAUDE.local.md": "Mine\n" }, "CLAUDE.md", "@AGENTS.md"],
  [{ "AGENTS.md": "# A\n", "CLAUDE.md": "# C\n" }, "CLAUDE.md", "@AGENTS.md"],
  [{ "AGENTS.md": "# A\n", "CLAUDE.md": "See @AGENTS.md\n" }, "CLAUDE.md", "@AGENTS.md"],
  [{ "AGENTS.md": "# A\n", ".claude/CLAUDE.md": "# C\n" }, ".claude/CLAUDE.md", "@../AGENTS.md"],
  [{ ".claude/CLAUDE.md": "# C\n" }, ".claude/CLAUDE.md", "## Working from"],
])("with %j, Claude Code finds the method through %s, once", (files, path, words) => {
  const repo = project(files);
  expectReversible(repo, ["--claude"]);
  succeed(repo.cli(["init", "--claude"]));
  expect(repo.read(path).split(words)).toHaveLength(2);
  if (words.startsWith("@")) expect(repo.read("AGENTS.md")).toContain("## Working from");
});
