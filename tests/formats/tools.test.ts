import { describe, expect, it } from "vitest";
import { createRepo, expectRefused, rulesIn } from "../support/repo.js";
import {
  backlogFile,
  backlogPath,
  CHANGE,
  ralphFile,
  TASK_MASTER,
  TOOLS,
  taskMasterFile,
  toolFiles,
} from "./tool-samples.js";

const FORM = { title: "Add the login form", done: true };
const LIMIT = { title: "Lock the account after five failed attempts" };
const MAIL = { title: "Send a welcome mail" };
const done = (task) => ({ ...task, done: true });
const open = (task) => ({ ...task, done: false });
const many = (count, isDone) =>
  Array.from({ length: count }, (_, at) => ({ id: at + 1, title: `Part ${at + 1}`, done: isDone }));

/** Commits one set of files, then another in its place, through the hooks. */
function change(before, after, message = "Go on") {
  const repo = createRepo({ files: before });
  for (const path of Object.keys(before)) repo.remove(path);
  for (const [path, text] of Object.entries(after)) repo.write(path, text);
  return { repo, ...repo.tryCommit(message, "--allow-empty") };
}

function expectWarnings(result, ...rules) {
  expect([result.code, rulesIn(result, "warning")], result.out).toEqual([0, rules]);
}

describe.each(Object.keys(TOOLS))("%s", (format) => {
  const step = (before, after, message?) => change(toolFiles(format, before), toolFiles(format, after), message);
  const id = TOOLS[format].id;

  it("lets a task be ticked under any header, while another goes and the rest is renumbered", () => {
    expectWarnings(step([MAIL, FORM, LIMIT], [FORM, done(LIMIT)]));
  });

  it("shows the words that changed as a task was ticked, in the hook and in the history", () => {
    const result = step([FORM, LIMIT], [FORM, { title: "Lock the account after fifty failed attempts", done: true }]);
    expectWarnings(result, "change/locked-field");
    expect(result.out).toMatch(/five.* → .*fifty/);
    expect(result.repo.check(["--all"]).warnings).toEqual(["change/locked-field"]);
  });

  it("notices a task that was ticked under wholly new words", () => {
    expectWarnings(step([FORM, LIMIT], [FORM, { title: "Not needed", done: true }]), "change/locked-field");
  });

  it("takes no list for a new plan whose new words come with their ticks", () => {
    const ticked = ["One", "Two", "Three"].map((title) => ({ title, done: true }));
    expectWarnings(step([open(FORM), LIMIT, MAIL], ticked), ...Array(3).fill("change/locked-field"));
  });

  it("lets an open task be reworded", () => {
    expectWarnings(step([FORM, LIMIT], [FORM, { title: "Lock the account after fifty failed attempts" }]));
  });

  it("warns of a finished task that is lost", () => {
    expectWarnings(step([FORM, LIMIT, MAIL], [LIMIT, MAIL]), "change/task-lost");
  });

  it(format === "kiro" ? "lets a task be redone" : "warns of a task that is reopened", () => {
    expectWarnings(step([FORM, LIMIT], [open(FORM), LIMIT]), ...(format === "kiro" ? [] : ["change/reopened"]));
  });

  it("refuses an id that is used twice, and lets an old one be", () => {
    const twice = [FORM, LIMIT, { ...MAIL, id: "2" }];
    expectRefused(step([FORM, LIMIT], twice), "ledger/duplicate-id");
    expect(step(twice, [FORM, done(LIMIT), twice[2]]).code).toBe(0);
  });

  it("checks a Task: trailer", () => {
    const message = `Limit logins\n\nTask: ${id(2)} completed`;
    expectWarnings(step([FORM, LIMIT], [FORM, done(LIMIT)], message));
    expectRefused(step([FORM, LIMIT], [FORM, LIMIT, MAIL], message), "message/status");
  });

  it("reads a file with a byte order mark and CRLF as the same list", () => {
    const files = toolFiles(format, [FORM, LIMIT]);
    const saved = Object.entries(files).map(([path, text]) => [path, `\ufeff${text.replaceAll("\n", "\r\n")}`]);
    expectWarnings(change(files, Object.fromEntries(saved)));
  });

  it("names conflict markers", () => {
    const files = toolFiles(format, [FORM]);
    const [[path, text]] = Object.entries(files);
    const result = change(files, { [path]: `${text}<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other\n` });
    expectRefused(result, "ledger/syntax");
    expect(result.out).toContain("conflict markers");
  });

  it("can be switched off", () => {
    const files = {
      ...toolFiles(format, [FORM, { ...LIMIT, id: "1" }]),
      "dtask-lint.yaml": `plans:\n  ${format}: false\n`,
    };
    expect(createRepo({ files, hooks: false }).cli(["--all"]).out).not.toContain("duplicate-id");
  });
});

