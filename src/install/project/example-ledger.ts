import { stringify } from "yaml";
import { inline } from "../../document/edit.js";
import { syntaxOf } from "../../document/parse.js";

const EXAMPLE = {
  id: 1,
  title: "Describe the first task",
  description: "Say why it is needed",
  acceptance: ["Given a state When I act Then I see a result"],
  steps: ["Say what to do first"],
  category: "functional",
  status: "InDraft",
  blocked_by: [],
};

/** A ledger with one task, laid out as Prettier would. */
export function exampleLedger(path: string): string {
  const fields = Object.entries(EXAMPLE).map(([key, value]) => [key, inline(value)]);
  if (syntaxOf(path) === "toml") return `[[tasks]]\n${fields.map((field) => field.join(" = ")).join("\n")}\n`;
  if (syntaxOf(path) === "yaml") return stringify({ tasks: [EXAMPLE] }, { lineWidth: 0 });
  const members = fields.map(([key, value]) => `      "${key}": ${value}`);
  return `{\n  "tasks": [\n    {\n${members.join(",\n")}\n    }\n  ]\n}\n`;
}
