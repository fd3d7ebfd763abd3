import { expect, test } from "vitest";
import { findCaller } from "../../src/git/caller.js";
import { commandToRetry } from "../../src/hooks/retry.js";
import { createRepo } from "../support/repo.js";
import { checkpoint, task } from "../support/tasks.js";

const working = () => createRepo({ tasks: [task(1, { status: "InProgress" })], files: { "a.ts": "1" } });

test("the retry keeps the author, the date, the sign-off and a line that starts with #", () => {
  const repo = working().write("a.ts", "2");
  const flags = ["-sa", "--author", "O'Neil <o@example.com>", "--date=2020-02-03T04:05:06Z"];
  const [, line] = /try again: (.*)/.exec(repo.tryGit(["commit", ...flags, "-m", "wip\n\n#12 is fixed"]).out);
  const editor = `sed -i.bak '1s/wip/${checkpoint(1)}/'`;
  expect(repo.run("sh", ["-c", line], { env: { GIT_EDITOR: editor } }).code).toBe(0);
  expect(repo.git("log", "-1", "--format=%an %as")).toBe("O'Neil 2020-02-03");
  expect(
    repo
      .git("log", "-1", "--format=%b")
      .match(/^(#|Signed).*/gm)
      .sort(),
  ).toEqual(["#12 is fixed", "Signed-off-by: Test Author <author@example.com>"]);
});

test.each([[["-c", "user.name=Other", "commit", "-am", "wip"]], [["commit", "--pathspec-from-file=-", "-m", "wip"]]])(
  "git %j gets no command, and its message is kept",
  (args) => {
    const repo = working().write("a.ts", "2");
    const { out } = repo.tryGit(args, { input: "a.ts\n" });
    expect(out).not.toContain("try again");
    expect(repo.read(/-F (\S+)/.exec(out)[1])).toBe("wip\n");
  },
);

test.each([
  ["git commit -m fix -Wall warnings", "fix -Wall warnings", "git commit -e -F kept"],
  ["git commit --amend -am fix it", "fix it\n", "git commit --amend -a -e -F kept"],
  ["git commit -m fix it --amend", "fix it", undefined],
  ["git commit -m fix a.ts", "fix", undefined],
  ["git commit a b.ts -m fix", "fix", undefined],
  ["git commit --author=A B <a@b> -m fix", "fix", undefined],
  ["git commit -a", "fix", "git commit -a -e -F kept"],
])("with words from ps, %s", (line, message, command) => {
  const caller = findCaller(() => ({ parent: 1, words: line.split(" "), isRough: true }));
  expect(commandToRetry(caller, message, "kept")).toBe(command);
});
