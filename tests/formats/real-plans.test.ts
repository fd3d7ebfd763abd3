import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Repo } from "../support/repo.js";
import { answer } from "./samples.js";

const folder = process.env.DTASK_LINT_REAL_INPUT;

test.skipIf(!folder)("the only errors in eight public spec plans are the task numbers that stand twice", () => {
  expect(new Repo(join(folder, "spec-plans")).check().errors).toEqual(Array(3).fill("spec/task-number"));
});

test.skipIf(!folder)("three public feature lists, one of them with status, are read and pass", () => {
  const projects = readdirSync(join(folder, "feature-lists")).map(
    (name) => new Repo(join(folder, "feature-lists", name)),
  );
  expect(projects.flatMap((project) => project.check().findings)).toEqual([]);
  expect(projects.map((project) => answer(project, "status").passing)).toEqual([33, 8, 37]);
});
