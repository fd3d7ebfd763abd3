import { describe, expect, test } from "vitest";
import { findCaller, fromPs } from "../../src/git/caller.js";
import { createRepo, expectRefused, rulesIn } from "../support/repo.js";
import { checkpoint, completed, task } from "../support/tasks.js";

const working = () => createRepo({ tasks: [task(1, { status: "InProgress" }), task(2, { blocked_by: [1] })] });
const finishing = () => working().edit(1, { status: "Done" }).write("a.ts", "a");
const stored = (repo) => repo.git("log", "-1", "--format=%B");
const FULL = "[Task#1] Task 1 - completed\n\nCategory: ui\nFiles: a.ts\nEvidence: L3 (npm test)\nStatus: Done";

/** Commits with an editor that runs a shell line on the message file, "$1". */
function withEditor(repo, line, ...flags) {
  repo.write(".git/editor", `#!/bin/sh\n${line}\n`, 0o755).git("add", "-A");
  return repo.tryGit(["commit", ...flags], { env: { GIT_EDITOR: `${repo.root}/.git/editor` } });
}
const fillEvidence = `sed 's/^Evidence: *$/Evidence: L3 (npm test)/' "$1" > "$1.new" && mv "$1.new" "$1"`;

describe("completing the message", () => {
  test("the least that a user types becomes the whole message, and trailers stay last", () => {
    const repo = finishing();
    repo.commit(completed(1), "--trailer", "Reviewed-on: paper");
    expect(stored(repo)).toBe(`${FULL}\nReviewed-on: paper`);
    expect(repo.check(["--last"]).findings).toEqual([]);
  });

  test("the editor opens on all but the evidence", () => {
    const repo = finishing();
    expectRefused(withEditor(repo, ":"), "message/evidence");
    expect(withEditor(repo, fillEvidence).code).toBe(0);
    expect(stored(repo)).toBe(FULL);
  });

  test("emptying the message aborts quietly", () => {
    const repo = finishing();
    expect(withEditor(repo, ': > "$1"')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("the message is empty"),
    });
    expect(repo.tasks("")[1].blocked_by).toEqual([1]);
  });

  test("a refusal prints a message that passes, and keeps the refused one", () => {
    const repo = finishing();
    const { out } = repo.tryCommit("did the thing\n\nEvidence: L3 (npm test)");
    expect(out).toContain(FULL.replace("\n\n", "\n\ndid the thing\n\n").replace(/^(?=.)/gm, "    "));
    expect(repo.read(/-F (\S+)/.exec(out)[1])).toContain("did the thing");
    repo.commit(FULL);
  });

  test.each(["[Task#1] - completed", "[Task#1]", "[Task#]"])("the [Plan] header offered for %s passes", (header) => {
    const repo = createRepo({ tasks: [task(1)] }).edit(1, { note: "agreed" });
    const [offered] = repo.tryCommit(header).out.match(/\[Plan\] .*/);
    expect(offered).toBe("[Plan] <subject>");
    repo.commit(offered.replace("<subject>", "Add a note"));
  });

  test("the printed placeholder is no evidence", () => {
    const repo = finishing();
    const suggested = /^ {4}\[Task.*Status: Done/ms.exec(repo.tryCommit("done").out)[0].replace(/^ {4}/gm, "");
    expectRefused(repo.tryCommit(suggested), "message/evidence");
  });

  test("--edit and --message judge against the index and rewrite nothing", () => {
    const repo = finishing().write(".git/message", completed(1));
    expect(repo.check(["--edit", ".git/message"]).errors).toEqual(["message/status"]);
    repo.git("add", "-A");
    expect(repo.check(["--edit", ".git/message"]).errors).toEqual([]);
    expect(repo.check(["--message", "-"], { input: checkpoint(1) }).errors).toEqual(["message/status"]);
    expect(repo.read(".git/message")).toBe(completed(1));
  });
});