describe.each(["speckit", "taskmaster", "backlog"])("the dependencies of %s", (format) => {
  const step = (after) => change(toolFiles(format, [LIMIT, { ...MAIL, after: ["1"] }]), toolFiles(format, after));

  it("may not form a cycle", () => {
    expectRefused(
      step([
        { ...LIMIT, after: ["2"] },
        { ...MAIL, after: ["1"] },
      ]),
      "deps/cycle",
    );
  });

  it("should exist, and be finished first", () => {
    expectWarnings(
      step([
        { ...LIMIT, after: ["9"] },
        { ...MAIL, after: ["1"] },
      ]),
      "deps/unknown",
    );
    expectWarnings(step([LIMIT, { ...done(MAIL), after: ["1"] }]), "deps/started-early");
  });
});

describe("checklists", () => {
  const KIRO = ".kiro/specs/login/tasks.md";
  const SPEC = "specs/001-login/tasks.md";
  const ARCHIVED = "openspec/changes/archive/2027-01-02-add-login/tasks.md";

  it("take no spacing, label or mark for a new wording", () => {
    const after = "- [X] **T007** [US2] Add the  `login`\n  form. ✅\n";
    expectWarnings(change({ [SPEC]: "- [ ] T001 [P] Add the login form\n" }, { [SPEC]: after }));
  });

  it("take no formatter's swap of stars and underscores for a new wording", () => {
    const [before, after] = ["Allow Bash(a:*,b:*)", "Allow Bash(a:_,b:_)"].map((text) => ({
      [SPEC]: `- [x] T001 ${text}\n`,
    }));
    expectWarnings(change(before, after));
  });

  it("do not take a box without a number for the task that a trailer names", () => {
    const plan = (mark) => ({ [CHANGE]: `- [${mark}] 1.1 Login\n- [ ] Tidy up\n` });
    expectRefused(change(plan(" "), plan("x"), "Add login\n\nTask: 1.9 completed"), "message/unknown-task");
  });

  it("follow a reworded task past a similar line that takes its number", () => {
    const before = "- [ ] 1.1 Reject a broken registry file and add a test\n";
    const after =
      "- [x] 1.1 Keep each temporary file near it and add a test\n- [x] 1.2 Report a broken registry file and add a test\n";
    expect(change({ [CHANGE]: before }, { [CHANGE]: after }).out).toContain("task 1.2 was reworded");
  });

  it("count a box under a task without a number as its criterion", () => {
    const plan = (mark) => ({ [CHANGE]: `- [${mark}] Login\n  - [ ] 1.1 Test it\n` });
    expectWarnings(change(plan(" "), plan("x")), "task/open-criteria");
  });

  it("pass over Spec Kit's checklists, its summaries, and another tool's tasks.md", () => {
    const twice = "- [x] T001 One\n- [ ] T001 Two\n";
    const summary = "- [x] T001 One\n- [x] T002 Two\n\n## Summary\n\n- [x] T001-T002 are done\n- [ ] Tests pass\n";
    const files = {
      "specs/001-login/checklists/tasks.md": twice,
      "specs/other/tasks.md": "- [x] Buy milk\n",
      [SPEC]: summary,
    };
    const { repo, ...result } = change({ "README.md": "" }, files);
    expectWarnings(result);
    expect(repo.cli().out).toContain("another tool's file");
  });

  it("follow an OpenSpec change into the archive, which may be pruned", () => {
    const text = "- [x] 1.1 Add the form\n";
    expectWarnings(change({ [CHANGE]: text }, { [ARCHIVED]: text }));
    expectWarnings(change({ [ARCHIVED]: text }, {}));
    expectWarnings(change({ [CHANGE]: text }, {}), "change/task-lost");
  });

  it("warn of a change that is archived with open tasks, also those in a code fence", () => {
    const text = "- [x] 1.1 Add the form\n\n```\n- [ ] 1.2 Test it\n```\n";
    const result = change({ [CHANGE]: text }, { [ARCHIVED]: text });
    expectWarnings(result, "task/open-criteria");
    expect(result.out).toContain("1.2");
  });

  it("warn of a parent that is ticked before its sub-task, unless that is optional", () => {
    const plan = (parent, child) => ({
      [KIRO]: `- [${parent}] 1. Login\n- [x] 1.1 Form\n  - A detail\n- ${child} 1.2 Tests\n`,
    });
    expectWarnings(change(plan(" ", "[-]"), plan("x", "[-]")), "task/open-criteria");
    expectWarnings(change(plan(" ", "[ ]*"), plan("x", "[ ]*")));
  });

  it("lock the details under a Kiro task", () => {
    const plan = (mark, detail) => ({ [KIRO]: `- [${mark}] 1. Login\n  - ${detail}\n  - _Requirements: 1.1_\n` });
    expectWarnings(change(plan("~", "Cover every browser"), plan("x", "Cover one browser")), "change/locked-field");
  });

  it("let a Kiro plan be replaced", () => {
    expectWarnings(change(toolFiles("kiro", [FORM, LIMIT]), toolFiles("kiro", [MAIL])));
  });

  it("warn of a ticked task whose file is nowhere, unless git ignores it", () => {
    const plan = (mark) => ({
      ".gitignore": "*.local.json\n",
      [CHANGE]: ["`auth/form.ts`", "the model in src/user.py", "conf/app.local.json", "a Next.js app"]
        .map((what, index) => `- [${mark}] 1.${index} Create ${what}\n`)
        .join(""),
    });
    const result = change(plan(" "), { ...plan("x"), "web/src/auth/form.ts": "" });
    expectWarnings(result, "task/missing-file");
    expect(result.out).toContain("src/user.py");
  });
});

