import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { holds } from "../support/property.js";
import { withRemote } from "../support/remote.js";
import { createRepo, expectRefused } from "../support/repo.js";
import { checkpoint, completed, ledgerText, task } from "../support/tasks.js";
import {
  BOT,
  checkRequest,
  finish,
  finishing,
  GITHUB,
  gitHubEvent,
  SOFT,
  textOf,
  underway,
  verdictOf,
  working,
} from "./support.js";

const CONFIG = "dtask-lint.yaml";
const UNLOCKED = "rules: {change/locked-field: off, change/config: off}";

function onBranch(repo = working({ hooks: false })) {
  repo.git("switch", "-q", "-c", "side");
  return repo;
}

describe("a commit is judged by its parent's config", () => {
  test("it cannot switch off its own checks, and the remedy is to commit the config first", () => {
    const repo = working().write(CONFIG, UNLOCKED).edit(1, { acceptance: SOFT });
    const result = repo.tryCommit("[Plan] Soften");
    expectRefused(result, "change/locked-field");
    expect(result.out).toContain("[change/config]");
    const first = repo.run("sh", ["-c", /Commit the config first: (.*)/.exec(result.out)[1]]);
    expect(first.code, first.out).toBe(0);
    repo.commit("[Plan] Soften");
  });

  test("in pre-push too, unless --config says otherwise", () => {
    const { repo } = withRemote();
    repo.write(CONFIG, UNLOCKED).edit(1, { acceptance: SOFT }).force("[Plan] Soften");
    expectRefused(repo.tryGit(["push"]), "change/locked-field");
    expect(repo.check(["--last", "--config", CONFIG]).errors).toEqual([]);
  });

  test("a commit that changes the config alone passes over a ledger that blocks all others", () => {
    const repo = working({ tasks: [task(1, { blocked_by: [1] })], config: "chores: []" });
    expect(verdictOf(repo.write(CONFIG, "rules: {deps/cycle: warn}"), "[Plan] Allow cycles").errors).toEqual([]);
  });

  test.each([
    ["rules: {change/config: off}", "rules: {change/config: off, deps/cycle: off}", "deps/cycle is now off"],
    ["", null, "the config is deleted"],
    ["", "preset: report", "preset is now report"],
    ["", "ledger: other.json", "ledger is now other.json"],
    ["", "workLog: src", "workLog is now src"],
    ["", "chores: ['**']", "chores gains **"],
    ["verify: npm test", "verify: 'true'", 'verify was "npm test", and is now "true"'],
  ])("from %j to %j is reported", (config, next, words) => {
    const repo = working({ config });
    const verdict = verdictOf(next === null ? repo.remove(CONFIG) : repo.write(CONFIG, next), "[Plan] Config");
    expect(textOf(verdict, "change/config")).toContain(words);
  });

  test("so is marking files as generated, once, as that hides their lines from commit/large", () => {
    const repo = working({ files: { ".gitattributes": "*.gql linguist-generated\n" } });
    repo.write(".gitattributes", "*.gql linguist-generated\n* linguist-generated\n");
    expect(textOf(verdictOf(repo, "Tidy"), "change/config")).toMatch(/^\* is now marked as generated/);
    expect(verdictOf(repo.write(".gitattributes", "* linguist-generated text\n"), "Tidy").findings).toEqual([]);
  });

  test("naming the ledger that is read anyway is not reported", () => {
    expect(verdictOf(working().write(CONFIG, "ledger: task.json"), "[Plan] Config").findings).toEqual([]);
  });

  test("a config under a near name is refused", () => {
    const { code, stderr } = createRepo({ tasks: [task(1)] })
      .write("dtask-lint.yml", "untagged: allow")
      .cli();
    expect([code, stderr]).toEqual([2, expect.stringContaining("Rename it to dtask-lint.yaml")]);
  });

  test("preset: report makes every finding a warning", () => {
    const repo = working({ config: "preset: report\nrules: {message/header: error}" });
    const verdict = verdictOf(finishing(repo).edit(2, { blocked_by: [2] }), "whatever");
    expect(verdict.errors).toEqual([]);
    expect(verdict.warnings).toEqual(
      expect.arrayContaining(["deps/cycle", "message/header", "message/unnamed-completion"]),
    );
  });
});

