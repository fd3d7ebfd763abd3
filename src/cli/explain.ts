import { CannotCheck } from "../base/errors.js";
import { nearest } from "../base/nearest.js";
import { stdout } from "../base/stdio.js";
import { quoted } from "../base/text.js";
import { describeExample, describeLevel } from "../report/explain.js";
import { Terminal } from "../report/terminal.js";
import { RULE_IDS, RULES } from "../rules/registry.js";
import { command } from "./options.js";

const HELP = `Usage: dtask-lint explain [rule]

Lists the rules, or gives one rule's reason with a wrong and a right example.

Example:
  dtask-lint explain deps/cycle
`;

export const run = command({ help: HELP, options: {}, most: 1 }, async (_, [id]) => {
  const out = new Terminal(stdout);

  if (id === undefined) {
    for (const rule of RULES) {
      out.line(["bold", rule.id.padEnd(28)], describeLevel(rule));
      out.line(["dim", `  ${rule.finds.split(/[.;](?: |$)/)[0]}`]);
    }
    out.lines("\nFor a rule's reason and examples: dtask-lint explain <rule>");
    return 0;
  }
  const rule = RULES.find((each) => each.id === id);
  if (!rule)
    throw new CannotCheck(
      `unknown rule ${quoted(id)}`,
      `Did you mean "${nearest(id, RULE_IDS)}"? dtask-lint explain lists them.`,
    );
  out.line(["bold", rule.id], ["dim", `  default: ${describeLevel(rule)}`]);
  out.lines(`\nFinds: ${rule.finds}\nWhy: ${rule.why}`);
  for (const [heading, lines] of describeExample(rule)) {
    out.line();
    out.line([heading === "Wrong" ? "red" : heading === "Right" ? "green" : "bold", `${heading}:`]);
    out.lines(lines.join("\n"), "  ");
  }
  return 0;
});
