import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { lint, load } from "@commitlint/core";
import { describe, expect, test } from "vitest";
import { toolFiles } from "../formats/tool-samples.js";
import { PROJECT } from "../support/hooks.js";
import { withRemote } from "../support/remote.js";
import { createRepo, expectRefused, rulesIn } from "../support/repo.js";
import { checkpoint, completed, task } from "../support/tasks.js";
import { COUNTED, expectEnded, FINISH, finish, lastMessage, pidIn, project, runsIn, start } from "./support.js";

const items = (count) => Array.from({ length: count }, (_, n) => `Given a page When it has ${n} rows Then it loads`);

describe("the run in commit-msg", () => {
  test("refuses a red check in spite of typed evidence, and writes the evidence of a green one", () => {
    const repo = project({
      verify: "echo expected right; grep -q right sum.js",
      others: [task(2, { blocked_by: [1] })],
    });
    const refused = finish(repo, "wrong").tryCommit(completed(1));
    expectRefused(refused, "proof/failed");
    expect(refused.out).toContain("`echo expected right; grep -q right sum.js` failed with exit code 1");
    expect(refused.out).toContain("  | expected right\n");
    expect(repo.tasks()[1].blocked_by).toEqual([1]);

    finish(repo).commit(FINISH);
    expect(lastMessage(repo)).toBe(`${FINISH}

Category: ui
Files: sum.js
Evidence: L3 (dtask-lint ran \`echo expected right; grep -q right sum.js\`: passed)
Acceptance: [x] GWT-1 PASS
Status: Done`);
    expect(repo.check(["--last"]).findings).toEqual([]);
  });

  test("runs the task's command, its script and the config's in the ledger's project, and equal ones once", () => {
    const log = (word) => `echo ${word} \${PWD##*/} >>../.git/log`;
    const repo = project({
      ledger: "web/.diwu/task.json",
      config: "ledger: web/.diwu/task.json",
      verify: log("config"),
      fields: { acceptance: items(3), verify: [log("task"), log("task"), log("config")] },
      files: { "web/.diwu/checks/task_1_verify.sh": `#!/bin/bash\n[[ 1 ]] && ${log("script")}` },
    });
    finish(repo).commit(FINISH);
    expect(repo.read(".git/log")).toBe("task web\nconfig web\nscript web\n");
    expect(lastMessage(repo)).toContain("ran `bash .diwu/checks/task_1_verify.sh`");
  });

  test("a manual item needs typed evidence, which stays beside the hook's", () => {
    const repo = finish(project({ fields: { acceptance: items(2), verify: [COUNTED, "manual"] } }));
    expectRefused(repo.tryCommit(FINISH), "message/evidence");
    expectRefused(repo.tryCommit(completed(1, "Evidence: L3 (dtask-lint ran `x`: passed)")), "message/evidence");
    expect(runsIn(repo)).toBe(0);
    repo.commit(completed(1, "Evidence: L1 (saw it)\nAcceptance: [x] GWT-2 PASS"));
    expect(lastMessage(repo)).toMatch(
      /L1 \(saw it\)\nAcceptance: \[x\] GWT-2 PASS\nEvidence: L3 .*\nAcceptance: \[x\] GWT-1 PASS\n/,
    );
    expect(repo.check(["--last"]).findings).toEqual([]);
  });

  test("a task without a check needs typed evidence, as does any when the rule is off", () => {
    expectRefused(finish(project()).tryCommit(FINISH), "message/evidence");
    const off = finish(project({ verify: COUNTED, config: "rules: {proof/failed: off}" }));
    expectRefused(off.tryCommit(FINISH), "message/evidence");
    off.commit(completed(1));
    expect(runsIn(off)).toBe(0);
  });

  test("in a trial, a red check is a warning and leaves no evidence", () => {
    const repo = finish(project({ verify: "false", config: "preset: report" }));
    expect(rulesIn(repo.commit(FINISH), "warning")).toEqual(["proof/failed", "message/evidence"]);
    expect(lastMessage(repo)).not.toContain("Evidence");
  });

  test("the commit cannot replace the config's command", () => {
    const repo = finish(project({ verify: "false" })).write("dtask-lint.yaml", 'verify: "true"');
    expectRefused(repo.tryCommit(FINISH), "proof/failed");
  });

  test("fills in the editor's draft", () => {
    const repo = finish(project({ verify: "true" }));
    repo.git("add", "-A");
    repo.git("commit");
    expect(lastMessage(repo).match(/^Evidence.*/gm)).toEqual(["Evidence: L3 (dtask-lint ran `true`: passed)"]);
  });

  test("under a free header, the message stays good for commitlint whatever the command is", async () => {
    const verify = `echo "1 failed, not run \x1b[31m" \n# ${"long ".repeat(40)}`;
    const repo = project({
      verify,
      config: "untagged: allow",
      fields: { acceptance: items(12) },
      others: [task(2, { status: "InProgress" })],
    });
    finish(repo).edit(2, { status: "Done" }).commit("feat(sum): add it\n\nWhy.\n\nCo-Authored-By: A <a@example.com>");
    const message = lastMessage(repo);
    expect(message).toMatch(/^Task: 1 completed\nTask: 2 completed\nEvidence: L3 .*\\u001b.*\nAcceptance: task 1 /m);
    const { rules, parserPreset } = await load(
      { extends: [join(PROJECT, "node_modules/@commitlint/config-conventional/lib/index.js")] },
      { cwd: repo.root },
    );
    const { errors, warnings } = await lint(message, rules, { parserOpts: parserPreset.parserOpts });
    expect([...errors, ...warnings]).toEqual([]);
    expect(repo.check(["--last"]).findings).toEqual([]);
  });

  test("is the evidence of diwu-flow's closeout commit", () => {
    const repo = project({
      ledger: ".diwu/dtask.json",
      verify: COUNTED,
      config: 'ignore: {subjects: ["— closeout$"]}',
    });
    const closeout = "[功能] Session 2027-01-02-110000 — closeout";
    expectRefused(finish(repo, "wrong").tryCommit(closeout), "proof/failed");
    finish(repo).commit(closeout);
    expect(repo.check(["--last"]).errors).toEqual([]);
  });

  test("proves a task of an untracked ledger", () => {
    const repo = project({ verify: COUNTED, files: { ".gitignore": "task.json" } });
    expectRefused(finish(repo, "wrong").tryCommit(FINISH), "proof/failed");
    finish(repo).commit(FINISH);
    expect(lastMessage(repo)).toContain("dtask-lint ran");
  });

  test("a check that uses git elsewhere leaves this commit alone", () => {
    const verify = "cd $(mktemp -d .git/x.XXXXXX) && git init -q && touch stray && git add -A && git commit -qm x";
    const repo = project({ verify, files: { "sum.js": "" } });
    finish(repo).git("commit", "-am", FINISH);
    expect(repo.git("show", "--name-only", "--format=")).toBe("sum.js\ntask.json");
  });

  test("names the files on disk that the commit lacks", () => {
    const repo = finish(project({ verify: "test -f helper.js" }));
    repo.git("add", "-A");
    const result = repo.write("helper.js", "").tryGit(["commit", "-m", FINISH]);
    expect(result.out).toMatch(/warning: .* helper\.js .*\[proof\/uncommitted\]/);
    expect(result.code).toBe(0);
  });

  test.each(["SIGINT", "SIGKILL"])("%s ends the check's children, and nothing is committed", async (signal) => {
    const repo = finish(
      project({ verify: "sleep 300 & echo $! >.git/pid; wait", others: [task(2, { blocked_by: [1] })] }),
    );
    repo.git("add", "-A");
    const commit = start(repo, "git", ["commit", "-m", FINISH]);
    const pid = await pidIn(repo.root, ".git/pid");
    commit.signal(signal);
    await commit.ended;
    await expectEnded(pid);
    expect(lastMessage(repo)).toBe("[Plan] Start");
    if (signal === "SIGINT")
      expect([repo.read(".git/dtask-lint/refused-message"), repo.tasks()[1].blocked_by]).toEqual([`${FINISH}\n`, [1]]);
  });

  test("a check that hangs is refused when its time is up", () => {
    const result = finish(project({ verify: "sleep 300", config: "verifyTimeout: 1" })).tryCommit(FINISH);
    expectRefused(result, "proof/failed");
    expect(result.out).toContain("did not end within 1 s");
  });
});

