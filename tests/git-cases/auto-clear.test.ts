import { lstatSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { createRepo, expectRefused, Repo, rulesIn, scratch } from "../support/repo.js";
import { checkpoint, completed, ledgerText, task } from "../support/tasks.js";

const pair = (status = "InReview", blockers = [1]) => [task(1, { status }), task(2, { blocked_by: blockers })];
const LOG_LINE = "Task#2 阻塞解除：Task#1 已完成\n";
const withLog = () => createRepo({ tasks: pair(), config: "workLog: log.md", files: { "log.md": "# Log\n" } });
const ON_A_DRAFT = [task(3, { blocked_by: [4] }), task(4, { status: "InDraft" })];
const blockersOf = (tasks) => tasks[1].blocked_by;
const before = (repo, hook, line) =>
  repo.write(`.git/hooks/${hook}`, repo.read(`.git/hooks/${hook}`).replace("\n", `\n${line}\n`));
const after = (repo, hook, line) => repo.write(`.git/hooks/${hook}`, `${repo.read(`.git/hooks/${hook}`)}${line}\n`);

describe("the index is what is judged", () => {
  const cycle = [task(1, { blocked_by: [2] }), task(2, { blocked_by: [1] })];

  test("a staged cycle is refused though the file on disk has none", () => {
    const repo = createRepo({ tasks: pair("InSpec") });
    repo.setTasks(cycle).git("add", "-A");
    repo.setTasks(pair("InSpec"));
    expectRefused(repo.tryGit(["commit", "-m", "[Plan] Link"]), "deps/cycle");
  });

  test("a cycle on disk does not stop a sound staged ledger", () => {
    const repo = createRepo({ tasks: pair("InSpec", []) });
    repo.setTasks(pair("InSpec")).git("add", "-A");
    repo.setTasks(cycle).git("commit", "-m", "[Plan] Link");
    expect(repo.tasks()).toEqual(cycle);
  });

  test("commit -a judges the temporary index", () => {
    const repo = createRepo({ tasks: pair("InSpec") });
    expectRefused(repo.setTasks(cycle).tryGit(["commit", "-am", "[Plan] Link"]), "deps/cycle");
  });
});

describe("auto-clear", () => {
  test.each([
    ["plain", [], true],
    ["-a", ["-a"], false],
    ["-i", ["-i", "task.json"], false],
    ["<path>", ["task.json"], false],
  ])("commit %s clears in the commit, on disk and in the index", (_, flags, adds) => {
    const repo = withLog().edit(1, { status: "Done" });
    if (adds) repo.git("add", "-A");
    const { out, code } = repo.tryGit(["commit", "-m", completed(1), ...flags]);
    expect(code, out).toBe(0);
    expect(out).toContain("Task#2 unblocked: Task#1 is done");
    expect(out).not.toContain("deps/done");
    expect(repo.read("task.json")).toBe(ledgerText(pair("Done", [])));
    expect(repo.read("log.md")).toBe(`# Log\n${LOG_LINE}`);
    expect(repo.status()).toBe("");
  });

  test("a commit that only adds a Done id is not emptied, and warns", () => {
    const repo = createRepo({ tasks: pair("Done", []) }).setTasks(pair("Done"));
    const { out, code } = repo.tryCommit("[Plan] Link");
    expect(code, out).toBe(0);
    expect(out).toContain("deps/done");
    expect(repo.tasks("HEAD")).toEqual(pair("Done"));
    expect(repo.status()).toBe("");
  });

  test("a refusal puts back an index whose ledger the clear had made HEAD's again", () => {
    const repo = createRepo({ tasks: pair("Done", []) }).setTasks(pair("Done"));
    expectRefused(repo.write("a.ts", "code\n").tryCommit("work"), "message/header");
    expect(repo.tasks("")).toEqual(pair("Done"));
  });

  test("unstaged edits stay on disk and out of the commit", () => {
    const repo = createRepo({ tasks: pair() });
    repo.edit(1, { status: "Done" }).git("add", "-A");
    repo.edit(2, { note: "mine" }).git("commit", "-m", completed(1));
    expect(repo.tasks("HEAD")).toEqual(pair("Done", []));
    expect(repo.tasks()[1]).toMatchObject({ note: "mine", blocked_by: [] });
    expect(repo.git("stash", "list")).toBe("");
  });

  test("unstaged edits that do not parse stay to the byte, and nothing is cleared", () => {
    const repo = createRepo({ tasks: pair() });
    repo.edit(1, { status: "Done" }).git("add", "-A");
    const broken = `${repo.read("task.json")}half a thought`;
    const result = repo.write("task.json", broken).tryGit(["commit", "-m", completed(1)]);
    expect(rulesIn(result, "warning")).toContain("deps/done");
    expect(repo.read("task.json")).toBe(broken);
    expect(repo.tasks("HEAD")).toEqual(pair("Done"));
  });

  test("an id that is no longer Done on disk stays there", () => {
    const repo = createRepo({ tasks: pair() });
    repo.edit(1, { status: "Done" }).git("add", "-A");
    repo.edit(1, { status: "InReview" }).git("commit", "-m", completed(1));
    expect(repo.tasks()).toEqual(pair());
  });

  test.each([
    ["plain", [], "M  task.json"],
    ["-a", ["-a"], " M task.json"],
    ["<path>", ["task.json"], " M task.json"],
  ])("a refusal of commit %s leaves the disk and the index as they were", (_, flags, status) => {
    const repo = withLog().edit(1, { status: "Done" });
    if (flags.length === 0) repo.git("add", "-A");
    expectRefused(repo.tryGit(["commit", "-m", completed(1, "No evidence."), ...flags]), "message/evidence");
    expect([repo.read("task.json"), repo.read("log.md")]).toEqual([ledgerText(pair("Done")), "# Log\n"]);
    expect(repo.status()).toBe(status);
  });

  test("a refusal removes the log that the clear began, and keeps what a later formatter did", () => {
    const repo = createRepo({ tasks: pair(), config: "workLog: log.md" });
    after(repo, "pre-commit", "sed -i.bak 's/^  //' task.json; rm task.json.bak; git add task.json");
    expectRefused(repo.edit(1, { status: "Done" }).tryCommit(completed(1, "No evidence.")), "message/evidence");
    expect([repo.tasks(), repo.tasks("")]).toEqual([pair("Done"), pair("Done")]);
    expect(repo.read("task.json")).toMatch(/^"tasks"/m);
    expect(repo.status()).toBe("M  task.json");
  });

  test("commit <path> keeps the staged lines of a log that it leaves out", () => {
    const repo = withLog().write("log.md", "# Log\nmine\n");
    repo.git("add", "log.md");
    repo.edit(1, { status: "Done" }).git("commit", "-m", completed(1), "task.json");
    expect(repo.git("show", "HEAD:log.md")).toBe(`# Log\n${LOG_LINE.trim()}`);
    expect(repo.read("log.md")).toBe(`# Log\nmine\n${LOG_LINE}`);
    expect(repo.status()).toBe("M  log.md");
  });

  test("a later git add -u does not undo it, and commit-msg tells of a tool that does", () => {
    const adding = after(createRepo({ tasks: pair() }), "pre-commit", "git add -u");
    expect(adding.edit(1, { status: "Done" }).commit(completed(1)).out).not.toContain("undid");
    expect(adding.tasks("HEAD")).toEqual(pair("Done", []));

    const repo = createRepo({ tasks: pair() }).write(".git/stale.json", ledgerText(pair("Done")));
    after(repo, "pre-commit", "cp .git/stale.json task.json; git add task.json");
    const result = repo.edit(1, { status: "Done" }).commit(completed(1));
    expect(result.out).toContain("another pre-commit step undid auto-clear in task.json");
    expect(rulesIn(result, "warning")).toContain("deps/done");
  });

  const abandoned = (repo) => {
    repo.edit(1, { status: "Done" }).git("add", "-A");
    expect(repo.tryGit(["commit"], { env: { GIT_EDITOR: "false" } }).code).not.toBe(0);
    return repo;
  };
  const committed = (repo) => repo.edit(1, { status: "Done" }).commit(completed(1));

  test("an abandoned commit leaves nothing unstaged, and the next try logs once", () => {
    const repo = abandoned(withLog());
    expect(repo.status()).toBe("M  log.md\nM  task.json");
    repo.git("commit", "-m", completed(1));
    expect([repo.tasks(), repo.read("log.md")]).toEqual([pair("Done", []), `# Log\n${LOG_LINE}`]);
    expect(repo.status()).toBe("");
  });

  const reopenings = {
    "an abandoned commit": abandoned,
    "an abandoned commit, on a new branch": (repo) => abandoned(repo).git("switch", "-qc", "side"),
    "git restore --staged": (repo) => abandoned(repo).git("restore", "--staged", "."),
    "git reset --soft": (repo) => committed(repo) && repo.git("reset", "--soft", "HEAD~"),
  };

  test.each(Object.keys(reopenings))("the edge comes back when the blocker is open again after %s", (how) => {
    const repo = withLog();
    reopenings[how](repo);
    repo.edit(1, { status: "InReview" }).write("a.ts", "a");
    expect(repo.commit(checkpoint(1)).out).toContain("Task#2 is blocked again: Task#1 is no longer done");
    expect([repo.tasks("HEAD"), repo.read("log.md"), repo.status()]).toEqual([pair(), "# Log\n", ""]);

    // It comes back once: removing it by hand is then the user's choice.
    repo.edit(2, { blocked_by: [] }).commit("[Plan] Unlink");
    expect(repo.tasks("HEAD")).toEqual(pair("InReview", []));
  });

  test("git restore of the ledger takes the line out of the log", () => {
    const repo = abandoned(withLog());
    repo.git("restore", "--staged", "--worktree", "task.json");
    repo.write("a.ts", "a").commit(checkpoint(1));
    expect([repo.tasks("HEAD"), repo.read("log.md"), repo.status()]).toEqual([pair(), "# Log\n", ""]);
  });

  test("an edge that was never committed comes back, while another of the same task goes", () => {
    const tasks = (first, third, list) => [...pair(first, list), task(3, { status: third })];
    const repo = abandoned(createRepo({ tasks: tasks("InReview", "InReview", [3]) }).edit(2, { blocked_by: [1, 3] }));
    repo.setTasks(tasks("InReview", "Done", [3])).commit(completed(3));
    expect(repo.tasks("HEAD")).toEqual(tasks("InReview", "Done", [1]));
  });

  test("an edge that another branch removes on purpose stays away", () => {
    const repo = createRepo({ tasks: pair() });
    repo.git("switch", "-qc", "side");
    committed(repo);
    repo.git("switch", "-q", "main");
    repo.edit(2, { blocked_by: [] }).commit("[Plan] Unlink");
    expect(repo.tasks("HEAD")).toEqual(pair("InReview", []));
  });

  test("an edge that would now close a cycle stays away", () => {
    const repo = abandoned(createRepo({ tasks: pair() }));
    repo.edit(1, { status: "InSpec", blocked_by: [2] }).commit("[Plan] Swap\n\nThe second comes first.");
    expect(blockersOf(repo.tasks("HEAD"))).toEqual([]);
  });

  test("an amend that takes a Done back puts the edges back in their place", () => {
    const tasks = (status) => [task(1, { status }), task(2, { blocked_by: [4, 1, 3] }), task(3), task(4)];
    const repo = createRepo({ tasks: tasks("InProgress"), config: "workLog: log.md", files: { "log.md": "# Log\n" } });
    repo.edit(1, { status: "Done" }).commit(completed(1));
    // As if the commit had been made in another clone.
    const { out } = repo
      .remove(".git/dtask-lint/cleared.json")
      .edit(1, { status: "InReview" })
      .commit(completed(1, "Evidence: L4 (looked)\nStatus: InReview"), "--amend");
    expect(out).toContain("Task#2 is blocked again");
    expect(repo.read("task.json")).toBe(ledgerText(tasks("InReview")));
    expect(repo.read("log.md")).toBe("# Log\n");
    expect(repo.status()).toBe("");
  });

  test("a ledger that is not part of the commit is neither edited nor added", () => {
    const repo = createRepo({ tasks: [...pair("Done"), task(3)] });
    const text = repo.edit(3, { note: "unstaged" }).read("task.json");
    repo.write("a.ts", "a").git("add", "a.ts");
    repo.git("commit", "-m", checkpoint(3));
    expect(repo.git("show", "--name-only", "--format=")).toBe("a.ts");
    expect(repo.read("task.json")).toBe(text);
  });

  test("archived Done ids are cleared too, and autoClear: false only warns", () => {
    const files = { "archive/task_archive_2026-01.json": JSON.stringify([{ id: 1, title: "Old", status: "Done" }]) };
    for (const [config, left] of [
      ["", []],
      ["autoClear: false", [1]],
    ]) {
      const repo = createRepo({ tasks: [], files, config });
      const result = repo.setTasks([task(2, { blocked_by: [1] })]).commit("[Plan] Add");
      expect(repo.tasks("HEAD")[0].blocked_by).toEqual(left);
      expect(rulesIn(result, "warning")).toEqual(left.map(() => "deps/done"));
    }
  });

  test("a work log folder gets the line in its newest file, which is staged only if tracked", () => {
    const files = { "recording/session-2026-03-01.md": "old\n", "recording/checkpoint-2026-04-01.md": "newer" };
    const repo = createRepo({
      tasks: [...pair(), task(3, { status: "InReview" }), task(4, { blocked_by: [3] })],
      files,
      config: "workLog: recording",
    });
    repo.edit(1, { status: "Done" }).commit(completed(1));
    expect(repo.git("show", "HEAD:recording/checkpoint-2026-04-01.md")).toBe(`newer\n${LOG_LINE.trim()}`);
    repo.write("recording/session-2026-05-01.md", "").edit(3, { status: "Done" }).git("commit", "-am", completed(3));
    expect(repo.read("recording/session-2026-05-01.md")).toBe("Task#4 阻塞解除：Task#3 已完成\n");
    expect(repo.status()).toBe("?? recording/session-2026-05-01.md");
  });
});

describe("every other byte is kept", () => {
  const rest = "description: d\n    acceptance: [a]\n    steps: [s]\n    category: infra";
  const tomlRest = 'description = "d"\nacceptance = ["a"]\nsteps = ["s"]\ncategory = "infra"';
  const jsonRest = '"description":"\\u4e2d\\/", "acceptance":["a"], "steps":["s"], "category":"infra"';
  const texts = {
    "task.json": (status, list) =>
      `\ufeff{\r\n\t"big": 12345678901234567890, "tasks": [\r\n\t\t{"id":   1, "title": "Task 1", ${jsonRest}, "status": "${status}"},\r\n\t\t{"id":   2, "title": "任务", ${jsonRest}, "status": "InSpec", "x": 1.50, "blocked_by": [${list && "1"}]}\r\n\t]\r\n}`,
    "task.yaml": (status, list) =>
      `# plan\ntasks:\n  - id: 1\n    title: Task 1 # first\n    ${rest}\n    status: ${status}\n  - id: 2\n    title: '任务'\n    ${rest}\n    status: InSpec\n    blocked_by:${list ? "\n      - 1 # auth" : " []\n      # auth"}\n`,
    ".diwu/dtask.toml": (status, list) =>
      `big = 9223372036854775807 # note\n[[tasks]]\nid = 1\ntitle = 'Task 1'\n${tomlRest}\nstatus = "${status}"\n\n[[tasks]]\nid    = 2\ntitle = "任务"\n${tomlRest}\nstatus = "InSpec"\nblocked_by = [${list && "1"}] # auth\n`,
  };

  test.each(Object.keys(texts))("%s", (path) => {
    const repo = createRepo({ files: { [path]: texts[path]("InReview", "full") } });
    repo.write(path, texts[path]("Done", "full")).commit(completed(1));
    expect(repo.read(path)).toBe(texts[path]("Done", ""));
    expect(repo.status()).toBe("");
  });

  test("under autocrlf the blob keeps LF and the file CRLF", () => {
    const crlf = (tasks) => ledgerText(tasks).replaceAll("\n", "\r\n");
    const repo = createRepo({ tasks: pair() });
    repo.git("config", "core.autocrlf", "true");
    repo.write("task.json", crlf(pair("Done"))).commit(completed(1));
    expect(repo.read("task.json")).toBe(crlf(pair("Done", [])));
    expect(repo.tryGit(["cat-file", "blob", "HEAD:task.json"]).stdout).toBe(ledgerText(pair("Done", [])));
    expect(repo.status()).toBe("");
  });
});

describe("other writers and failures", () => {
  test("a write that lands between the hooks survives a refusal", () => {
    const repo = createRepo({ tasks: pair() });
    repo.write(".git/other.json", ledgerText([...pair("Done", []), task(3)]));
    before(repo, "commit-msg", "cp .git/other.json task.json").edit(1, { status: "Done" }).tryCommit("no header");
    expect(repo.tasks()).toEqual([...pair("Done"), task(3)]);
  });

  test("a held index.lock is left alone, and the commit goes ahead uncleared", () => {
    const repo = createRepo({ tasks: pair() });
    const result = before(repo, "pre-commit", ": > .git/index.lock").edit(1, { status: "Done" }).commit(completed(1));
    expect(rulesIn(result, "warning")).toContain("deps/done");
    expect(repo.has(".git/index.lock")).toBe(true);
    expect([repo.tasks(), repo.tasks("HEAD")]).toEqual([pair("Done"), pair("Done")]);
  });

  test("a write that fails half-way, as on a full disk, leaves the file whole, and the commit goes ahead", () => {
    const many = (status, blockers) => [
      ...pair(status, blockers),
      ...Array.from({ length: 40 }, (_, index) => task(index + 3)),
    ];
    const repo = createRepo({ tasks: many("InReview") });
    const { out } = before(repo, "pre-commit", "trap '' XFSZ; ulimit -f 4")
      .edit(1, { status: "Done" })
      .commit(completed(1));
    expect(out).toContain("auto-clear stopped");
    expect([repo.tasks(), repo.tasks("HEAD")]).toEqual([many("Done"), many("Done")]);
    expect(readdirSync(repo.root).sort()).toEqual([".git", "task.json"]);
  });

  test.each(["clear", "cleared.json", "undo-clear.json"])("a damaged .git/dtask-lint/%s stops nothing", (name) => {
    const repo = createRepo({ tasks: pair() }).write(`.git/dtask-lint/${name}`, "{half");
    repo.edit(1, { status: "Done" }).commit(completed(1));
    expect(repo.tasks()).toEqual(pair("Done", []));
  });
});

describe("what version 0.1.0 left", () => {
  /** Its pre-commit cleared the index alone. */
  function withMarker() {
    const repo = createRepo({ tasks: pair() });
    const stage = (tasks) => repo.setTasks(tasks).git("add", "-A") || repo.git("rev-parse", ":task.json");
    const staged = [{ path: "task.json", mode: "100644", before: stage(pair("Done")), after: stage(pair("Done", [])) }];
    const head = repo.git("rev-parse", "HEAD");
    const marker = { cleared: [{ task: 2, blocker: 1 }], restored: [], head, ledger: "task.json", staged };
    return repo.setTasks(pair("Done")).write(".git/dtask-lint/clear", JSON.stringify(marker));
  }

  test.each([[[]], [["--no-verify"]]])("its marker is settled by git commit %j", (flags) => {
    const repo = withMarker();
    repo.git("commit", "-m", completed(1), ...flags);
    expect([repo.tasks(), repo.status(), repo.has(".git/dtask-lint/clear")]).toEqual([pair("Done", []), "", false]);
  });

  test("its pre-commit script, which always starts the program, clears and warns once", () => {
    const repo = createRepo({ tasks: pair() });
    repo.write(
      ".git/hooks/pre-commit",
      '#!/bin/sh\n. .git/hooks/dtask-lint.sh\ndtask_lint hook pre-commit "$@" || exit\n',
    );
    const result = repo.setTasks([...pair("Done"), ...ON_A_DRAFT]).commit(completed(1));
    expect(rulesIn(result, "warning")).toEqual(["deps/draft", "commit/no-work"]);
    expect([blockersOf(repo.tasks()), repo.status()]).toEqual([[], ""]);
  });
});

test("a ledger without a usual extension is cleared, and the warnings of one that pre-commit passes over are shown", () => {
  const repo = createRepo({ ledger: "TASKS", tasks: pair(), config: "ledger: TASKS # ours" });
  repo.edit(1, { status: "Done" }).commit(completed(1));
  expect(repo.tasks("HEAD")).toEqual(pair("Done", []));

  const skipping = createRepo({ tasks: pair() }).write(".git/hooks/pre-commit", "#!/bin/sh\n");
  expect(rulesIn(skipping.setTasks([...pair(), ...ON_A_DRAFT]).commit("[Plan] Add"), "warning")).toEqual([
    "deps/draft",
  ]);
});

describe("unusual places", () => {
  test("a link inside the repository is followed and kept", () => {
    const repo = createRepo({ files: { "plan/real.json": ledgerText(pair()) } });
    symlinkSync("plan/real.json", join(repo.root, "task.json"));
    repo.force("[Plan] Link");
    repo.edit(1, { status: "Done" }).commit(completed(1));
    expect(lstatSync(join(repo.root, "task.json")).isSymbolicLink()).toBe(true);
    expect(repo.git("show", "HEAD:plan/real.json")).toBe(ledgerText(pair("Done", [])).trim());
    expect(repo.status()).toBe("");
  });

  test("a link to outside is read, and never written through", () => {
    const outside = new Repo(scratch()).setTasks(pair("Done"));
    const repo = createRepo({ files: { ".gitignore": "task.json" } });
    symlinkSync(join(outside.root, "task.json"), join(repo.root, "task.json"));
    expectRefused(repo.write("a.ts", "a").tryCommit(completed(2)), "message/status");
    repo.commit(completed(1));
    expect(repo.cli(["--fix"])).toMatchObject({ code: 2, stderr: expect.stringContaining("outside the repository") });
    expect(outside.tasks()).toEqual(pair("Done"));
  });

  test("a work log that links to outside is not written", () => {
    const outside = join(scratch(), "notes.md");
    writeFileSync(outside, "private\n");
    const repo = createRepo({ tasks: pair(), config: "workLog: log.md" });
    symlinkSync(outside, join(repo.root, "log.md"));
    repo.edit(1, { status: "Done" }).commit(completed(1));
    expect(repo.read("log.md")).toBe("private\n");
    expect(repo.status()).toBe("");
  });

  test("an intent-to-add ledger is not added or edited", () => {
    const repo = createRepo({ files: { "a.ts": "a" } }).setTasks([...pair("Done"), task(3)]);
    repo.git("add", "-N", "task.json");
    repo.write("a.ts", "b").git("commit", "-m", checkpoint(3), "a.ts");
    expect(blockersOf(repo.tasks())).toEqual([1]);
    expect(repo.status()).toBe(" A task.json");
  });

  test("a ledger outside the sparse cone still judges", () => {
    const repo = createRepo({ ledger: ".diwu/dtask.json", tasks: pair(), config: "", files: { "src/a.ts": "a" } });
    repo.git("sparse-checkout", "set", "--sparse-index", "src");
    expect(repo.has(".diwu")).toBe(false);
    expectRefused(repo.write("src/a.ts", "b").tryCommit(checkpoint(9)), "message/unknown-task");
    repo.commit(checkpoint(1));
    expect(repo.check().errors).toEqual([]);
  });

  test("a first commit and an orphan branch have an empty parent", () => {
    const repo = createRepo().setTasks(pair("Done"));
    repo.commit("[Plan] Import");
    expect(repo.tasks()).toEqual(pair("Done", []));
    repo.git("checkout", "-q", "--orphan", "fresh");
    repo.setTasks([task(7)]).commit("[Plan] Start again");
    repo.git("switch", "-q", "--orphan", "pages");
    expect(repo.write("index.html", "hi").commit("any words").stderr).toBe("");
  });

  test("a branch older than the ledger is left alone, in a linked worktree too", () => {
    const repo = createRepo({ files: { "a.ts": "a" } });
    const old = new Repo(join(scratch(), "old"));
    repo.git("worktree", "add", "-q", "-b", "old", old.root);
    repo.setTasks(pair()).commit("[Plan] Import");
    expect(old.write("a.ts", "b").commit("any words").stderr).toBe("");
  });

  test("a linked worktree edits its own files, from a subfolder, with spaces and Chinese in paths", () => {
    const ledger = "计划 [a]/任务 *.json";
    const repo = createRepo({ ledger, tasks: pair(), config: `ledger: "${ledger}"` });
    const linked = Object.assign(new Repo(join(scratch(), "工作 树")), { ledger });
    repo.git("worktree", "add", "-q", "-b", "linked", linked.root);
    linked.edit(1, { status: "Done" }).write("源 码/登录.ts", "a").git("add", "-A");
    expect(linked.tryGit(["commit", "-m", completed(1)], { cwd: "源 码" }).code).toBe(0);
    expect(linked.git("log", "-1", "--format=%B")).toContain('Files: "源 码/登录.ts"');
    expect([linked.tasks(), repo.tasks()]).toEqual([pair("Done", []), pair()]);
    expect(linked.status()).toBe("");
    expect(linked.check(["--last"], { cwd: "源 码" }).findings).toEqual([]);
  });

  test("a submodule is judged by its own ledger", () => {
    const outer = createRepo({ tasks: [task(9)] });
    outer.git(
      "-c",
      "protocol.file.allow=always",
      "submodule",
      "add",
      "-q",
      createRepo({ tasks: pair() }).root,
      "inner",
    );
    const inner = new Repo(join(outer.root, "inner"));
    inner.git("config", "core.hooksPath", join(outer.root, ".git/hooks"));
    inner.edit(1, { status: "Done" }).commit(completed(1));
    expect(inner.tasks()).toEqual(pair("Done", []));
    expect(inner.status()).toBe("");
    outer.commit(checkpoint(9));
  });
});

describe("an untracked ledger", () => {
  const ignoring = () =>
    createRepo({ files: { ".gitignore": "task.json" }, config: "ledger: task.json" }).setTasks(pair("Done"));

  test("is read and cleared on disk by a commit that passes, and never staged", () => {
    const repo = ignoring().write("a.ts", "a");
    expectRefused(repo.tryCommit(completed(2)), "message/status");
    expect(repo.tasks()).toEqual(pair("Done"));
    expect(repo.commit(completed(1)).out).toContain("is not tracked");
    expect(repo.tasks()).toEqual(pair("Done", []));
    expect(repo.git("ls-files", "task.json")).toBe("");
  });

  test("is read from the main checkout by a linked worktree, which does not write there", () => {
    const repo = ignoring();
    const linked = new Repo(join(scratch(), "linked"));
    repo.git("worktree", "add", "-q", linked.root);
    expectRefused(linked.write("a.ts", "a").tryCommit(completed(2)), "message/status");
    linked.commit(completed(1));
    expect(repo.tasks()).toEqual(pair("Done"));
  });

  test("when absent, as in CI, leaves the message and the diff to judge", () => {
    const repo = ignoring().remove("task.json");
    repo.write("a.ts", "a").force(completed(7, "Evidence: L5 (sure)"));
    const { errors, out } = repo.check();
    expect(errors).toEqual(["message/evidence"]);
    expect(out).toContain("task.json is absent");
  });

  test("a failed review does not block the commits that follow", () => {
    const repo = ignoring().setTasks([
      task(1, { status: "InProgress" }),
      task(2, { status: "InReview", blocked_by: [1] }),
    ]);
    expect(rulesIn(repo.write("a.ts", "a").commit(checkpoint(1)), "warning")).toEqual(["deps/started-early"]);
  });

  test("untracking a tracked one is a loss", () => {
    const repo = createRepo({ tasks: pair() });
    repo.git("rm", "-q", "--cached", "task.json");
    expectRefused(repo.tryGit(["commit", "-m", "[Plan] Untrack"]), "change/task-lost");
  });
});

test.each([
  ['ledger: ["task.json"] # ours', false],
  ["ledger:\n  - task.json\n  - 'apps/web/task.yaml'\nworkLog: log.md", false],
  ["ledger: [task.json, TASKS]", true],
])("with the config %j, pre-commit starts the program for a change to code alone: %s", (config, starts) => {
  const repo = createRepo({ tasks: pair("InProgress"), config });
  const hook = repo.read(".git/hooks/pre-commit").replace("dtask_lint hook pre-commit", "touch .git/started");
  repo.write(".git/hooks/pre-commit", hook).write("a.ts", "a").tryCommit(checkpoint(1));
  expect(repo.has(".git/started")).toBe(starts);
});
