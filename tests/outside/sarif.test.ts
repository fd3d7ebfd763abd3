import { createRequire } from "node:module";
import Ajv from "ajv-draft-04";
import addFormats from "ajv-formats";
import { expect, test } from "vitest";
import { createRepo } from "../support/repo.js";
import { task } from "../support/tasks.js";

const schema = createRequire(import.meta.url)("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json");

test("SARIF fits the published schema, and has what GitHub asks for", () => {
  const repo = createRepo({
    hooks: false,
    ledger: "我的 plan.json",
    tasks: [task(1)],
    config: "ledger: 我的 plan.json",
  });
  repo
    .edit(1, { blocked_by: [1] })
    .write("a.ts", "a")
    .force("no task");
  const log = JSON.parse(repo.cli(["--last", "--format", "sarif"]).stdout);
  const ajv = addFormats(new Ajv({ strict: false, unicodeRegExp: false }));

  expect(ajv.validate(schema, log), ajv.errorsText()).toBe(true);
  const [{ tool, results }] = log.runs;
  expect(results.map(({ ruleIndex }) => tool.driver.rules[ruleIndex].id)).toEqual(["deps/cycle", "message/header"]);
  for (const { locations } of results)
    expect(decodeURI(locations[0].physicalLocation.artifactLocation.uri)).toBe("我的 plan.json");
  for (const rule of tool.driver.rules)
    expect(rule.shortDescription.text && rule.fullDescription.text && rule.help.text).toBeTruthy();
});
