import { Refusal } from "../../base/errors.js";
import { noList, requireReadable, type Selection } from "../../commands/find-lists.js";
import { treeOf } from "../../commands/tree.js";
import { graphOf } from "../../model/graph.js";
import { toDot, toMermaid } from "../../report/diagram.js";
import { oneOf, readOptions } from "../options.js";
import { askLists, COMMON, COMMON_HELP, expectWords, PLAN_HELP } from "./answer.js";

const HELP = `Usage: dtask-lint graph [name] [options]

Draws the open tasks, each below the blocker that it waits for, and marks the
longest chain. [name] picks one of several changes or plans.

Options:
${PLAN_HELP}
  --format <name>       text, json, mermaid or dot
${COMMON_HELP}

Examples:
  dtask-lint graph
  dtask-lint graph --format dot | dot -Tsvg > tasks.svg
`;

export async function run(args: string[]): Promise<number> {
  const parsed = readOptions(args, COMMON, HELP);
  if (!parsed) return 0;
  const { values, positionals } = parsed;
  expectWords(positionals, 1);
  const format = oneOf("format", values.format ?? "text", ["text", "json", "mermaid", "dot"]);
  const draw = async (selection: Selection) => {
    const { list } = selection;
    if (!list) throw new Refusal(noList(selection));
    requireReadable(list);
    if (format === "text" || format === "json") return treeOf(list);
    return { lines: (format === "dot" ? toDot : toMermaid)(graphOf(list)).map((line) => [line]), data: {} };
  };
  return askLists({ ...values, format: format === "json" ? format : "text" }, draw, positionals[0]);
}
