import { expect, test } from "vitest";
import { createRepo, expectRefused } from "../support/repo.js";
import { feature, featureList, folderWith, SPEC, specPlan } from "./samples.js";

const LIST = "feature_list.json";

/** A repository in the middle of merging `theirs` into `ours`, with the file still as `ours` has it. */
function merging(path, base, ours, theirs) {
  const repo = createRepo({ files: { [path]: base } });
  repo.git("switch", "-c", "side");
  repo.write(path, theirs).force("Theirs");
  repo.git("switch", "main");
  repo.write(path, ours).force("Ours");
  repo.git("merge", "--no-commit", "--strategy=ours", "side");
  return repo;
}

test("a merge may bring in what a side was allowed to do", () => {
  const reworded = featureList(feature(1, { description: "Reworded" }));
  const repo = merging(LIST, featureList(feature(1), feature(2)), featureList(feature(1), feature(2)), reworded);
  repo.write(LIST, reworded).commit("Merge");
  expect(repo.check(["--last"]).findings).toEqual([]);
});

test("a merge may not lose a side's feature, but may give it a fresh id", () => {
  const theirs = (id) => [feature(id, { description: "Theirs" }), feature(9, { depends_on: [id] })];
  const repo = merging(
    LIST,
    featureList(feature(1)),
    featureList(feature(1), feature(2)),
    featureList(feature(1), ...theirs(2)),
  );
  expectRefused(repo.tryCommit("Merge"), "features/locked");
  repo.write(LIST, featureList(feature(1), feature(2), ...theirs(3))).commit("Merge");
});

test("a merge may not lose a side's ticks", () => {
  const repo = merging(SPEC, specPlan(), specPlan("x   "), specPlan("xx  "));
  expectRefused(repo.tryCommit("Merge"), "spec/unticked");
  repo.force("Merge");
  expect(repo.check(["--last"]).errors).toEqual(["spec/unticked"]);
});

test.each([SPEC.replace("spec/", "spec/archive/"), ".rune/archive/login/task.md"])("%s alone passes", (path) => {
  expect(folderWith({ [path]: "- [x] All\n" }).check().findings).toEqual([]);
});
