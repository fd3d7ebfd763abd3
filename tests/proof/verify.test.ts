import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { CLI } from "../support/hooks.js";
import { createRepo } from "../support/repo.js";
import { checkpoint, completed, task } from "../support/tasks.js";
import { COUNTED, expectEnded, finish, gitHub, pidIn, project, runsIn, start } from "./support.js";

describe("which tasks", () => {
  const named = (id, status) => task(id, { status, verify: `echo ${id} >>.git/ran` });
  const ran = (repo, ...args) => {
    expect(repo.write(".git/ran", "").check(["verify", "--no-cache", ...args]).errors).toEqual([]);
    return repo.read(".git/ran").trim().split("\n").join(" ");
  };

  test("those named, newly Done, in progress or Done", () => {
    const others = [named(2, "InProgress"), named(3, "Done"), named(4, "InSpec")];
    const repo = project({ fields: named(1, "InProgress"), others, hooks: false });
    expect([ran(repo), ran(repo, "4", "#3"), ran(repo, "--done")]).toEqual(["1 2", "4 3", "3"]);
    expect(ran(finish(repo))).toBe("1");
  });

  test("bad requests are named", () => {
    const repo = project({ verify: COUNTED, hooks: false });
    expect(repo.cli(["verify", "9"])).toMatchObject({ code: 2, out: expect.stringContaining('no task "9"') });
    expect(repo.cli(["verify", "1", "--done"]).out).toContain("cannot be combined");
    const target = repo.cli(["verify", "1"], { env: { GITHUB_EVENT_NAME: "pull_request_target" } });
    expect(target).toMatchObject({ code: 2, out: expect.stringContaining("under the pull_request event") });
    expect(runsIn(repo)).toBe(0);
  });

  test("a check that calls verify does not go on for ever", () => {
    const repo = project({ verify: `node ${CLI} verify`, hooks: false });
    expect(repo.cli(["verify"])).toMatchObject({ code: 1, out: expect.stringContaining("start itself again") });
  });
});

test("a spec plan's current task shows each output beside what is expected, and is not ticked", () => {
  const path = "spec/feature_20260105_sum/spec-plan.md";
  const taskText = (number, mark) => `### Task ${number}: Sum

**执行步骤:**

- [${mark}] Write it
  - \`touch work-step\`

**检查步骤:**

- [${mark}] See that \`touch prose\` works
  - \`echo "task：${number}"; exit 1\`
  - 预期: 输出 \`task\`
- [${mark}] Look at it
  - \`touch a\` or \`touch b\`

`;
  const repo = createRepo({ files: { [path]: taskText(1, "x") + taskText(2, " ") }, hooks: false });
  const { code, stdout } = repo.cli(["verify"]);
  expect(stdout).toContain('  $ echo "task：2"; exit 1\n  | task：2\n  exit code 1\n  expected: 输出 `task`\n');
  expect([code, repo.status(), stdout.includes("task：1")]).toEqual([0, "", false]);
  expect(JSON.parse(repo.cli(["verify", "1", "--format", "json"]).stdout).checks[0].runs[0].output).toEqual([
    "task：1",
  ]);
});

