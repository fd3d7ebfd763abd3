import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createRepo, expectRefused, rulesIn } from "../support/repo.js";
import { ledgerText, task } from "../support/tasks.js";
import { answer, archivesIn, folderWith } from "./support.js";

/** A repository that `init` has set up, with a branch `theirs`. Neither side's edit is judged. */
function diverged(tasks, ours, theirs) {
  const repo = createRepo({ tasks, hooks: false });
  expect(repo.cli(["init"]).code).toBe(0);
  repo.force("Set up");
  repo.git("checkout", "-qb", "theirs");
  theirs(repo);
  repo.force("Theirs");
  repo.git("checkout", "-q", "main");
  ours(repo);
  repo.force("Ours");
  return repo;
}

const merge = (repo, branch = "theirs") => repo.tryGit(["merge", "--no-edit", branch]);
const append = (added) => (repo) => repo.setTasks([...repo.tasks(), added]);
const archive = (repo) => answer(repo, ["archive"]);
const finish = (id) => (repo) => answer(repo, ["move", String(id), "Done"]);
const inTurn =
  (...steps) =>
  (repo) =>
    steps.map((step) => step(repo));
const reviewed = [task(1, { status: "InReview" }), task(2, { status: "InReview" }), task(3, { blocked_by: [1, 2] })];

describe("through git", () => {
  test("both sides append, and both clear one list", () => {
    const repo = diverged(reviewed, inTurn(finish(1), append(task(5))), inTurn(finish(2), append(task(4))));
    expect(merge(repo).code).toBe(0);
    const done = [1, 2].map((id) => task(id, { status: "Done" }));
    expect(repo.read("task.json")).toBe(ledgerText([...done, task(3), task(4), task(5)]));
  });

  test("two new tasks with one id both stay, between markers", () => {
    const repo = diverged([task(1)], append(task(2, { title: "Ours" })), append(task(2, { title: "Theirs" })));
    expect(merge(repo)).toMatchObject({ code: 1, out: expect.stringContaining("the next free id, 3") });
    const text = repo.read("task.json");
    expect(text).toMatch(/"id": 1,[^<]*^<{7} ours\n {4}\{\n {6}"id": 2,/m);
    repo.write("task.json", text.replace(/^[<=>]{7}.*\n/gm, "").replace(/2(?=,\s+"title": "Theirs")/, "3"));
    repo.commit("Merge");
    expect(repo.tasks().map(({ title }) => title)).toEqual(["Task 1", "Ours", "Theirs"]);
  });

  test("both sides start this month's archive", () => {
    const repo = diverged(reviewed, inTurn(finish(2), archive), inTurn(finish(1), archive));
    expect(merge(repo).code).toBe(0);
    expect(repo.tasks()).toEqual([task(3)]);
    expect(JSON.parse(repo.read(archivesIn(repo)[0])).tasks.map(({ id }) => id)).toEqual([1, 2]);
  });

  describe.each([
    ["we archive", (archiver, editor) => [archiver, editor]],
    ["they archive", (archiver, editor) => [editor, archiver]],
  ])("%s a task", (_, sides) => {
    test("an edit that the archive lacks is a conflict", () => {
      const repo = diverged(
        reviewed,
        ...sides(inTurn(finish(1), archive), (side) => side.edit(1, { note: "Keep me" })),
      );
      expect(merge(repo)).toMatchObject({ code: 1, out: expect.stringContaining("archived or removed Task#1") });
      expect(repo.read("task.json")).toContain("Keep me");
    });

    test("an edit that it has, as after a squash merge, is none", () => {
      const repo = diverged(reviewed, ...sides(inTurn(finish(1), archive), finish(1)));
      expect(merge(repo).code).toBe(0);
      expect(repo.tasks().map(({ id }) => id)).toEqual([2, 3]);
    });
  });

  test("a side that does not parse is merged by line", () => {
    const damage = (side) => side.write("task.json", side.read("task.json").replace('"Task 1"', "oops"));
    const repo = diverged([task(1)], (side) => side.edit(1, { title: "Ours" }), damage);
    expect(merge(repo)).toMatchObject({ code: 1, out: expect.stringContaining("their side does not parse") });
    expect(repo.read("task.json")).toMatch(/<{7}.*Ours.*oops.*>{7}/s);
  });

  test("a clean result passes the gate, or is refused with the cycle that it made", () => {
    const edge = fc.shuffledSubarray([1, 2, 3], { minLength: 2, maxLength: 2 });
    const link =
      ([id, blocker]) =>
      (repo) =>
        repo.edit(id, { blocked_by: [blocker] });
    const property = fc.property(edge, edge, (ours, theirs) => {
      const repo = diverged([task(1), task(2), task(3)], link(ours), link(theirs));
      const result = merge(repo);
      for (const [id, blocker] of [ours, theirs]) expect(repo.tasks()[id - 1].blocked_by).toContain(blocker);
      if (ours.join() === theirs.toReversed().join()) expectRefused(result, "deps/cycle");
      else expect([result.code, rulesIn(result)]).toEqual([0, []]);
    });
    fc.assert(property, {
      seed: 5,
      numRuns: 4,
      examples: [
        [
          [1, 2],
          [2, 1],
        ],
      ],
    });
  });
});

describe("the driver alone", () => {
  function drive(path, base, ours, theirs) {
    const folder = folderWith("base", base).write("ours", ours).write("theirs", theirs);
    return { ...folder.cli(["hook", "merge", "base", "ours", "theirs", "9", path]), text: folder.read("ours") };
  }

  test("keeps both sides' comments, and merges the keys beside the list", () => {
    const base = "# Plan\nowner: web\ntasks:\n  - id: 1\n    title: One\n    status: InSpec\n";
    const ours = base.replace("InSpec", "InProgress # since Monday");
    const theirEdits = (text) =>
      `${text.replace("Plan", "Plan B").replace("web", "api").replace("One", "One # short")}v: 2\n`;
    expect(drive("task.yaml", base, ours, theirEdits(base))).toMatchObject({ code: 0, text: theirEdits(ours) });
  });

  test("marks a conflict beside the list, and still merges the tasks", () => {
    const file = (updated, ...ids) => JSON.stringify({ updated, tasks: ids.map((id) => task(id)) }, null, 2);
    const { code, text } = drive("task.json", file("Mon"), file("Tue", 1), file("Wed", 2));
    expect([code, text.replace(/^<{9} ours\n(.*\n)={9}\n.*"Wed",\n>{9} theirs\n/m, "$1")]).toEqual([
      1,
      file("Tue", 1, 2),
    ]);
  });

  test("takes an edit into a file that the other side reformatted", () => {
    const file = (indent, ...tasks) => JSON.stringify({ tasks }, null, indent).replace('"BIG"', "90071992547409931");
    const edited = task(1, { status: "Done", big: "BIG" });
    const { code, text } = drive("task.json", file(2, task(1)), file("\t", task(1)), file(2, edited));
    expect([code, text]).toEqual([0, file("\t", edited)]);
  });

  test.each([
    ["an id stands twice", "- id: 1\n- id: 1\n"],
    ["a comment would be lost", "- id: 1\n  status: InSpec # ask first\n"],
    ["the shapes differ", "tasks:\n  - id: 1\n"],
  ])("leaves our file alone when %s", (_, theirs) => {
    const ours = "- id: 1\n  status: Done\n";
    expect(drive("task.yaml", "- id: 1\n  status: InSpec\n", ours, theirs)).toMatchObject({ code: 2, text: ours });
  });
});
