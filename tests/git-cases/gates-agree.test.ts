import fc from "fast-check";
import { expect, test } from "vitest";
import { holds } from "../support/property.js";
import { createRepo, rulesIn } from "../support/repo.js";
import { checkpoint, completed, task } from "../support/tasks.js";

const AT_ANY_AGE = ["ledger/syntax", "ledger/duplicate-id", "deps/cycle"];
const id = fc.integer({ min: 1, max: 4 });
const status = fc.constantFrom("InDraft", "InSpec", "InProgress", "InReview", "Done", "Cancelled");

const edit = fc.oneof(
  { weight: 4, arbitrary: status.map((value) => ({ status: value })) },
  fc.uniqueArray(fc.integer({ min: 1, max: 5 }), { maxLength: 2 }).map((ids) => ({ blocked_by: ids })),
  fc.constantFrom({ title: "Reworded" }, { category: "docs" }, { acceptance: ["vague"] }, { id: 7 }, {}),
);
const WORDS = {
  truthful: (task, fields) => (fields.status === "Done" ? completed(task) : "[Plan] Change\n\nAs agreed."),
  completed: (task) => completed(task),
  checkpoint: (task) => checkpoint(task),
  files: (task) => `${checkpoint(task)}\n\nFiles: 1.ts`,
  waived: () => "[Plan] Change\n\nWaive: change/reopened a slip",
  untagged: () => "work",
};
const step = fc.record({
  kind: fc.constantFrom("commit", "commit", "commit", "amend", "switch", "merge", "revert"),
  task: id,
  fields: edit,
  words: fc.constantFrom("truthful", ...Object.keys(WORDS)),
  writesCode: fc.boolean(),
});

/** Stages the step. Returns git commit's arguments, or nothing if there is no commit to make. */
function prepare(repo, { kind, task, fields, words, writesCode }) {
  const other = repo.git("branch", "--show-current") === "main" ? "side" : "main";
  if (kind === "switch") return void repo.git("switch", "-q", other);
  if (kind === "merge" || kind === "revert") {
    repo.tryGit(
      kind === "merge" ? ["merge", "--no-commit", "--no-ff", other] : ["revert", "--no-commit", `HEAD~${task % 2}`],
    );
    if (repo.tryGit(["rev-parse", "--verify", `${kind.toUpperCase()}_HEAD`]).code !== 0) return undefined;
    // Path by path: git takes none if that side has deleted one of them.
    for (const path of repo.git("diff", "--name-only", "--diff-filter=U").split("\n").filter(Boolean))
      repo.tryGit(["checkout", writesCode ? "--ours" : "--theirs", path]);
    return repo.has("task.json") ? ["--no-edit"] : void repo.git("reset", "-q", "--hard");
  }
  repo.edit(task, fields);
  if (writesCode && words !== "truthful")
    repo.write(`${task}.ts`, `${repo.git("rev-list", "--count", "HEAD")}\n`.repeat(4));
  return ["-m", WORDS[words](task, fields), ...(kind === "amend" ? ["--amend"] : [])];
}

test("over random histories, the hooks and the range walk give the same verdict", async () => {
  const seen = { passed: 0, refused: 0, merges: 0, reverts: 0 };
  await holds(
    fc.property(fc.array(step, { minLength: 12, maxLength: 16 }), (steps) => {
      const tasks = [
        task(1, { status: "InReview" }),
        task(2, { blocked_by: [1] }),
        task(3, { status: "InProgress" }),
        task(4),
      ];
      const repo = createRepo({ tasks, config: "largeChange: {lines: 6}" });
      repo.git("branch", "side");
      const verdicts = new Map();
      for (const each of steps) {
        const args = prepare(repo, each);
        if (!args) continue;
        repo.git("add", "-A");
        const result = repo.tryGit(["commit", "--allow-empty", ...args]);
        if (result.code !== 0) repo.git("commit", "--allow-empty", "--no-verify", ...args);
        expect(repo.status()).toBe("");
        verdicts.set(repo.git("rev-parse", "HEAD"), result);
        seen[result.code === 0 ? "passed" : "refused"]++;
        if (each.kind === "merge" || each.kind === "revert") seen[`${each.kind}s`]++;
      }
      for (const branch of ["main", "side"]) {
        const { findings } = repo.check(["--all", "--to", branch]);
        for (const commit of repo
          .git("rev-list", branch)
          .split("\n")
          .filter((each) => verdicts.has(each))) {
          const hook = verdicts.get(commit);
          const walked = findings
            .filter((each) => each.commit === commit && each.severity === "error")
            .map(({ rule }) => rule);
          const hooked = rulesIn(hook).filter((rule) => walked.includes(rule) || !AT_ANY_AGE.includes(rule));
          // A refusal by pre-commit keeps commit-msg from running.
          const ranAll = !hook.out.includes("in the staged files");
          const comparable = walked.filter((rule) => ranAll || /^(ledger|task|deps)\//.test(rule));
          expect(new Set(comparable), hook.out).toEqual(new Set(hooked));
        }
      }
    }),
    8,
    { shrinks: false },
  );
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(0);
});
