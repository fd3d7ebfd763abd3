import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Repo, scratch } from "../support/repo.js";

const folder = process.env.DTASK_LINT_REAL_INPUT;

test.skipIf(!folder)("every labelled commit of a public history gets its verdict", () => {
  const repo = new Repo(scratch());
  repo.git("clone", "--quiet", join(folder, "history.bundle"), ".");
  const { findings, summary } = repo.check(["--all"]);
  const rows = readFileSync(join(folder, "history-expected.tsv"), "utf8").trim().split("\n").slice(1);

  expect(summary.commits).toBe(Number(repo.git("rev-list", "--count", "HEAD")));
  expect(rows.length).toBeGreaterThan(0);
  for (const row of rows) {
    const [commit, expected, rule] = row.split("\t");
    const errors = findings.filter((finding) => finding.commit.startsWith(commit) && finding.severity === "error");
    expect(
      errors.some((error) => rule === "*" || error.rule === rule),
      row,
    ).toBe(expected === "error");
  }
});
