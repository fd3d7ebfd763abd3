import { describe, expect, test } from "vitest";
import { CLI } from "../support/hooks.js";
import { createRepo, expectRefused } from "../support/repo.js";
import { answer, entry, folderWith, found, INDEX, processPath, processText, taskIndex } from "./samples.js";

const PROCESS = processPath("login");
const FILES = { [INDEX]: taskIndex(entry("login")), [PROCESS]: processText() };
const point = (text, files = "无") => `- [~] ${text}\n  - 当前产物：half\n  - 下一步：the rest\n  - 涉及文件：${files}`;

describe("rules", () => {
  test.each([
    "login/process.md",
    `[notes](./login/process.md)`,
    "/Users/someone/shop/.codex/plans/main/login/process.md",
    "`.codex\\plans\\main\\login\\process.md`（新）",
    "./.codex/plans/main/login/",
    "见 .codex/plans/main/login/process.md",
  ])("the process file may be written %s", (path) => {
    expect(found(folderWith({ ...FILES, [INDEX]: taskIndex(entry("login", "进行中", path)) }))).toEqual([]);
  });

  test("free text, bold labels, English and numbered sections are ordinary", () => {
    const english = `## login\n* **Status**: paused\n* **Summary:** a\n* Process file: ${PROCESS}\n* Resume hint: b\n`;
    const process =
      "## 1. Resume capsule\n## 2. Steps\n1. [X] Drop\n2. [~] Build（当前产物：a；下一步：b；涉及文件：`README.md`）\n## Research findings\n## 四、错误记录\n";
    const index = taskIndex(entry("old", "已完成并合并", "无（小改动）"), english);
    expect(found(folderWith({ [INDEX]: index, [PROCESS]: process, "README.md": "" }))).toEqual([]);
  });

  test.each(["状态", "摘要", "过程文件", "恢复提示"])("an entry without %s is named", (label) => {
    const index = taskIndex(entry("login")).replace(new RegExp(`- ${label}.*\n`), "");
    expect(folderWith({ ...FILES, [INDEX]: index }).check().findings).toContainEqual(
      expect.objectContaining({ rule: "control/entry", message: `the task "login" lacks ${label}`, line: 3 }),
    );
  });

  test("a capsule that is not first, a bare breakpoint and a file that is gone", () => {
    const text = processText(`- [~] Plan\n${point("Build", "src/a.ts、src/gone.ts (new)")}`).replace(
      "## 恢",
      "## Notes\n## 恢",
    );
    expect(found(folderWith({ ...FILES, [PROCESS]: text, "src/a.ts": "" }))).toEqual([
      "control/sections:4",
      "control/breakpoint:11",
      "control/breakpoint:15",
    ]);
  });

  test("a breakpoint that moves needs a new capsule; one that is reworded does not", () => {
    const repo = createRepo({ files: { ...FILES, [PROCESS]: processText(`${point("Build")}\n- [ ] Test`) } });
    const commit = (...args) => repo.write(PROCESS, processText(...args)).commit("Work").out;
    expect(commit(`${point("Build it")}\n- [ ] Test`)).not.toContain("warning");
    expect(commit(`- [v] Build it\n${point("Test")}`)).toContain("capsule did not change");
    expect(commit(`- [v] Build it\n- [v] Test\n${point("Ship")}`, "shipping")).not.toContain("warning");
  });

  test("a change to one of the two files is judged against the other", () => {
    const repo = createRepo({ files: FILES });
    expectRefused(repo.remove(PROCESS).tryCommit("Delete"), "control/process-missing");
    expect(repo.write(INDEX, taskIndex()).commit("Delete").out).toContain("deleted with 2 open steps");
    repo.git("reset", "--hard", "HEAD~");
    expect(repo.write(INDEX, taskIndex()).commit("Unlist").out).toContain("[control/unlisted]");
  });

  test("--fix drops only an entry whose folder is gone, and lists what is open", () => {
    const index = taskIndex(entry("gone"), entry("kept"));
    const folder = folderWith({
      [INDEX]: index,
      ".codex/plans/main/kept/notes.txt": "",
      [PROCESS]: processText(point("Build")),
      [processPath("closed")]: processText("- [v] All"),
      [processPath("archive/old")]: processText(),
    });
    expect(folder.cli(["--fix", "--dry-run"]).out.match(/would fix/g)).toHaveLength(2);
    expect(folder.read(INDEX)).toBe(index);
    expect(found(folder, "--fix")).toEqual(["control/process-missing:7"]);
    expect(answer(folder, "status").tasks).toMatchObject([{ id: "kept" }, { id: "login", status: "paused" }]);
  });
});