describe("--amend", () => {
  test.each([
    [["--amend", "--no-edit"]],
    [["--amend", "-m", completed(1, "Evidence: L1 (ran it)")]],
    [["-m", completed(1), "--am"]],
    [["--amend", "--reset-author", "--no-edit"]],
  ])("%j is judged against HEAD's parent", (flags) => {
    const repo = finishing();
    repo.commit(completed(1));
    repo.git("commit", ...flags);
    repo.write("b.ts", "b").git("add", "b.ts");
    repo.git("commit", ...flags);
    expect(stored(repo)).toContain("Files: a.ts, b.ts");
    expect(repo.check(["--last"]).findings).toEqual([]);
  });

  test("through an alias, and on the first commit", () => {
    const repo = working();
    repo.git("config", "alias.redo", "commit --amend --no-edit");
    repo.setTasks([task(5)]).git("redo", "-a");
    expect(repo.git("rev-list", "--count", "HEAD")).toBe("1");
  });

  test("a second completion in the same second, or a message that says --amend, is no amend", () => {
    const repo = finishing();
    const env = { GIT_AUTHOR_DATE: "2026-01-01T00:00:00Z" };
    repo.git("add", "-A");
    repo.tryGit(["commit", "-m", completed(1)], { env });
    expectRefused(
      repo.tryGit(["commit", "--allow-empty", "-m", completed(1), "-m", "--amend"], { env }),
      "message/already-done",
    );
  });

  test("an amend that hides the completion is refused", () => {
    const repo = finishing();
    repo.commit(completed(1));
    expectRefused(repo.tryCommit("[Task#1] Task 1 - follow-up", "--amend"), "message/status");
  });

  test("an amended merge keeps all its parents", () => {
    const repo = working();
    repo.git("switch", "-qc", "side");
    repo.edit(1, { status: "Done" }).commit(completed(1));
    repo.git("switch", "-q", "main");
    repo.git("merge", "--no-ff", "--no-edit", "side");
    repo.write("b.ts", "b").commit("Take in the side branch", "--amend");
    expect(repo.git("log", "-1", "--format=%p").split(" ")).toHaveLength(2);
  });

  test("where nothing tells, only what is wrong both ways is refused", () => {
    const repo = finishing();
    repo.commit(completed(1));
    const hook = (message) =>
      repo.write(".git/message", message).tryGit(["hook", "run", "commit-msg", "--", ".git/message"]);
    expect(hook(completed(1)).code).toBe(0);
    expect(hook("[Task#1] Task 1 - follow-up").code).toBe(0);
    expectRefused(hook(checkpoint(1)), "message/status");

    repo.edit(1, { status: "InProgress" }).git("add", "-A");
    repo.git("hook", "run", "pre-commit");
    expect(repo.tasks("")[1].blocked_by).toEqual([1]);
  });

  test.each([
    ["git commit --amend -m x", true],
    ["git -c a=b commit -a --am", true],
    ["git commit -m x", false],
    ["git commit -m explain --amend here", undefined],
  ])("with ps alone, %s amends: %s", (line, amends) => {
    expect(fromPs(process.pid)).toMatchObject({ parent: process.ppid, isRough: true });
    expect(findCaller(() => ({ parent: 1, words: line.split(" "), isRough: true })).amends).toBe(amends);
  });
});

describe("what git will store is judged", () => {
  const PARALLEL =
    "[Task#1] Task 1 - completed (并行)\n\n## 子代理 A (auth)\nFiles: a.ts\nEvidence: L3 (tests)\nAcceptance: [x] GWT-1 PASS";

  test("the diff of commit -v is not part of the message", () => {
    const repo = finishing().write("a.ts", `x\nEvidence: L3 (in the diff)\n${"long ".repeat(300_000)}`);
    repo.write("latin.txt", Buffer.from([0xe9, 0x0a]));
    expectRefused(withEditor(repo, ":", "-v"), "message/evidence");
    expect(withEditor(repo, fillEvidence, "-v").code).toBe(0);
    expect(stored(repo)).toBe(FULL.replace("a.ts", "a.ts, latin.txt"));
  });

  test.each([";", "auto"])("core.commentChar %s", (mark) => {
    const repo = finishing();
    repo.git("config", "core.commentChar", mark);
    // Newer git passes over a "#" line at the very end when it picks the mark.
    const flags = mark === "auto" ? ["-e", "-m", completed(1).replace("\nEvidence", "\n#1 note$&")] : [];
    expect(
      withEditor(repo, `${fillEvidence}; { echo '; first'; cat "$1"; } > "$1.new"; mv "$1.new" "$1"`, ...flags).code,
    ).toBe(0);
    expect(stored(repo).replace("\n#1 note", "")).toBe(FULL);
  });

  test("commit.cleanup decides whether a marked line is the header", () => {
    const repo = finishing();
    repo.git("config", "core.commentChar", ";");
    expect(rulesIn(repo.tryCommit(`; note\n${completed(1)}`))).toContain("message/header");
    repo.git("config", "commit.cleanup", "strip");
    repo.commit(`; note\n${completed(1)}`);
    expect(stored(repo)).toBe(FULL);
  });

  test("## lines survive -m, and the verdict is the same when an editor strips them", () => {
    const repo = finishing();
    repo.commit(PARALLEL);
    expect(stored(repo)).toBe(`${PARALLEL}\nStatus: Done`);
    expect(withEditor(repo, ":", "--amend").code).toBe(0);
    expect(stored(repo)).not.toContain("##");
    expect(repo.check(["--last"]).findings).toEqual([]);
  });
});

