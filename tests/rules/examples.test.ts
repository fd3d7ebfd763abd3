import { describe, expect, test } from "vitest";
import { RULES } from "../../src/rules/registry.js";
import { createRepo } from "../support/repo.js";
import { task } from "../support/tasks.js";

function play(repo, { tasks, files = {} }) {
  if (tasks) repo.setTasks(tasks.map((fields) => task(fields.id, { title: "Add login form", ...fields })));
  for (const [path, text] of Object.entries(files)) text === null ? repo.remove(path) : repo.write(path, text);
}

function findings(rule, example) {
  const repo = createRepo({ hooks: false });
  if (rule.example.before) play(repo, rule.example.before);
  repo.force("[Plan] Start");
  play(repo, example);
  const config = [rule.example.before, example].findLast((each) => each?.files?.["dtask-lint.yaml"])?.files[
    "dtask-lint.yaml"
  ];
  repo.write(".git/config.yaml", `${config ?? ""}\n${rule.level === "off" ? `rules: {${rule.id}: warn}` : ""}`);
  const message = example.message ?? "[Plan] Update the plan\n\nAs agreed.";
  if (rule.id.startsWith("proof/")) {
    repo.force(message);
    play(repo, { files: example.unstaged });
    return repo.check(["verify", "--from", "HEAD~", ...(example.unstaged ? [] : ["--fail-first"])]);
  }
  if (!example.unstaged) {
    repo.force(message);
    return repo.check(["--last", "--config", ".git/config.yaml"]);
  }
  repo.git("add", "-A");
  play(repo, { files: example.unstaged });
  return repo.check(["--message", message]);
}

describe.each(RULES.filter(({ aliasOf }) => !aliasOf))("$id", (rule) => {
  test("its wrong example gets the finding, and its right one passes", () => {
    const wrong = findings(rule, rule.example.wrong);
    const own = wrong.findings.find((finding) => finding.rule === rule.id);
    expect(own?.severity, wrong.out).toBe(rule.level === "error" ? "error" : "warning");
    expect(own.fix).toBeTruthy();
    expect(wrong.errors.filter((id) => id !== rule.id)).toEqual([]);

    const right = findings(rule, rule.example.right);
    expect(right.errors).toEqual([]);
    expect(right.warnings).not.toContain(rule.id);
  });
});