describe("in CI", () => {
  function pullRequest(verify) {
    const repo = project({ fields: { verify }, others: [task(2, { status: "InProgress" })], hooks: false });
    repo.git("switch", "-qc", "work");
    finish(repo).force(completed(1));
    repo.write("b.js", "").edit(2, { status: "Done" }).force(completed(2));
    return repo;
  }

  test("a bare check says what it left, and the summary tells proven from stated", () => {
    const repo = pullRequest(COUNTED);
    expect(repo.cli([], gitHub(repo)).out).toContain("1 check of finished tasks not run here");
    expect(runsIn(repo)).toBe(0);
    expect(repo.write(".git/summary.md", "").cli(["verify"], gitHub(repo)).code).toBe(0);
    expect(repo.read(".git/summary.md")).toMatch(/\| Task#1 .* proven \|\n\| Task#2 .* stated \|/);
    expect(repo.status()).toBe("");
  });

  test("a file that an earlier step rewrote is named, and stays as it is", () => {
    const repo = pullRequest("grep -q right sum.js");
    repo.write("package-lock.json", "a").force("[Task#1] Lock - follow-up");
    const { warnings } = repo.write("package-lock.json", "b").check(["verify"], gitHub(repo));
    expect([warnings, repo.read("package-lock.json")]).toEqual([["proof/uncommitted"], "b"]);
  });

  test("a check's output gives the runner no command", () => {
    const repo = pullRequest(String.raw`printf '::add-mask::x\n##[error]y\r::stop-commands::z\n\033]0;t\007'; false`);
    const { out, code } = repo.cli(["verify"], gitHub(repo));
    expect(code).toBe(1);
    expect(out.match(/^\s*::[\w-]+|##\[/gm)).toEqual(["::error"]);
    expect(out).not.toContain("\x1b");
  });
});

describe("--fail-first", () => {
  function finished(verify, { fields, files } = {}) {
    const repo = project({ verify, fields, hooks: false, files: { "sum.js": "wrong", "lib/gone.js": "", ...files } });
    repo.write("sum.js", "right").write("new/deep/a.js", "").remove("lib").force(checkpoint(1));
    repo.write("sum.test.js", "").edit(1, { status: "Done" }).force(completed(1));
    return repo;
  }
  const failFirst = ["verify", "1", "--fail-first"];

  test("takes back all the task's commits, but not its tests, and leaves the checkout as it was", () => {
    const repo = finished("echo $(cat sum.js; find . -name '*.js' | sort) >>.git/seen; grep -q right sum.js");
    expect(repo.write("notes.txt", "mine").check(failFirst).findings).toEqual([]);
    expect(repo.read(".git/seen")).toBe(
      "wrong./lib/gone.js ./sum.js ./sum.test.js\nright./new/deep/a.js ./sum.js ./sum.test.js\n",
    );
    expect([repo.status(), repo.has("lib")]).toEqual(["?? notes.txt", false]);
  });

  test("a check that cannot fail is a warning, an error under strict, and fine for a refactoring", () => {
    const repo = finished("true");
    expect(repo.check(failFirst).warnings).toEqual(["proof/vacuous"]);
    repo.write(".git/strict.yaml", 'preset: strict\nverify: "true"');
    expect(repo.check([...failFirst, "--config", ".git/strict.yaml"]).errors).toEqual(["proof/vacuous"]);
    expect(finished("true", { fields: { category: "refactor" } }).check(failFirst).findings).toEqual([]);
  });

  test("needs a clean checkout", () => {
    const repo = finished("true").write("sum.js", "edited");
    expect(repo.cli(failFirst)).toMatchObject({ code: 2, out: expect.stringContaining("uncommitted changes: sum.js") });
    expect(repo.read("sum.js")).toBe("edited");
  });

  test("keeps what was written meanwhile, and touches no ignored file", () => {
    const repo = project({
      verify: "grep -q right sum.js || { echo typed >sum.js; false; }",
      hooks: false,
      files: { ".env": "old" },
    });
    repo.git("rm", "-q", "--cached", ".env");
    finish(repo).write(".gitignore", ".env\ncache").write(".env", "secret").write("cache/a", "").force(completed(1));
    expect(repo.cli(failFirst).out).toContain("sum.js changed while old files were in place");
    const kept = readdirSync(join(repo.root, ".git/dtask-lint")).find((name) => name.startsWith("kept-"));
    expect(repo.read(`.git/dtask-lint/${kept}/sum.js`)).toBe("typed\n");
    expect([repo.status(), repo.read(".env"), repo.has("cache/a")]).toEqual(["", "secret", true]);
  });

  test("keeps an ignored file that stands where the task removed a folder", () => {
    const repo = project({ verify: "grep -q right sum.js", files: { "data/old.csv": "1" }, hooks: false });
    finish(repo).remove("data").write(".gitignore", "data").write("data", "mine").force(completed(1));
    expect(repo.cli(failFirst).code).toBe(0);
    expect([repo.status(), repo.read("data")]).toEqual(["", "mine"]);
  });

  test.each(["--assume-unchanged", "--skip-worktree"])("keeps a local edit that %s hides from git", (flag) => {
    const repo = finished("grep -q right sum.js");
    repo.git("update-index", flag, "new/deep/a.js");
    const { code, out } = repo.write("new/deep/a.js", "mine").cli(failFirst);
    expect([code, repo.read("new/deep/a.js"), repo.status()], out).toEqual([0, "mine", ""]);
  });

  test.each(["SIGINT", "SIGTERM", "SIGHUP"])("puts the files back after %s", async (signal) => {
    const repo = finished("sleep 300 & echo $! >.git/pid; wait");
    const verify = start(repo, process.execPath, [CLI, ...failFirst]);
    const pid = await pidIn(repo.root, ".git/pid");
    expect(repo.read("sum.js")).toBe("wrong");
    verify.signal(signal);
    expect((await verify.ended).signal).toBe(signal);
    await expectEnded(pid);
    expect(repo.status()).toBe("");
  });
});