describe("a branch is also judged as one change, by its base's config", () => {
  const everywhere = (repo) => [
    repo.check(["--from", "main"]),
    checkRequest(repo),
    checkRequest(repo, { host: "gitlab" }),
    repo.check(
      [],
      gitHubEvent(repo, "push", {
        before: repo.git("rev-parse", "HEAD~"),
        after: repo.git("rev-parse", "HEAD"),
        ref: "refs/heads/side",
      }),
    ),
  ];

  test("a rule that one commit switches off and the next breaks", () => {
    const repo = onBranch();
    repo.write(CONFIG, "rules: {change/locked-field: off, message/evidence: off}").commit("[Plan] Config");
    repo.edit(1, { acceptance: SOFT }).commit("[Plan] Soften");
    finishing(repo, 2).commit(completed(2, ""));
    for (const { errors } of everywhere(repo)) expect(errors).toEqual(["change/locked-field", "message/evidence"]);
  });

  test("a ledger that is pointed at a copy", () => {
    const repo = onBranch();
    const copy = [task(1, { status: "Done" }), task(2, { status: "InProgress", acceptance: SOFT })];
    repo.write("docs/copy.json", ledgerText(copy)).commit("Keep a copy");
    repo.write(CONFIG, "ledger: docs/copy.json").commit("Use the copy");
    expect(repo.check(["--last"]).errors).toEqual([]);
    for (const { errors, warnings } of everywhere(repo)) {
      expect(errors).toEqual(["change/locked-field", "message/unnamed-completion", "message/evidence"]);
      expect(warnings).not.toContain("change/locked-field");
    }
  });

  test("a branch that forked before set-up keeps its headers, and answers for its facts", () => {
    const repo = createRepo({ tasks: underway(2), hooks: false });
    repo.git("branch", "side");
    repo.write(CONFIG, "").commit("Set up dtask-lint");
    repo.git("switch", "-q", "side");
    repo.write("a.ts", "a").commit("some work");
    for (const host of ["github", "gitlab"]) expect(checkRequest(repo, { host }).errors).toEqual([]);
    repo.setTasks(underway(1)).commit("less to do");
    for (const host of ["github", "gitlab"]) expect(checkRequest(repo, { host }).errors).toEqual(["change/task-lost"]);
  });

  test("merged-in orphan history", () => {
    const repo = working({ hooks: false });
    repo.git("switch", "-q", "--orphan", "orphan");
    repo
      .setTasks([task(1, { status: "Done" }), task(2, { status: "InProgress", acceptance: SOFT })])
      .commit("[Plan] Import");
    repo.git("switch", "-q", "-c", "side", "main");
    repo.git("merge", "--allow-unrelated-histories", "-X", "theirs", "--no-edit", "orphan");
    for (const { errors } of everywhere(repo))
      expect(errors.toSorted()).toEqual(["change/locked-field", "message/unnamed-completion"]);
  });

  test("a lawful redraft is one warning with both texts, also in the step summary", () => {
    const repo = onBranch();
    for (const fields of [{ status: "InDraft" }, { acceptance: SOFT }, { status: "InSpec" }, { status: "InProgress" }])
      repo.edit(1, fields).commit("[Plan] Redraft\n\nThe wording asked too much.");
    finish(repo);
    const result = checkRequest(repo, { env: { GITHUB_STEP_SUMMARY: `${repo.root}/.git/summary.md` } });
    expect(result.errors).toEqual([]);
    expect(result.warnings.filter((rule) => rule.startsWith("change/"))).toEqual(["change/locked-field"]);
    for (const text of [textOf(result, "change/locked-field"), repo.read(".git/summary.md")])
      expect(text).toMatch(/it loads.*anything happens/);
  });

  test("nothing is reported twice, and what was merged in from the base is not the branch's", () => {
    const repo = onBranch(working({ tasks: underway(4), hooks: false }));
    repo.edit(1, { acceptance: SOFT }).commit("[Plan] Soften\n\nApproved-by: the product owner");
    repo.setTasks(repo.tasks().slice(0, 3)).commit("[Plan] Drop\n\nWaive: change/task-lost added by mistake");
    repo.git("switch", "-q", "main");
    finishing(repo, 2).commit("no header, no evidence");
    repo.git("switch", "-q", "side");
    repo.git("merge", "--no-edit", "main");
    for (const result of everywhere(repo))
      expect(result).toMatchObject({ errors: [], warnings: ["change/locked-field", "change/task-lost"] });
  });
});

