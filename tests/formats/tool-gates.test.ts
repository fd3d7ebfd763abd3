import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { createRepo, expectRefused, Repo, rulesIn, scratch } from "../support/repo.js";
import { TOOLS, toolFiles } from "./tool-samples.js";

const [FORM, LIMIT, MAIL] = ["Add the login form", "Lock the account", "Send a welcome mail"].map((title) => ({
  title,
}));
const done = (task) => ({ ...task, done: true });

describe.each(Object.keys(TOOLS))("%s", (format) => {
  const filesOf = (...tasks) => toolFiles(format, tasks);
  const write = (repo, ...tasks) =>
    Object.entries(filesOf(...tasks)).reduce((_, [path, text]) => repo.write(path, text), repo);
  const twice = [FORM, { ...LIMIT, id: "1" }];
  const [path, text] = Object.entries(filesOf(...twice)).at(-1);

  test("an id used twice is blocked in an agent's edit, a push, CI and the file by itself", () => {
    const repo = createRepo({ files: filesOf(FORM) });
    const call = {
      hook_event_name: "PreToolUse",
      tool_name: "Write",
      cwd: repo.root,
      tool_input: { file_path: join(repo.root, path), content: text },
    };
    const guard = repo.cli(["hook", "claude"], { input: JSON.stringify(call) });
    expect(guard.out).toContain("ledger/duplicate-id");
    expect(guard.out).not.toContain("dtask-lint add");

    write(repo, ...twice).force("Plan more");
    repo.git("init", "--quiet", "--bare", ".git/remote");
    expectRefused(repo.tryGit(["push", ".git/remote", "main"]), "ledger/duplicate-id");
    const env = { CI: "true", GITLAB_CI: "true", CI_COMMIT_BEFORE_SHA: repo.git("rev-parse", "HEAD~") };
    expect(repo.check([], { env }).errors).toContain("ledger/duplicate-id");
    expect(write(new Repo(scratch()), ...twice).check([path]).errors).toEqual(["ledger/duplicate-id"]);
  });

  test("a merge passes with both sides' ticks, and is warned of when it drops one", () => {
    const repo = createRepo({ files: filesOf(FORM, MAIL, LIMIT) });
    repo.git("checkout", "--quiet", "-b", "side");
    write(repo, done(FORM), MAIL, LIMIT).force("Add the form");
    repo.git("checkout", "--quiet", "main");
    write(repo, FORM, MAIL, done(LIMIT)).force("Lock");
    repo.git("merge", "--no-verify", "--no-edit", "side");
    expect(repo.check(["--last"]).findings).toEqual([]);
    repo.git("reset", "--quiet", "--hard", "HEAD~");
    repo.git("merge", "--no-verify", "--no-edit", "--strategy=ours", "side");
    expect(repo.check(["--last"]).warnings).toEqual(format === "kiro" ? [] : ["change/reopened"]);
  });

  test("init adds no ledger, the commands answer, and the config's check proves the last tick", () => {
    const repo = createRepo({ files: filesOf(done(FORM), LIMIT), hooks: false });
    expect(repo.cli(["init"]).code).toBe(0);
    expect(repo.has("task.json")).toBe(false);
    repo.write("dtask-lint.yaml", "verify: test -f lock.ts\n").commit("Set up dtask-lint");
    expect(repo.cli(["status"]).out).toContain("1 of 2 done");
    for (const command of ["next", "graph"]) expect(repo.cli([command]).out).toContain(LIMIT.title);

    expect(rulesIn(write(repo, done(FORM), done(LIMIT)).tryCommit("Lock"))).toEqual(["proof/failed"]);
    repo.write("lock.ts", "").commit("Lock");
    expect(repo.cli(["verify", "--from", "HEAD~"]).code).toBe(0);
  });
});
