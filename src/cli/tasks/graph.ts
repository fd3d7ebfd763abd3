import { treeOf } from "../../commands/tree.js";
import { graphOf } from "../../model/graph.js";
import { toDot, toMermaid } from "../../report/diagram.js";
import { oneOf, readOptions } from "../options.js";
import { askLedger, COMMON, COMMON_HELP, expectWords } from "./answer.js";

const HELP = `Usage: dtask-lint graph [options]

Draws the ledger's open tasks, each below the blocker that it waits for, and
marks the longest chain.

Options:
  --format <name>       text, json, mermaid or dot
${COMMON_HELP}

Examples:
  dtask-lint graph
  dtask-lint graph --format dot | dot -Tsvg > tasks.svg
`;

export async function run(args: string[]): Promise<number> {
  const parsed = readOptions(args, COMMON, HELP);
  if (!parsed) return 0;
  expectWords(parsed.positionals, 0);
  const format = oneOf("format", parsed.values.format ?? "text", ["text", "json", "mermaid", "dot"]);
  if (format === "text" || format === "json") return askLedger(parsed.values, async (_, { ledger }) => treeOf(ledger));
  return askLedger({ ...parsed.values, format: "text" }, async (_, { ledger }) => ({
    lines: (format === "dot" ? toDot : toMermaid)(graphOf(ledger)).map((line) => [line]),
    data: {},
  }));
}