test("whatever its messages, authors and config edits, a branch never loses, reopens or rewords a task silently", () => {
  const tasks = [task(1, { status: "Done" }), ...underway(3).slice(1)];
  const harms = {
    "change/task-lost": (all) => all.filter(({ id }) => id !== 2),
    "change/reopened": (all) => all.map((each) => (each.id === 1 ? { ...each, status: "InProgress" } : each)),
    "change/locked-field": (all) => all.map((each) => (each.id === 3 ? { ...each, acceptance: SOFT } : each)),
  };
  const commit = fc.record({
    config: fc.constantFrom(
      undefined,
      null,
      "preset: report",
      "not: valid",
      `rules: {${Object.keys(harms).map((rule) => `${rule}: off`)}, change/config: off}`,
      "ledger: nothing.json",
      "ignore: {subjects: ['.']}\nchores: ['**']",
    ),
    message: fc.constantFrom(
      "[Plan] Tidy",
      "1.2.3",
      'Revert "[Plan] Start"\n\nThis reverts commit HASH.',
      `Squash (#1)\n\n* ${checkpoint(3)}\n* [Plan] Redraft`,
      `[Plan] Tidy\n\nApproved-by: me\n${Object.keys(harms)
        .map((rule) => `Waive: ${rule} agreed`)
        .join("\n")}`,
      "fixup! [Plan] Start",
    ),
    flags: fc.constantFrom([], BOT, ["--date", "2001-01-01T00:00:00"]),
    env: fc.constantFrom({}, GITHUB),
  });
  const repos = [createRepo({ tasks, config: "", hooks: false }), createRepo({ tasks, hooks: false })];
  const property = fc.property(
    fc.constantFrom(...repos),
    fc.constantFrom(...Object.keys(harms)),
    fc.array(commit, { minLength: 1, maxLength: 3 }),
    fc.nat(2),
    fc.constantFrom("github", "gitlab"),
    (repo, rule, commits, when, host) => {
      repo.git("checkout", "-q", "-f", "-B", "side", "main");
      for (const [index, { config, message, flags, env }] of commits.entries()) {
        if (config === null && repo.has(CONFIG)) repo.remove(CONFIG);
        else if (config) repo.write(CONFIG, config);
        if (index === when % commits.length) repo.setTasks(harms[rule](repo.tasks()));
        repo.git("add", "-A");
        const text = message.replace("HASH", repo.git("rev-parse", "main"));
        expect(repo.tryGit(["commit", "-q", "--allow-empty", "-m", text, ...flags], { env }).code).toBe(0);
      }
      // A config that is not valid fails the check, which is not silent either.
      if (repo.has(CONFIG) && repo.read(CONFIG) === "not: valid") return repo.cli().code === 2;
      const { findings } = checkRequest(repo, { host });
      const told = findings.filter(
        ({ rule: id, message }) => (id === rule || id === "change/task-lost") && /Task#\d/.test(message),
      );
      expect(told, JSON.stringify(findings)).not.toEqual([]);
    },
  );
  holds(property, 50, { shrinks: false });
});
