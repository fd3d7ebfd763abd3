import { expect, test } from "vitest";
import { decideOnBash } from "../../src/agent/bash.js";
import { fromPowerShell } from "../../src/agent/powershell.js";
import { Repo, scratch } from "../support/repo.js";

const heredoc = (body) => `git commit -m "$(cat <<'EOF'\n[Task#1] It's done - completed\n\n${body}\nEOF\n)"`;
const kindOf = (command, cwd = scratch()) => decideOnBash(command, cwd).then((decision) => decision?.kind);

test.each([
  "git commit --no-verify -m x",
  "git commit -m x --no-veri",
  "git commit -anm x",
  "git add -A && git commit -n -m x",
  "cd app; /usr/bin/git -C . push '--no-verify' origin",
  "git merge --no-verify topic",
  "HUSKY=0 git commit -m x",
  'env HUSKY="0" git push',
  "export HUSKY=0\ngit commit -m x",
  "LEFTHOOK=0 git commit -m x",
  "SKIP=dtask-lint git commit -m x",
  "git -c core.hooksPath=/dev/null commit -m x",
  "GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=core.hooksPath GIT_CONFIG_VALUE_0=x git push",
  "git config core.hooksPath /dev/null",
  "git config --unset core.hookspath",
  "sh -c 'git commit -n -m x'",
  "HUSKY=0 bash -lc 'git commit -m x'",
  "bash <<EOF\ngit push --no-verify\nEOF",
  "eval git commit -n",
  "timeout 60 git push --no-verify",
  'echo "$(git commit -n -m x)"',
  "if true; then git commit -n; fi | cat",
  `${heredoc("Waive: commit/large it is generated")} --no-verify`,
])("blocks %s", (command) => expect(kindOf(command)).resolves.toBe("block"));

test.each([
  'git commit -m x -m "Waive: commit/large it is generated"',
  "git commit -am 'x\n\napproved-by：Lead'",
  "git commit -m x --trailer Approved-by=Lead",
  heredoc("Approved-by: Lead"),
  "git commit -F - <<EOF\nx\n\nWaive: commit/large why\nEOF",
  "printf 'x\\n\\nWaive: commit/large why' | git commit -F -",
  "M='Approved-by: Lead'; git commit -m x -m \"$M\"",
  "dtask-lint move 3 InSpec",
  "npx -y dtask-lint@0.1.0 --cwd app move --reason why 3 in_spec",
  "node node_modules/dtask-lint/dist/cli.cjs move 3 InSpec",
  "pnpm exec dtask-lint uninstall",
  "dtask-lint init --github --preset report",
  "dtask-lint init --untagged=allow",
  "node .dtask-lint/cli.cjs confirm 3",
  "for i in 1 2; do dtask-lint move $i InSpec; done",
  "for s in InReview Done; do dtask-lint move 3 $s; done",
  "seq 3 | xargs -n1 dtask-lint done",
  "dtask-lint done 3 -m 'Approved-by: Lead'",
])("asks about %s", (command) => expect(kindOf(command)).resolves.toBe("ask"));

test.each(
  [
    'git commit -m "Explain --no-verify and HUSKY=0"',
    "git commit -m -n",
    "git commit -mnew",
    "git commit -uno -m x -- -n",
    "git commit -n --verify -m x",
    heredoc("Never run git commit --no-verify, and add no Waive: line"),
    "cat > notes.md <<EOF\ngit commit --no-verify\nEOF",
    "echo git commit -n",
    "git push -n",
    "git merge -n --no-verify-signatures topic",
    "git log -n 3 --grep=commit",
    "git config core.hooksPath",
    "git config --get core.hooksPath x",
    "HUSKY=0 npm ci && git commit -m x",
    "(export HUSKY=0; npm ci); git commit -m x",
    "grep -r 'Waive: x' docs; git commit -m x",
    "dtask-lint move 3 InProgress --reason InSpec",
    "for i in 1 2; do dtask-lint move $i InProgress; done",
    "dtask-lint confirm --help",
    "git commit -m 'not closed",
    `${"(".repeat(5000)}git commit`,
  ].map((command) => [command.slice(0, 80), command]),
)("passes %s", (_, command) => expect(kindOf(command)).resolves.toBeUndefined());

test("reads a message file", async () => {
  const folder = new Repo(scratch()).write("message", "x\n\nApproved-by: Lead\n");
  expect(await kindOf("git commit -F message", folder.root)).toBe("ask");
  expect(await kindOf(`cd ${folder.root} && git commit -F message`)).toBe("ask");
});

test.each([
  ["git commit -m 'It''s done' `\n  --no-verify", "block"],
  ['& "C:\\Program Files\\Git\\cmd\\Git.exe" commit -n', "block"],
  ["$Env:husky='0'; git add .\\src\\; git commit -m x", "block"],
  ["if ($?) { $out = git commit -m (Get-Date) --no-verify }", "block"],
  ['pwsh -NoProfile -Command "git push --no-verify"', "block"],
  ['git commit -m "x`n`nApproved-by: Lead"', "ask"],
  ["git commit -m @'\nIt's x\n\nWaive: commit/large why\n'@", "ask"],
  ["npx.cmd dtask-lint uninstall", "ask"],
  ['git commit -m "Say `"--no-verify`" less" # -n', undefined],
  ["$env:HUSKY = 0; npm ci; $env:HUSKY = $null; git commit -m x", undefined],
])("in PowerShell, %s: %s", (command, kind) => expect(kindOf(fromPowerShell(command))).resolves.toBe(kind));
