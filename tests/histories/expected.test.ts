import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { Repo, scratch } from "../support/repo.js";

// Public histories, which are no part of this project: one bundle for each format, and expected.tsv.
const folder = process.env.DTASK_LINT_REAL_INPUT && join(process.env.DTASK_LINT_REAL_INPUT, "histories");

describe.skipIf(!folder)("real histories", () => {
  it.each(["speckit", "openspec", "kiro", "taskmaster", "backlog", "ralph"])("%s gives each expected row", (name) => {
    const rows = readFileSync(join(folder, "expected.tsv"), "utf8")
      .split("\n")
      .map((line) => line.split("\t"))
      .filter(([history]) => history === name);
    const repo = new Repo(scratch());
    repo.git("clone", "--quiet", join(folder, `${name}.bundle`), ".");
    const { findings } = repo.check(["--all"]);

    expect(rows).not.toEqual([]);
    for (const [, commit, expected, rule, what] of rows) {
      const id = repo.git("rev-parse", "--verify", `${commit}^{commit}`);
      const found = findings.filter((finding) => finding.commit === id && (rule === "*" || finding.rule === rule));
      const severities = new Set(found.map(({ severity }) => severity));
      const row = `${commit} ${rule}: ${what}`;
      expect.soft(severities.has("error"), row).toBe(expected === "error");
      if (expected === "warning") expect.soft(severities.has("warning"), row).toBe(true);
    }
  });
});