test.each([
  ["联调完成", "control/unfinished"],
  ["✅ 开发完成。（见记录）", "control/unfinished"],
  ["Testing done", "control/unfinished"],
  ["未完成", "control/entry"],
  ["部分完成", "control/entry"],
  ["80% 完成", "control/entry"],
  ["almost done", "control/entry"],
])("open steps under the status %s give %s", (status, rule) => {
  expect(folderWith({ ...FILES, [INDEX]: taskIndex(entry("login", status)) }).check().warnings).toEqual([rule]);
});

describe("commands", () => {
  test("a capsule under a level-1 heading ends at the next section", () => {
    const folder = folderWith({ ...FILES, [PROCESS]: processText().replace("# Login\n\n#", "") });
    expect(answer(folder, "next").task.capsule).toEqual(["任务需求：Members sign in", "当前阶段：building"]);
  });

  test.each(["• ", "•", "-", "1、", ""])("an open step after %j keeps a task from Done", (bullet) => {
    const folder = folderWith({ ...FILES, [PROCESS]: processText(`${bullet}[v] Plan\n${bullet}[ ] Build`) });
    expect(folder.cli(["move", "login", "Done"]).stderr).toContain('1 open step: "Build"');
    answer(folder, "move", "login", "paused", "--next", "Style it");
    expect(found(folder)).toEqual([]);
    expect(answer(folder, "next").task).toMatchObject({ step: "Build", next: "Style it" });
  });

  test("a task's life on a branch with a slash gives no finding", () => {
    const repo = createRepo({ files: FILES });
    repo.git("switch", "-c", "feat/db");
    const step = (...args) => {
      const result = answer(repo, ...args);
      expect(repo.commit("Work").out).not.toContain("warning");
      return result;
    };
    const { process } = step("add", "--title", "Move the DB", "--step", "Dump", "--step", "Load").task;
    expect(process).toBe(".codex/plans/feat/db/move-the-db/process.md");
    expect(repo.cli(["add", "--title", "Move the DB"]).code).toBe(1);
    expect(repo.cli(["move", "move-the-db", "paused"]).stderr).toContain("--next");
    repo.write("dump.sql", "");
    step("move", "Move the DB", "paused", "--next", "Dump the orders");
    expect(repo.read(process)).toContain(
      "- [~] Dump\n  - 当前产物：无\n  - 下一步：Dump the orders\n  - 涉及文件：`dump.sql`\n- [ ] Load",
    );
    expect(answer(repo, "next").task).toMatchObject({ id: "Move the DB", status: "paused", next: "Dump the orders" });
    expect(step("move", "move-the-db", "active").task.status).toBe("active");

    expect(repo.cli(["move", "move-the-db", "Done"]).stderr).toContain("2 open steps");
    const closed = repo.read(process).replace("[~]", "[v]").replace("[ ]", "[x]");
    repo.write(process, closed);
    const { archive } = step("move", "move-the-db", "Done");
    expect(repo.read(`${archive}/process.md`)).toBe(closed);
    expect(answer(repo, "status").tasks).toEqual([]);
    expect(repo.read(INDEX)).toBe(FILES[INDEX]);
  });

  test("cancelling keeps every file, also beside an archive of that name", () => {
    const files = {
      ...FILES,
      [INDEX]: taskIndex(entry("login"), entry("b", "待确认", "无")),
      [processPath("archive/login")]: "old",
    };
    const repo = createRepo({ files }).write("draft.ts", "");
    expect(answer(repo, "move", "login", "Cancelled").uncommitted).toEqual(["draft.ts"]);
    expect(repo.read(processPath("archive/login"))).toBe("old");
    expect(repo.read(processPath("archive/login-2"))).toBe(processText());
    expect(repo.read(INDEX)).toBe(taskIndex(entry("b", "待确认", "无")));
    expect(repo.commit("Cancel").out).not.toContain("warning");
  });

  test("pausing again changes only the values, in a CRLF file", () => {
    const saved = (text) => text.replaceAll("\n", "\r\n");
    const folder = folderWith({ [INDEX]: saved(FILES[INDEX]), [PROCESS]: saved(processText(point("Build"))) });
    answer(folder, "move", "login", "暂停", "--next", "Style\n## it");
    expect(folder.read(PROCESS)).toBe(
      saved(processText(point("Build").replace("the rest", "Style ## it"), "暂停于「Build」，接着：Style ## it")),
    );
    expect(folder.read(INDEX)).toBe(
      saved(taskIndex(entry("login", "暂停")).replace("Read the capsule", "Style ## it")),
    );
  });

  test("adds made at once lose nothing", () => {
    const folder = folderWith({});
    const script = 'for n in 1 2 3 4 5 6; do "$0" "$1" add --plan control --title "Task $n" & done; wait';
    folder.run("sh", ["-c", script, process.execPath, CLI]);
    expect(answer(folder, "status").tasks).toHaveLength(6);
    expect(found(folder)).toEqual([]);
  });
});