describe("exemptions go by fact", () => {
  test.each(["Merge branch 'x'", 'Revert "x"', 'Revert "[Plan] Start"', "v1.2.3", "[Plan] Sneak code in"])(
    "%s is not exempt by its words",
    (subject) => {
      expectRefused(working().write("a.ts", "a").tryCommit(subject), "message/header");
    },
  );

  test("a release, a listed author and a listed subject pass, but may not finish a task", () => {
    const repo = createRepo({ tasks: [task(1)], config: 'ignore: {subjects: ["^WIP"]}' });
    repo.write("package.json", "{}").write("CHANGELOG.md", "1").write("Cargo.lock", "1").commit("v1.2.3");
    repo.write("a.ts", "a").commit("Bump a", "--author", "dependabot[bot] <bot@example.com>");
    expectRefused(
      repo.write("a.ts", "b").tryCommit("Bump a", "--author", "agent[bot] <bot@example.com>"),
      "message/header",
    );
    repo.commit("WIP things");
    expect(repo.check(["--all"]).findings).toEqual([]);
    expectRefused(repo.edit(1, { status: "Done" }).tryCommit("WIP more"), "message/evidence");
  });

  test("only the first commit to add the config is the set-up commit", () => {
    const repo = working();
    repo.write("dtask-lint.yaml", "").write("a.ts", "a").commit("Set up the gate");
    repo.remove("dtask-lint.yaml").commit("[Plan] Drop the config");
    expectRefused(repo.write("dtask-lint.yaml", "").write("a.ts", "b").tryCommit("Set it up again"), "message/header");
  });

  test("untagged: allow passes other commits, but not a malformed task header", () => {
    const repo = createRepo({ tasks: [task(1)], config: "untagged: allow" });
    repo.write("a.ts", "a").commit("chore: tidy");
    expectRefused(repo.write("a.ts", "b").tryCommit("[Task#1] Task 1"), "message/header");
  });

  test("a fixup passes at commit time and not in a range", () => {
    const repo = finishing();
    repo.git("add", "-A");
    repo.git("commit", "--fixup", "HEAD");
    expect(repo.check(["--last"]).errors).toEqual(["message/unnamed-completion", "message/evidence", "message/fixup"]);
  });
});

describe("waivers", () => {
  const edit = (config) => createRepo({ tasks: [task(1)], config }).edit(1, { title: "Other" });
  const WAIVED = "[Plan] Reword\n\nWaive: change/locked-field a typo";

  test("lift one rule, and show in every report", () => {
    const repo = edit();
    expect(repo.tryCommit("[Plan] Reword").out).not.toMatch(/waive|no-verify/i);
    expectRefused(repo.tryCommit("[Plan] Reword\n\nWaive: change/locked-field"), "change/locked-field");
    expect(repo.commit(WAIVED).out).toContain("waived: a typo");
    expect(repo.check(["--last"])).toMatchObject({ errors: [], warnings: ["change/locked-field"] });
  });

  test("lift no ledger rule, and none when turned off", () => {
    expectRefused(edit("waivers: false").tryCommit(WAIVED), "change/locked-field");
    const repo = createRepo({ tasks: [task(1)] }).edit(1, { blocked_by: [9] });
    repo.force("[Plan] Link\n\nWaive: deps/unknown it will come");
    expect(repo.check(["--last"]).errors).toEqual(["deps/unknown"]);
  });
});

test("git's display settings, literal pathspecs and SHA-256 change no verdict", () => {
  const repo = createRepo({
    tasks: [task(1, { status: "InProgress" })],
    files: { "旧.ts": "line\n".repeat(3000) },
    init: ["--object-format=sha256"],
  });
  const settings = {
    "log.showSignature": "true",
    "diff.renames": "copies",
    "core.quotePath": "true",
    "color.ui": "always",
    "diff.external": "false",
    "diff.relative": "true",
    "diff.noprefix": "true",
    "i18n.logOutputEncoding": "UTF-16",
    "log.follow": "true",
  };
  for (const [name, value] of Object.entries(settings)) repo.git("config", name, value);
  repo.git("mv", "旧.ts", "新.ts");
  repo.edit(1, { status: "Done" }).git("--literal-pathspecs", "commit", "-qam", completed(1));
  repo.git("commit", "-q", "--amend", "--no-edit");
  expect(repo.check(["--last"]).findings).toEqual([]);
  expectRefused(repo.write("a.ts", "a").tryCommit(completed(1)), "message/already-done");
});

test.each([
  [["-a"], ["a b.ts", "c.ts"]],
  [["--", "a b.ts"], ["a b.ts"]],
  [["c.ts"], ["c.ts"]],
])("the line that a refusal offers repeats git commit %j", (args, committed) => {
  const repo = working().write("a b.ts", "1").write("c.ts", "1");
  repo.commit(checkpoint(1));
  repo.write("a b.ts", "2").write("c.ts", "2");
  const [, line] = /try again: (.*)/.exec(repo.tryGit(["commit", "-m", "wip", ...args]).out);
  repo.write(".git/mended", checkpoint(1));
  expect(repo.run("sh", ["-c", line], { env: { GIT_EDITOR: "cp .git/mended" } }).code).toBe(0);
  expect(repo.git("show", "--name-only", "--format=").split("\n")).toEqual(committed);
});
