// Auto-clear beside the tools that format staged files. Prettier reflows this ledger, so every line number shifts.
import { describe, expect, test } from "vitest";
import { project, setUp, succeed } from "../install/support.js";
import { rulesIn, scratch } from "../support/repo.js";
import { completed } from "../support/tasks.js";
import { ONLINE } from "./fresh-source.js";

const ordered = (isFirst, formatter, ours) => (isFirst ? formatter + ours : ours + formatter);

/** Each sets a repository up with prettier before or after our step. */
const TOOLS = {
  "lint-staged"(isFirst) {
    const repo = project({ ".lintstagedrc": '{ "task.json": "prettier --write" }\n' });
    setUp(repo);
    const hook = repo.read(".git/hooks/pre-commit").replace("#!/bin/sh\n", "");
    return repo.write(".git/hooks/pre-commit", `#!/bin/sh\n${ordered(isFirst, "lint-staged || exit\n", hook)}`);
  },
  lefthook(isFirst, env) {
    const repo = project({ "lefthook.yml": "" });
    const jobs = setUp(repo).out.match(/^pre-commit:\n.*?\n\n/ms)[0];
    const formatter = "    - run: prettier --write {staged_files}\n      glob: task.json\n      stage_fixed: true\n";
    const config = jobs.replace(/^ {4}- script.*\n.*\n/m, (ours) => ordered(isFirst, formatter, ours));
    repo.write("lefthook.yml", config).force("Set up dtask-lint", "--amend");
    succeed(repo.run("lefthook", ["install"], { env }));
    return repo;
  },
  "pre-commit"(isFirst, env) {
    const repo = project({ ".pre-commit-config.yaml": "repos:\n" });
    const { out } = setUp(repo);
    const hook =
      "{id: prettier, name: prettier, entry: prettier --write, language: system, files: task.json, stages: [pre-commit]}";
    const repos = ordered(
      isFirst,
      `  - repo: local\n    hooks: [${hook}]\n`,
      out.match(/^ {2}- repo: local\n.*?\n\n/ms)[0],
    );
    repo.write(".pre-commit-config.yaml", `repos:\n${repos}`).force("Set up dtask-lint", "--amend");
    succeed(repo.run("sh", ["-c", out.match(/pre-commit install .*/)[0]], { env }));
    return repo;
  },
};

describe.each(Object.keys(TOOLS).flatMap((tool) => ["before", "after"].map((order) => [tool, order])))(
  "%s, with prettier %s our step",
  (tool, order) => {
    function finished() {
      const env = { ...ONLINE, NO_COLOR: "1", PRE_COMMIT_HOME: scratch() };
      const repo = TOOLS[tool](order === "before", env);
      repo.edit(1, { status: "Done" }).write("work.txt", "done\n").git("add", "-A");
      const commit = (message = completed(1), ...flags) => repo.tryGit(["commit", "-m", message, ...flags], { env });
      const format = () => succeed(repo.run("prettier", ["--write", "task.json"], { env }));
      return { repo, commit, format };
    }

    test("the commit and the disk hold the same cleared, formatted ledger", () => {
      const { repo, commit } = finished();
      // The framework fails a hook that formats, and leaves the staging to the user.
      if (tool === "pre-commit") expect(commit().out).toMatch(/prettier\.*Failed/);
      expect(succeed(commit(completed(1), ...(tool === "pre-commit" ? ["-a"] : []))).out).not.toContain("deps/done");
      expect(repo.tasks("HEAD").map(({ blocked_by }) => blocked_by)).toEqual([[], []]);
      expect(repo.read("task.json")).toContain('"steps": ["Write it"]');
      expect(repo.status()).toBe("");
    });

    test("our refusal puts the blocker back in both", () => {
      const { repo, commit, format } = finished();
      if (tool === "pre-commit") format() && repo.git("add", "-A");
      const tasks = repo.tasks();
      expect(rulesIn(commit(completed(1, "No evidence.")))).toEqual(["message/evidence"]);
      expect([repo.tasks(), repo.tasks("")]).toEqual([tasks, tasks]);
      expect(repo.git("diff")).toBe("");
    });

    test("an unstaged edit beside the blocker survives, and stays out of the commit", () => {
      const { repo, commit, format } = finished();
      format();
      repo.git("add", "-A");
      repo.write("task.json", repo.read("task.json").replace('      "blocked_by": [1]', '      "note": "mine",\n$&'));
      const { out } = succeed(commit());
      // Only lint-staged has the edit in the file while our step runs.
      const blocked_by = tool === "lint-staged" ? [] : [1];
      expect(out.includes("deps/done")).toBe(blocked_by.length > 0);
      expect(repo.tasks()[1]).toMatchObject({ note: "mine", blocked_by });
      expect(repo.tasks("HEAD")[1]).toEqual({ ...repo.tasks()[1], note: undefined });
    });
  },
);
