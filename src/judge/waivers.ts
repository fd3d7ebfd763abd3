import { shown } from "../base/text.js";
import { type Message, placeIn } from "../message/read.js";
import { waiversIn } from "../message/values.js";
import { CHANGE_RULES, COMMIT_RULES } from "../rules/registry.js";
import { excused, type JudgedProblem, reportedRule } from "./problems.js";

/** A `Waive:` trailer turns one rule's problems into warnings, and always leaves one warning to show that it is there. */
export function applyWaivers(problems: JudgedProblem[], message: Message): JudgedProblem[] {
  let result = problems;
  const seen = new Set<string>();
  for (const { rule: id, reason, field } of waiversIn(message)) {
    if (reason === "" || seen.has(id)) continue;
    seen.add(id);
    const why = `waived: ${shown(reason, 200)}`;
    const isWaived = ({ rule, list }: JudgedProblem) => reportedRule(rule, list?.format).id === id;
    const rule = [...CHANGE_RULES, ...COMMIT_RULES].find((each) => each.id === id);
    if (result.some(isWaived)) result = result.map((each) => (isWaived(each) ? excused(each, why) : each));
    else if (rule) result = [...result, { rule, severity: "warning", message: why, place: placeIn(message, field) }];
  }
  return result;
}
