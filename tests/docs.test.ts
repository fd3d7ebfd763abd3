import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { groupBy } from "../src/base/values.js";
import { configSchema } from "../src/config/schema.js";
import { describeExample, describeLevel } from "../src/report/explain.js";
import { RULES } from "../src/rules/registry.js";
import { PROJECT } from "./support/hooks.js";
import { Repo, scratch } from "./support/repo.js";

const read = (path) => readFileSync(join(PROJECT, path), "utf8");
const pages = [
  "README.md",
  "README.zh-CN.md",
  "CONTRIBUTING.md",
  ...readdirSync(join(PROJECT, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const prose = (text) => text.replace(/[[\]*<]/g, "\\$&");

function rulesPage() {
  const row = (rule) => `| [${rule.id}](#${rule.id.replace("/", "")}) | ${describeLevel(rule)} |`;
  const example = ([heading, lines]) => `${heading}:\n${lines.map((line) => line && `  ${line}`).join("\n")}`;
  const section = (rule) =>
    `### ${rule.id}\n\n${prose(rule.finds)}\n\n${prose(rule.why)}\n\n\`\`\`\`text\n${describeExample(rule).map(example).join("\n")}\n\`\`\`\`\n`;
  const families = [...groupBy(RULES, ({ id }) => id.split("/")[0])].map(
    ([family, rules]) =>
      `## ${family}\n\n| Rule | Default |\n|---|---|\n${rules.map(row).join("\n")}\n\n${rules.map(section).join("\n")}`,
  );
  return `<!-- Made from the rule registry by "npm run docs". -->

# Rules

\`dtask-lint explain <rule>\` prints the same text. The [config](config.md) sets any rule's level.

In the examples, a task shows only the fields that matter, and its title is "Add login form" unless it shows another.

${families.join("\n")}`;
}

test("docs/rules.md is current", async () => {
  await expect(rulesPage()).toMatchFileSnapshot("../docs/rules.md");
});

const withoutCode = (page) => read(page).replace(/^(`{3,}).*?^\1$/gms, "");

/** The ids that GitHub gives to a page's headings. */
const anchorsOf = (page) =>
  [...withoutCode(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );

test.each(pages)("the links in %s lead somewhere", (page) => {
  const isBroken = (link) => {
    const [path, anchor] = link.split("#");
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(join(PROJECT, target)) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
  };
  expect(
    withoutCode(page)
      .match(/(?<=\]\()(?!\w+:)[^)\s]+/g)
      ?.filter(isBroken) ?? [],
  ).toEqual([]);
});

test("the README names every page", () => {
  expect(pages.filter((page) => page !== "README.md" && !read("README.md").includes(`(${page})`))).toEqual([]);
});

test("the config page has every key, and its example and the ledger's pass", () => {
  const block = (page, language) => read(page).split(`\`\`\`${language}\n`)[1].split("```")[0];
  for (const key of Object.keys(configSchema.shape).filter((name) => name !== "$schema"))
    expect(read("docs/config.md")).toContain(`| \`${key}`);
  const folder = new Repo(scratch())
    .write("dtask-lint.yaml", block("docs/config.md", "yaml"))
    .write("task.json", block("docs/ledger.md", "json"));
  expect(folder.check(["task.json"]).findings).toEqual([]);
});