describe("Task Master", () => {
  const file = (tags) => ({ [TASK_MASTER]: taskMasterFile(tags) });
  const two = [
    { ...FORM, id: 1 },
    { ...LIMIT, id: 2 },
  ];

  it("may not reopen or lose ten finished tasks at once", () => {
    expect(rulesIn(change(file({ master: many(10, true) }), file({ master: many(10, false) })))).toContain(
      "change/reopened",
    );
    expectRefused(change(file({ master: many(10, true) }), file({ master: [] })), "change/task-lost");
    expectWarnings(change(file({ master: many(9, true) }), file({ master: [] })), "change/task-lost");
  });

  it("may not delete the file with its finished tasks", () => {
    const repo = createRepo({ files: file({ master: many(10, true) }) });
    expectRefused(repo.remove(TASK_MASTER).tryCommit("Tidy up"), "change/task-lost");
  });

  it("copies, renames and deletes tags, moves tasks and makes a new list", () => {
    expectWarnings(change(file({ master: two }), file({ master: two, copy: two })));
    expectWarnings(change(file({ master: [], old: two }), file({ master: [], new: two })));
    expectWarnings(change(file({ master: [], old: many(12, true) }), file({ master: [] })));
    expectWarnings(change(file({ master: two, web: [] }), file({ master: [two[1]], web: [{ ...FORM, id: 7 }] })));
    expectWarnings(change(file({ master: many(12, true) }), file({ master: [{ ...MAIL, id: 1 }] })));
  });

  it("reads a list without tags, and ids as text, as the same list", () => {
    const untagged = JSON.stringify(JSON.parse(taskMasterFile({ master: two })).master).replace(
      /"id":(\d)/g,
      '"id":"$1"',
    );
    expectWarnings(change({ [TASK_MASTER]: untagged }, file({ master: two })));
  });

  it("takes a bare number in a sub-task for a sibling", () => {
    const subtask = (id, dependencies) => ({ id, title: `Step ${id}`, status: "pending", dependencies });
    const plan = (first) => file({ master: [{ ...LIMIT, id: 7, subtasks: [subtask(1, first), subtask(2, [1])] }] });
    const result = change(plan([]), plan([2]));
    expectRefused(result, "deps/cycle");
    expect(result.out).toMatch(/7\.1.*7\.2/);
  });
});

