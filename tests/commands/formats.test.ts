import { describe, expect, test } from "vitest";
import { answer, feature, featureList, folderWith, SPEC, specPlan } from "../formats/samples.js";
import {
  backlogFile,
  backlogPath,
  ralphFile,
  TASK_MASTER,
  TOOLS,
  taskMasterFile,
  toolFiles,
} from "../formats/tool-samples.js";
import { createRepo } from "../support/repo.js";
import { task } from "../support/tasks.js";

const THREE = [{ title: "Plan it", done: true }, { title: "Build it" }, { title: "Ship it" }];
const box = ({ title, done }) => `- [${done ? "x" : " "}] ${title}\n`;
const FILES = {
  ...Object.fromEntries(Object.keys(TOOLS).map((format) => [format, toolFiles(format, THREE)])),
  rune: { ".rune/changes/login/task.md": THREE.map(box).join("") },
  spec: { [SPEC]: `### Task 1: Login\n${THREE.map(box).join("")}` },
  features: {
    "feature_list.json": featureList(
      ...THREE.map(({ title, done = false }, index) => feature(index + 1, { description: title, passes: done })),
    ),
  },
};
const KIRO = (name) => `.kiro/specs/${name}/tasks.md`;

test.each(Object.keys(FILES))("status, next, graph and the briefing answer for %s", (format) => {
  const folder = folderWith(FILES[format]);
  expect(answer(folder, "status")).toMatchObject({ format, done: 1, total: 3, errors: 0, ready: { length: 2 } });
  expect(folder.cli(["next"]).stdout).toMatch(/ Build it \(.*\)\nIn .*:\d+|Build it \(open\)\nPart of Login/);
  expect(answer(folder, "graph").tasks.map(({ title }) => title)).toEqual(["Build it", "Ship it"]);
  const input = JSON.stringify({ hook_event_name: "SessionStart", cwd: folder.root });
  expect(folder.cli(["hook", "claude"], { input }).stdout).toMatch(/1 of 3 done[\s\S]*Next:[\s\S]*Build it/);
});

test("beside a ledger, --plan picks a format, and its list is only read", () => {
  const repo = createRepo({ tasks: [task(1)], files: FILES.kiro, hooks: false });
  expect(answer(repo, "next").task.id).toBe(1);
  expect(answer(repo, "next", "--plan", "kiro", "--start").task).toMatchObject({
    id: "2",
    file: KIRO("login"),
    line: 6,
  });
  expect(repo.cli(["move", "2", "Done", "--plan", "kiro"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("has no move"),
  });
  expect(repo.cli(["status", "--plan", "ralph"]).stdout).toBe("There is no ralph list to work on here.\n");
  expect(repo.status()).toBe("");
});

describe("several lists", () => {
  const files = {
    [KIRO("a-done")]: "- [x] 1. Old\n",
    [KIRO("b-cart")]: "- [ ] 1. Cart\n",
    [KIRO("c-pay")]: "- [ ] 1. Pay\n",
  };

  test("the first with work to do is taken, unless a name or the branch picks another", () => {
    const repo = createRepo({ files, hooks: false });
    const title = (...args) => answer(repo, "next", ...args).task?.title;
    expect([title(), title("pay"), title(KIRO("c-pay")), title("a-done")]).toEqual(["Cart", "Pay", "Pay", undefined]);
    expect(repo.cli(["next", "a"])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("a-done, b-cart, c-pay"),
    });
    repo.git("switch", "-c", "feat/c-pay");
    expect(title()).toBe("Pay");
    expect(answer(repo, "status").lists.map(({ name, done }) => `${name} ${done}`)).toEqual([
      "a-done 1",
      "b-cart 0",
      "c-pay 0",
    ]);
  });

  test("one that cannot be read is marked, and refused when it is asked for", () => {
    const folder = folderWith({ ...files, [KIRO("c-pay")]: "<<<<<<< ours\n- [ ] 1. Pay\n" });
    expect(folder.cli(["status"]).stdout).toMatch(/c-pay +cannot be read/);
    expect(folder.cli(["next", "pay"])).toMatchObject({ code: 1, stderr: expect.stringContaining("tasks.md:1:1") });
  });

  test("a tag of Task Master is a list", () => {
    const tags = { master: [{ id: "1", title: "Main" }], web: [{ id: "1", title: "Web" }] };
    const folder = folderWith({ [TASK_MASTER]: taskMasterFile(tags) });
    expect(answer(folder, "next")).toMatchObject({ list: "master", task: { title: "Main" } });
    expect(answer(folder, "next", "web").task.title).toBe("Web");
  });
});

