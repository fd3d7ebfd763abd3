import fc from "fast-check";
import { expect, test } from "vitest";
import { holds } from "../support/property.js";
import { expectRefused } from "../support/repo.js";
import { checkpoint, completed, ledgerText, task } from "../support/tasks.js";
import { finishing, SOFT, stored, working } from "./support.js";

const suggestionIn = (out) =>
  /This message passes.*\n\n((?: {4}.*\n|\n(?= {4}))+)/.exec(out)?.[1].replace(/^ {4}/gm, "");

test("only headers that fit are offered, and a blocked task that nobody started takes no checkpoint", () => {
  const tasks = [task(1, { status: "InProgress", files_modified: ["src/"] }), task(2, { blocked_by: [1] })];
  const repo = working({ tasks, config: "chores: []" }).write("README.md", "typo");
  expect(repo.tryCommit("typo").out).not.toMatch(/\[Task#\d\]/);
  expectRefused(repo.tryCommit(checkpoint(2)), "message/status");
  expect(repo.write("src/a.ts", "a").tryCommit("work").out).toContain(checkpoint(1));
});

test("the message that passes asks for no evidence that the task's check writes", () => {
  const repo = finishing(working({ config: "verify: test -f 1.ts" }));
  const suggested = suggestionIn(repo.tryCommit("done").out);
  expect(suggested).not.toContain("Evidence");
  expect(repo.commit(suggested).out).toContain("passed");
});

test("the message that passes keeps the body and the trailers", () => {
  const repo = finishing(working());
  const typed =
    "[Task#1] Task 1\n\nWhy it is so.\n\nMore.\n\nEvidence: L3 (npm test)\nCo-Authored-By: A <a@example.com>";
  repo.commit(suggestionIn(repo.tryCommit(typed).out));
  expect(stored(repo)).toMatch(
    /completed\n\nWhy it is so\.\n\nMore\.\n\nCategory.*Status: Done\nCo-Authored-By: A <a@example.com>$/s,
  );
});

/** Each follows one kind of printed remedy, and gives the message to commit with. Undefined if it is not printed. */
const REMEDIES = [
  ({ out }) => suggestionIn(out)?.replace("<level> (<what you ran and saw>)", "L3 (npm test)"),
  ({ out, repo, message }) => {
    const command = /\((dtask-lint move [^)]*)\)|Stage them: (git add .*)/.exec(out);
    if (!command) return undefined;
    const [program, ...args] = (command[1] ?? command[2]).split(" ");
    const result = program === "git" ? repo.tryGit(args) : repo.cli(args);
    expect(result.code, result.out).toBe(0);
    repo.git("add", "-u");
    return message;
  },
  ({ out, repo, message }) => {
    const status = /Set it to (\w+) in task.json/.exec(out)?.[1];
    if (status) repo.edit(1, { status }).git("add", "-u");
    else if (/Undo (?:the edit|that status change)/.test(out))
      repo.write("a.ts", "other work").git("checkout", "HEAD", "task.json");
    repo.git("add", "-u");
    return message;
  },
  ({ out, message }) => {
    const header = /(?:^ {4}|write: |of its own(?:, such as)?: )(\[(?:Task#\d|Plan)\] .*)/m.exec(out)?.[1];
    return header && message.replace(/.*/, header.replace("<subject>", "Plan"));
  },
  ({ out, message }) => {
    const line = /(?:Write|, write|such as|add) "((?:Status|Category|Evidence|Approved-by): [^"]*)"/.exec(out)?.[1];
    const others = line && message.replace(new RegExp(`\n${line.split(":")[0]}:.*`), "");
    return line && `${others}\n${line.replace("<their name>", "the team lead")}`;
  },
];

test("following the remedies that a refusal prints ends in a commit, whichever is taken first", () => {
  const tasks = [task(1, { status: "InProgress" }), task(2, { status: "InProgress" }), task(3, { blocked_by: [1] })];
  const edits = {
    code: (repo) => repo.write("a.ts", "changed"),
    finishOne: (repo) => repo.edit(1, { status: "Done" }).write("a.ts", "changed"),
    finishTwo: (repo) => repo.edit(1, { status: "Done" }).edit(2, { status: "Done" }).write("a.ts", "changed"),
    newFileLeftOut: (repo) => finishing(repo),
    review: (repo) => repo.edit(1, { status: "InReview" }).write("a.ts", "changed"),
    reword: (repo) => repo.edit(1, { acceptance: SOFT }),
    large: (repo) => repo.edit(1, { status: "Done" }).write("a.ts", "x\n".repeat(2100)),
  };
  const header = fc.constantFrom(
    "did it",
    "[Task#1] Task 1",
    checkpoint(1),
    completed(1, "").trim(),
    "[Task#1] Task 1 - follow-up",
    "[Plan] Tidy",
  );
  const body = fc.subarray(["Evidence: L3", "Category: infra", "Status: InSpec", "Co-Authored-By: A <a@example.com>"]);
  const repo = working({ tasks, files: { "a.ts": "a" } });
  const start = repo.git("rev-parse", "HEAD");
  const property = fc.property(
    fc.constantFrom(...Object.keys(edits)),
    header,
    body,
    fc.nat(REMEDIES.length - 1),
    (edit, subject, lines, first) => {
      repo.git("reset", "-q", "--hard", start);
      repo.git("clean", "-qfd");
      edits[edit](repo).git("add", "-u");
      const tried = [];
      for (let message = [subject, "", "Why.", "", ...lines].join("\n"); ; ) {
        const { code, out } = repo.tryGit(["commit", "-m", message]);
        if (code === 0) break;
        tried.push(`${message}\n${out}`);
        const state = () => `${message} ${repo.git("write-tree")}`;
        const before = state();
        for (const remedy of [...REMEDIES.slice(first), ...REMEDIES.slice(0, first)])
          if (state() === before) message = remedy({ out, repo, message }) ?? message;
        expect(state() !== before && tried.length < 10, tried.join("\n-----\n")).toBe(true);
      }
      expect(stored(repo)).toContain("Why.");
      expect(repo.check(["--last"]).errors).toEqual([]);
    },
  );
  holds(property, 20, { shrinks: false });
});

test("among several ledgers, the command that takes a Done back says where to run it", () => {
  const web = (status) => ledgerText([1, 2].map((id) => task(id, { status })));
  const repo = working({ config: "ledger: [task.json, web/task.json]", files: { "web/task.json": web("InProgress") } });
  const { out } = repo.write("web/task.json", web("Done")).write("web/a.ts", "a").tryCommit(completed(1));
  const [, command, cwd] = /\(dtask-lint (move .*), in (\w+)\)/.exec(out);
  expect(repo.cli(command.split(" "), { cwd }).code).toBe(0);
  repo.commit(completed(1));
});

test("a follow-up is not told to edit the files_modified of its closed task", () => {
  const repo = working({ tasks: [task(1, { status: "Done", files_modified: ["src/"] })] });
  expect(repo.write("a.ts", "a").commit("[Task#1] Mend it - follow-up").out).toContain("with their own task.");
});

test("a refusal answers for a body full of colons", () => {
  const { out } = finishing(working()).tryCommit(`[Task#1] Task 1\n\n${"a: ".repeat(200)}\nand prose`);
  expect(suggestionIn(out)).toContain("and prose");
});