describe("a remembered pass", () => {
  test("serves a commit after verify, and a new message; an edit runs the check again", () => {
    const repo = project({ verify: COUNTED, files: { "old.js": "" } });
    repo.write("sum.js", "right").write('a "b"\n c.js', "", 0o755).remove("old.js");
    symlinkSync("sum.js", join(repo.root, "link"));
    expect(repo.cli(["verify"]).code).toBe(0);
    repo.commit(checkpoint(1));
    finish(repo).write("recording.md", "notes").commit(FINISH);
    repo.commit(`${lastMessage(repo)}\n\nMore words.`, "--amend");
    expect(runsIn(repo)).toBe(1);
    expect(lastMessage(repo).match(/^(?:Evidence|Acceptance)/gm)).toHaveLength(2);

    expectRefused(repo.write("sum.js", "wrong").tryCommit(lastMessage(repo), "--amend"), "proof/failed");
    expect(runsIn(repo)).toBe(2);
  });

  test.each([
    ["deploy/task.yaml", "task.json"],
    ["src/task.json", "task.json"],
    ["prd.json", "task.json"],
    ["feature_list.json", "task.json"],
    [".claude/hooks/guard.sh", ".claude/task.json"],
  ])("does not outlast an edit of %s, which is no task list", (path, ledger) => {
    const repo = project({ ledger, verify: `grep -q right ${path}` });
    expect(repo.write(path, '{"name": "right"}').write("sum.js", "").cli(["verify"]).code).toBe(0);
    expectRefused(finish(repo.write(path, '{"name": "wrong"}')).tryCommit(FINISH), "proof/failed");
  });

  test("is not kept when the files change during the run, or the script does", () => {
    const script = ".diwu/checks/task_1_verify.sh";
    const repo = project({ ledger: ".diwu/task.json", files: { "sum.js": "a", [script]: "true" } });
    expect(repo.cli(["verify"]).code).toBe(0);
    expect(repo.write(script, "false").cli(["verify"]).code).toBe(1);
    repo.write(script, "echo >>.git/runs; echo b >sum.js").cli(["verify"]);
    repo.write("sum.js", "a").cli(["verify"]);
    expect(runsIn(repo)).toBe(2);
  });
});

