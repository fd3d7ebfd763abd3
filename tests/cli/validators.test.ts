// The build puts generated code in front of each schema. The source has only zod, so the two must agree.
import fc from "fast-check";
import { expect, test } from "vitest";
import { toResult } from "../../src/report/reporter.js";
import { runCheck } from "../../src/select/run.js";
import { createRepo } from "../support/repo.js";
import { task } from "../support/tasks.js";

const scalar = fc.constantFrom(null, true, 0, 1, -1, 1.5, 2 ** 53, "", " ", "\u3000", "a", "😀", "ui", "Done", "High");
const value = fc.oneof(scalar, fc.array(scalar, { maxLength: 2 }), fc.constantFrom(undefined, {}, [[]]));

function withOneOddField(sound, keys) {
  const changes = fc.sample(fc.tuple(fc.constantFrom(...keys), value), { seed: 20270102, numRuns: 600 });
  return changes.map(([key, odd], index) => ({ ...sound(index + 1), [key]: odd }));
}

const tasks = withOneOddField(task, [...Object.keys(task(1)), "blocked_by", "files_modified"]);
const features = withOneOddField(
  (id) => ({ id, description: `Feature ${id}`, passes: false }),
  ["id", "description", "passes", "category", "priority", "steps", "depends_on", "dependencies"],
);

test.each([
  ["task.json", { tasks }, "ledger/schema"],
  ["task_archive_2026-01.json", { tasks }, "ledger/schema"],
  ["feature_list.json", { features }, "features/schema"],
])("the program finds in %s what zod finds", async (file, content, rule) => {
  const repo = createRepo({ hooks: false }).write(file, JSON.stringify(content, null, 1));
  const { findings } = toResult(await runCheck({ kind: "files", files: [file] }, { cwd: repo.root }));
  expect(findings.filter((finding) => finding.rule === rule).length).toBeGreaterThan(200);
  expect(repo.check([file]).findings).toEqual(findings);
});
