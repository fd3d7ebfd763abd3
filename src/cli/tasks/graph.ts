import { drawGraph } from "../../commands/graph.js";
import { command, oneOf } from "../options.js";
import { askLists, COMMON, commonHelp, PLAN_HELP } from "./shared.js";

const HELP = `Usage: dtask-lint graph [name] [options]

Draws the open tasks, each below the blocker that it waits for, and marks the
longest chain. [name] picks one of several changes or plans.

Options:
${PLAN_HELP}
${commonHelp("text, json, mermaid or dot")}

Examples:
  dtask-lint graph
  dtask-lint graph --format dot | dot -Tsvg > tasks.svg
`;

export const run = command({ help: HELP, options: COMMON, most: 1 }, (values, [name]) => {
  const format = oneOf("format", values.format ?? "text", ["text", "json", "mermaid", "dot"]);
  const common = { ...values, format: format === "json" ? format : "text" };
  return askLists(common, async (selection) => drawGraph(selection, format), name);
});
