import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { task } from "../support/tasks.js";
import { STYLES, tasksIn } from "./styles.js";
import { addArgs, answer, archivesIn, folderWith } from "./support.js";

const ODD_TITLE = 'yes: "登录" #1 \\ \x7f\n- [x]';

describe.each(STYLES)("%s", (_, path, write) => {
  test("add, move and archive keep every other byte", () => {
    const tasks = [
      task(1, { status: "InReview", owner: { team: "web" } }),
      task(2, { blocked_by: [1] }),
      task(3, { status: "Cancelled" }),
    ];
    const folder = folderWith(path, write(tasks));
    answer(folder, ["move", "1", "Done"]);
    const done = [{ ...tasks[0], status: "Done" }, task(2), tasks[2]];
    expect(folder.read(path).replace("[  ]", "[]")).toBe(write(done));

    expect(answer(folder, ["archive"]).archived).toEqual([1, 3]);
    expect(folder.read(path)).toBe(write([task(2)]));
    const [archive] = archivesIn(folder, join(dirname(path), "archive"));
    expect(tasksIn(archive, folder.read(archive))).toEqual([done[0], done[2]]);
    for (const comment of write(done).match(/# (?:About|id of) [13]/g) ?? [])
      expect(folder.read(archive)).toContain(comment);

    const added = answer(folder, addArgs(ODD_TITLE, "--blocked-by", "2", "--file", "a.ts")).task;
    answer(folder, ["move", "2", "InDraft", "--reason", ODD_TITLE]);
    expect(added).toMatchObject({ id: 4, title: ODD_TITLE, status: "InDraft", blocked_by: [2] });
    expect(tasksIn(path, folder.read(path))).toEqual([task(2, { status: "InDraft", reason: ODD_TITLE }), added]);
    const lineBreaks = (text) => new Set(text.match(/\r?\n/g));
    expect(lineBreaks(folder.read(path))).toEqual(lineBreaks(write(tasks)));
  });

  test("an emptied ledger keeps its list, and takes tasks again", () => {
    const folder = folderWith(path, write([task(1, { status: "Done" })]));
    answer(folder, ["archive"]);
    expect(tasksIn(path, folder.read(path))).toEqual([]);
    const { task: added } = answer(folder, addArgs("Second"));
    expect(tasksIn(path, folder.read(path))).toEqual([{ ...added, id: 2 }]);

    answer(folder, ["move", "2", "Cancelled"]);
    answer(folder, ["archive"]);
    const archives = archivesIn(folder, join(dirname(path), "archive"));
    expect(archives.flatMap((each) => tasksIn(each, folder.read(each))).map(({ id }) => id)).toEqual([1, 2]);
  });
});

const PLAIN = /^(?:JSON|JSON with .*|minified JSON|a bare .*|YAML with (?:CRLF|a line).*|YAML in brackets)$/;

test.each(STYLES.filter(([name]) => PLAIN.test(name)))("a new task looks like the others in %s", (_, path, write) => {
  const folder = folderWith(path, write([task(1), task(2)]));
  const { task: added } = answer(folder, addArgs("Third"));
  expect(folder.read(path)).toBe(write([task(1), task(2), added]));
});

test("in YAML, a comment goes to the archive only with the task that it is about", () => {
  const one = "  - id: 1\n    title: One\n    status: Done\n    acceptance:\n      - Do\n      # and more\n";
  const two = "  # Milestone 2\n  - id: 2\n    title: Two\n    status: InSpec\n";
  const folder = folderWith("task.yaml", `tasks:\n${one}\n${two}`);
  const { file } = answer(folder, ["archive"]);
  expect([folder.read(file), folder.read("task.yaml")]).toEqual([`tasks:\n${one}`, `tasks:\n${two}`]);
});

test("a JSON ledger that escapes all but ASCII goes on doing so", () => {
  const folder = folderWith("task.json", JSON.stringify([task(1, { title: "X" })]).replace("X", "\\u767b"));
  answer(folder, addArgs("录"));
  expect(folder.read("task.json")).toContain('"title":"\\u5f55"');
});

test("an edit that would reach another task through a YAML anchor is refused", () => {
  const [, path, write] = STYLES.find(([name]) => name.includes("flush dashes"));
  const text = write([task(1), task(2)])
    .replace("status: InSpec", "status: &state InSpec")
    .replace("status: InSpec", "status: *state");
  const folder = folderWith(path, text);
  for (const id of ["1", "2"])
    expect(folder.cli(["move", id, "InProgress"])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("anchors"),
    });
  expect(folder.read(path)).toBe(text);
  expect(answer(folder, addArgs("Third")).id).toBe(3);
});
