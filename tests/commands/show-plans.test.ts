import { expect, test } from "vitest";
import * as samples from "../formats/samples.js";

const { answer, entry, feature, featureList, folderWith, INDEX, processPath, SPEC } = samples;

test.each([
  ["features", { "feature_list.json": featureList(feature("F-1")) }],
  ["spec", { [SPEC]: samples.specPlan() }],
  ["rune", { ".rune/config.yaml": samples.RUNE_CONFIG, ".rune/changes/login/task.md": "- [ ] Build the form\n" }],
  ["control", { [INDEX]: samples.taskIndex(entry("login")), [processPath("login")]: samples.processText() }],
])("show takes the id that next gives in a %s plan", (format, files) => {
  const folder = folderWith(files);
  const { id } = answer(folder, "next").task;
  expect(answer(folder, "show", String(id))).toMatchObject({ id: String(id), format });
});