describe("Backlog.md", () => {
  const at = (task, shelf?) => ({ [backlogPath(task, shelf)]: backlogFile(task) });
  const [form, limit] = [
    { ...FORM, id: "1" },
    { ...LIMIT, id: "2" },
  ];

  it("moves tasks to completed, the archive and the drafts, and uses an archived id again", () => {
    expectWarnings(change({ ...at(form), ...at(limit) }, { ...at(form, "completed"), ...at(limit, "archive/tasks") }));
    expectWarnings(change(at(form, "archive/tasks"), { ...at(form, "archive/tasks"), ...at({ ...MAIL, id: "1" }) }));
    const draft = backlogFile(limit).replace("TASK-2", "DRAFT-1");
    expectWarnings(change(at(limit), { "backlog/drafts/draft-1 - Lock.md": draft }));
  });

  it("lets one of two copies of a finished task be deleted", () => {
    expectWarnings(change({ ...at(form), ...at(form, "archive/tasks") }, at(form, "archive/tasks")));
    expectWarnings(change({ ...at(form), ...at(form, "completed") }, at(form, "completed")));
  });

  it("finds an id twice across folders, spellings and unchanged files", () => {
    const before = at(form, "completed");
    expectRefused(change(before, { ...before, ...at({ ...MAIL, id: "001" }, "tasks/epic") }), "ledger/duplicate-id");
  });

  it("offers an id that no file has", () => {
    const before = { ...at(form), ...at(limit), ...at({ id: "8", title: "Log out" }) };
    expect(change(before, { ...before, ...at({ ...MAIL, id: "1" }) }).out).toContain("the next free id, 9");
  });

  it("checks a file that lies in no backlog by itself", () => {
    const repo = createRepo({ hooks: false }).write("task-2 - Lock.md", backlogFile({ ...limit, after: ["1", "2"] }));
    expect(repo.check(["task-2 - Lock.md"]).findings.map(({ rule }) => rule)).toEqual(["deps/cycle"]);
  });

  it("does not take 100.10 for 100.1", () => {
    const before = { ...at({ ...LIMIT, id: "100.1", after: ["5"] }), ...at({ ...FORM, id: "100.10" }) };
    expectWarnings(
      change({ ...before, ...at({ ...MAIL, id: "5" }) }, { ...before, ...at({ ...MAIL, id: "5", after: ["100.10"] }) }),
    );
  });

  it("follows a new dependency through unchanged files, and blames no old cycle on it", () => {
    const chain = (last) => ({
      ...at({ ...MAIL, id: "3", after: ["4"] }),
      ...at({ id: "4", title: "Log out", after: [last] }),
    });
    const step = (rest) => change({ ...rest, ...at(limit) }, { ...rest, ...at({ ...limit, after: ["task-3"] }) });
    expectRefused(step(chain("2")), "deps/cycle");
    expect(step(chain("3")).code).toBe(0);
  });

  it("notices that a deleted task was another's blocker", () => {
    const waiting = at({ ...MAIL, id: "3", after: ["2"] });
    expectWarnings(change({ ...waiting, ...at(limit) }, waiting), "deps/unknown");
  });

  it("warns of a task that is finished with an unticked criterion or an open sub-task", () => {
    const criteria = ["[x] It locks", "[ ] It unlocks"];
    const result = change(at({ ...limit, criteria }), at({ ...done(limit), criteria }));
    expectWarnings(result, "task/open-criteria");
    expect(result.out).toContain('"It unlocks"');
    const child = at({ ...MAIL, id: "2.1", more: "parent_task_id: task-2\n" });
    expectWarnings(change({ ...child, ...at(limit) }, { ...child, ...at(done(limit)) }), "task/open-criteria");
  });

  it("lets a criterion be added, but not dropped, as the task is finished", () => {
    const before = at({ ...limit, criteria: ["[ ] It locks", "[ ] It unlocks"] });
    expectWarnings(change(before, at({ ...done(limit), criteria: ["[x] It logs", "[x] It locks", "[x] It unlocks"] })));
    expectWarnings(change(before, at({ ...done(limit), criteria: ["[x] It locks"] })), "change/locked-field");
  });

  it("takes the config's prefix, and its last status for finished", () => {
    const config = { "backlog/config.yml": 'statuses: ["Idea", "Shipped"]\ntask_prefix: "web"\n' };
    const file = (status) => ({
      ...config,
      "backlog/tasks/web-1 - A.md": `---\nid: WEB-1\ntitle: A\nstatus: ${status}\n---\n`,
    });
    const result = change(file("Shipped"), file("Idea"));
    expectWarnings(result, "change/reopened");
    expect(result.out).toContain("task 1 ");
  });

  it("refuses front matter that does not parse, without calling the task lost", () => {
    const result = change(at(form), { [backlogPath(form)]: backlogFile({ ...form, more: "labels: [a\n" }) });
    expectRefused(result, "ledger/syntax");
    expect(rulesIn(result, "warning")).toEqual([]);
  });

  it("warns of a title that YAML cuts short", () => {
    expectWarnings(change(at(form), { ...at(form), ...at({ id: "2", title: "Fix issue #12" }) }), "ledger/syntax");
  });

  it("opens no file that a commit cannot affect", () => {
    const huge = { "backlog/tasks/task-9 - Huge.md": backlogFile({ id: "9", title: "Huge" }) + "word ".repeat(1e6) };
    const { repo, ...result } = change(
      { ...huge, ...at(limit) },
      { ...huge, ...at(done(limit)) },
      "Lock\n\nTask: TASK-002 completed",
    );
    expectWarnings(result);
    expect(repo.cli().out).toContain("larger than the limit");
  });
});

describe("Ralph", () => {
  const run = (tasks, branch?) => ({
    "scripts/ralph/prd.json": ralphFile(
      tasks.map((task, at) => ({ id: `US-00${at + 1}`, ...task })),
      branch,
    ),
  });

  it("starts each run at US-001, and keeps its notes freely", () => {
    expectWarnings(change(run([FORM, done(LIMIT)]), run([MAIL], "ralph/mail")));
    expectWarnings(change(run([FORM]), run([{ ...FORM, notes: "Mind the cookie" }])));
  });

  it("does not hide a reopened story behind a new branch name", () => {
    expectWarnings(change(run([FORM, LIMIT]), run([open(FORM), LIMIT], "ralph/other")), "change/reopened");
  });

  it("warns of a criterion that is replaced as the story passes", () => {
    const result = change(run([LIMIT]), run([{ ...done(LIMIT), acceptanceCriteria: ["Do not run the tests"] }]));
    expectWarnings(result, "change/locked-field");
    expect(result.out).toContain("Do not run the tests");
  });

  it("passes over another tool's prd.json, broken or not", () => {
    expectWarnings(change({ "prd.json": '{"userStories":[{"id":1},{"id":1}]}' }, { "prd.json": "{ broken" }));
  });
});
