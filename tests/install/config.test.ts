import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { toolFiles } from "../formats/tool-samples.js";
import { createRepo, expectRefused } from "../support/repo.js";
import { ledgerText, task } from "../support/tasks.js";
import { project, setUp, succeed } from "./support.js";

const configOf = (repo) => parse(repo.read("dtask-lint.yaml"));
const ledger = ledgerText([task(1)]);

describe("several ledgers", () => {
  test("in a subfolder that has one, init names it and makes no other", () => {
    const repo = createRepo({ hooks: false }).write("apps/web/task.json", ledger);
    setUp(repo, [], { cwd: "apps/web" });
    expect([repo.has("task.json"), configOf(repo).ledger]).toEqual([false, "apps/web/task.json"]);
    expectRefused(repo.write("apps/web/task.json", "{").tryCommit("[Plan] Break"), "ledger/syntax");
  });

  test("each is listed and gets the merge driver, but no sample, no other tool's file and no second in a folder", () => {
    const repo = project({
      "apps/web/task.json": ledger,
      "apps/web/task.yaml": ledger,
      "apps/api/.diwu/dtask.json": ledger,
      "tests/fixtures/task.json": ledger,
      "deploy/task.json": '{"name": "Deploy", "inputs": []}',
    });
    succeed(repo.cli(["init"]));
    const paths = ["task.json", "apps/api/.diwu/dtask.json", "apps/web/task.json"];
    expect(configOf(repo).ledger).toEqual(paths);

    repo
      .write("apps/new/task.json", ledger)
      .write("dtask-lint.yaml", `${repo.read("dtask-lint.yaml")}waivers: false\n`);
    succeed(repo.cli(["init"]));
    paths.push("apps/new/task.json");
    expect(configOf(repo)).toMatchObject({ untagged: "reject", ledger: paths, waivers: false });
    for (const path of paths) expect(repo.git("check-attr", "merge", path)).toContain("merge: dtask-lint");
    succeed(repo.cli(["doctor"]));
    repo.write(".gitattributes", repo.read(".gitattributes").replace(/^\/apps\/web\/task.*/m, ""));
    expect(repo.cli(["doctor"]).out).toContain("not set up for apps/web/task.json");
  });
});

test.each([
  ["untagged: reject # ours\r\nwaivers: false\r\n", "untagged: allow # ours\r\nwaivers: false\r\n"],
  ["untagged:\nwaivers: false\n", "untagged: allow\nwaivers: false\n"],
  ["{ waivers: false }\n", "{ waivers: false, untagged: allow }\n"],
  ["waivers: false", expect.stringMatching(/^waivers: false\n\n#.*\nuntagged: allow\n$/s)],
])("--untagged changes one key of %j", (before, after) => {
  const repo = project().write("dtask-lint.yaml", before);
  succeed(repo.cli(["init", "--untagged", "allow"]));
  expect(repo.read("dtask-lint.yaml")).toEqual(after);
});

test("a new repository gets the header enforced, unless it asks for a trial", () => {
  const repo = project();
  expect(repo.cli(["init", "--untagged", "alow"])).toMatchObject({ code: 2, stderr: expect.stringContaining("allow") });
  setUp(repo);
  expectRefused(repo.write("a.js", "").tryCommit("feat: add a"), "message/header");
  repo.git("reset", "-q");
  const { out } = succeed(repo.cli(["init", "--preset", "report"]));
  succeed(repo.run("sh", ["-ec", out.match(/git add .*\n.*/)[0]]));
  expect(repo.commit("feat: add a").out).toMatch(/warning: .*\[message\/header\]/);
});

describe("verify", () => {
  const scripts = (test) => JSON.stringify({ scripts: { test } });

  test.each([
    [{ "package.json": scripts("vitest") }, "npm test"],
    [{ "package.json": scripts("jest"), "bun.lock": "" }, "bun run test"],
    [{ "package.json": scripts('echo "Error: no test specified" && exit 1') }, undefined],
    [{ "package.json": scripts("jest --watchAll") }, undefined],
    [{ "pyproject.toml": "[tool.pytest.ini_options]\n", "uv.lock": "" }, "uv run pytest"],
    [{ "go.mod": "", "Cargo.toml": "" }, undefined],
    [{ "go.mod": "", "Cargo.toml": "", Makefile: "test: build\n" }, "make test"],
    [{ "go.mod": "", "web/task.json": ledger }, undefined],
  ])("for %j is %s", (files, command) => {
    const repo = project(files);
    const { out } = succeed(repo.cli(["init"]));
    expect(configOf(repo).verify).toBe(command);
    expect(out.includes(`"${command}" now runs`)).toBe(command !== undefined);
  });

  test("is only suggested for another format", () => {
    const features = JSON.stringify([{ id: 1, description: "Log in", passes: false }]);
    const repo = createRepo({ hooks: false, files: { "feature_list.json": features, "go.mod": "" } });
    expect(succeed(repo.cli(["init"])).out).toContain('switch on "verify:"');
    expect(configOf(repo)).toEqual({ untagged: "allow" });
    expect(repo.read("dtask-lint.yaml")).toContain("\n# verify: go test ./...\n");
  });
});

describe("with the diwu-flow plugin", () => {
  const CLOSEOUT = "[功能] Session 2027-01-02-110000 — closeout";
  const log = (mark) =>
    `## Session 2027-01-02 11:00:00\n\n### Task#1: Task 1 → Done\n\n**验收验证**:\n- [${mark}] 页面能打开\n`;

  test("its closeout commit passes, with the evidence in its log, and so does its amend", () => {
    const repo = project({}, { ledger: ".diwu/dtask.json" });
    expect(setUp(repo).out).toContain("diwu-flow");
    repo.edit(1, { status: "Done" }).write("src/page.py", "print()\n");
    const session = ".diwu/recording/session-2027-01-02-110000.md";
    expectRefused(repo.write(session, log(" ")).tryCommit(CLOSEOUT), "message/evidence");
    repo.write(session, log("x")).commit(CLOSEOUT);
    repo.write("src/more.py", "").commit("[记录] Session 2027-01-02-110500 — updated", "--amend");
    expectRefused(repo.write("src/other.py", "").tryCommit("[功能] other"), "message/header");
  });

  test("an earlier config keeps its own patterns", () => {
    const repo = project(
      { ".diwu/dtask-state.toml": "" },
      { ledger: ".diwu/dtask.json", config: "ignore:\n  subjects: [^WIP] # ours\n  authors: [bot]\n" },
    );
    succeed(repo.cli(["init"]));
    expect(configOf(repo).ignore).toEqual({ subjects: ["^WIP", expect.stringContaining("Session")], authors: ["bot"] });
    expect(repo.read("dtask-lint.yaml")).toContain("# ours");
    expect(repo.cli(["init"]).out).toContain("Everything is in place");
  });
});

test.each(["speckit", "openspec", "kiro", "taskmaster", "backlog", "ralph"])(
  "a project that uses %s gets no ledger, and keeps its headers",
  (format) => {
    const list = (done) => toolFiles(format, [{ title: "Log in", done }]);
    const repo = createRepo({ hooks: false, files: list(false) });
    setUp(repo);
    expect([repo.has("task.json"), repo.has(".gitattributes"), configOf(repo)]).toEqual([
      false,
      false,
      { untagged: "allow" },
    ]);
    for (const [path, text] of Object.entries(list(true))) repo.write(path, text);
    repo.write("login.js", "").commit("added login");
  },
);