describe("the order of work", () => {
  const order = (files) => answer(folderWith(files), "next", "--parallel").tasks.map(({ id }) => id);

  test("sub-tasks stand for their parent, those of a begun task first and optional ones last", () => {
    const text =
      "- [ ] 1. A\n  - [ ]* 1.1 Extra\n  - [ ] 1.2 B\n- [-] 2. C\n  - [ ] 2.1 D\n- [x] 3. E\n  - [ ] 3.1 F\n";
    expect(order({ [KIRO("a")]: text })).toEqual(["2.1", "1.2", "1.1"]);
    const folder = folderWith({ [KIRO("a")]: text });
    expect(answer(folder, "next").task.id).toBe("2.1");
    expect(answer(folder, "status")).toMatchObject({ done: 1, total: 5 });
  });

  test("a sub-task waits with its parent, and priorities count", () => {
    const subtasks = [{ id: 1, title: "Part", status: "pending" }];
    const master = [
      { id: "1", title: "Low", priority: "low" },
      { id: "2", title: "Blocked", after: [1], subtasks },
      { id: "3", title: "Deferred", status: "deferred", subtasks },
      { id: "4", title: "High", priority: "high", subtasks },
    ];
    expect(order({ [TASK_MASTER]: taskMasterFile({ master }) })).toEqual(["4.1", "1"]);
    const stories = [2, 1].map((priority) => ({ id: `US-${priority}`, title: `Story ${priority}`, priority }));
    expect(order({ "prd.json": ralphFile(stories) })).toEqual(["US-1", "US-2"]);
  });
});

test("ids of any text stay text in a diagram", () => {
  const odd = 'a"] --> b';
  const folder = folderWith({ "feature_list.json": featureList(feature(odd), feature("x y", { depends_on: [odd] })) });
  const drawn = (format) => folder.cli(["graph", "--format", format]).stdout;
  expect(drawn("mermaid").match(/^ {2}t\d\["[^"]*"\]:::InSpec$|^ {2}t1 ==> t2$/gm)).toHaveLength(3);
  expect(drawn("dot")).toContain('t1 [label="a\\"] --> b ');
  expect(answer(folder, "graph").longestChain).toEqual([odd, "x y"]);
  expect(
    folderWith({ [SPEC]: specPlan() })
      .cli(["graph", "--format", "dot"])
      .stdout.match(/^ {2}t\d/gm),
  ).toEqual(["  t1", "  t2", "  t3", "  t4"]);
});

test.each(Object.keys(TOOLS))("a %s file is checked by name from elsewhere", (format) => {
  const { root } = folderWith(FILES[format]);
  expect(folderWith({}).check([`${root}/${Object.keys(FILES[format])[0]}`])).toMatchObject({ code: 0, findings: [] });
});

test("a Backlog.md file that is named gets its own findings alone", () => {
  const tasks = ["1", "2"].map((id) => ({ id, title: `Task ${id}`, after: ["TASK-9"] }));
  const folder = folderWith(Object.fromEntries(tasks.map((each) => [backlogPath(each), backlogFile(each)])));
  expect(folder.check([backlogPath(tasks[1])]).findings).toMatchObject([{ rule: "deps/unknown", task: "2" }]);
});