test("a checkpoint, a refusal, a check, a push, a merge and a cherry-pick run nothing", () => {
  const { repo } = withRemote([task(1, { status: "InProgress", verify: COUNTED })]);
  repo.git("switch", "-qc", "work");
  repo.write("sum.js", "half").commit(checkpoint(1));
  expectRefused(finish(repo).tryCommit(checkpoint(1)), "message/status");
  expect(repo.check(["--message", FINISH]).errors).toEqual([]);
  repo.force(completed(1, "Category: ui\nFiles: sum.js\nEvidence: L3 (npm test)\nStatus: Done"));
  expect(repo.check().errors).toEqual([]);
  repo.git("push", "-q", "origin", "work");
  for (const steps of [
    [["merge", "--no-ff", "--no-edit", "work"]],
    [
      ["merge", "--squash", "work"],
      ["commit", "--no-edit"],
    ],
    [["cherry-pick", "-e", "main..work"]],
  ]) {
    repo.git("switch", "-q", "--detach", "main");
    for (const args of steps) repo.git(...args);
    expect(repo.tasks()[0].status).toBe("Done");
  }
  expect(runsIn(repo)).toBe(0);
});

describe("other formats", () => {
  const play = (repo, format, done) => {
    const tasks = ["Write a failing test", "Make it pass"].map((title, index) => ({ title, done: index < done }));
    for (const [path, text] of Object.entries(toolFiles(format, tasks))) repo.write(path, text);
    return repo;
  };
  const started = (format) => {
    const repo = play(createRepo({ config: `verify: ${JSON.stringify(COUNTED)}` }), format, 0);
    repo.force("Plan");
    return repo;
  };

  test.each(["speckit", "openspec", "kiro"])("%s: the check runs when the last box is ticked", (format) => {
    const repo = started(format);
    play(repo, format, 1).commit("Add the test");
    expectRefused(play(repo, format, 2).tryCommit("Add the code"), "proof/failed");
    repo.write("sum.js", "right").commit("Add the code");
    expect(lastMessage(repo)).toMatch(/^Add the code\n\nEvidence: L3 .*$/);
    repo.write("sum.js", "wrong").write("dtask-lint.yaml", `plans: {${format}: false}`).commit("Break it");
    expect(repo.check(["verify", "--from", "HEAD~3"]).errors).toEqual(["proof/failed"]);
  });

  test("a feature list: it runs when a feature passes", () => {
    const list = (passes) =>
      JSON.stringify([{ id: "F1", category: "core", description: "Sum", steps: ["Add"], passes }]);
    const repo = createRepo({
      config: `verify: ${JSON.stringify(COUNTED)}`,
      files: { "feature_list.json": list(false) },
    });
    expectRefused(repo.write("feature_list.json", list(true)).tryCommit("Add the sum"), "proof/failed");
    repo.write("sum.js", "right").commit("Add the sum");
  });

  test.each(["taskmaster", "backlog", "ralph"])("%s: it runs for each finished task", (format) => {
    const repo = play(started(format), format, 1);
    expect(repo.check(["verify"]).errors).toEqual(["proof/failed"]);
    expectRefused(repo.tryCommit("Finish the first"), "proof/failed");
  });
});
