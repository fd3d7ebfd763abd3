import { shown } from "../base/text.js";
import { type Message, placeIn } from "../message/read.js";
import { waiversIn } from "../message/values.js";
import { CHANGE_RULES, COMMIT_RULES } from "../rules/registry.js";
import type { Raised } from "./raised.js";

/** A `Waive:` trailer turns one rule's problems into warnings, and always leaves one warning to show that it is there. */
export function applyWaivers(raised: Raised[], message: Message): Raised[] {
  let result = raised;
  const seen = new Set<string>();
  for (const { rule: id, reason, field } of waiversIn(message)) {
    if (reason === "" || seen.has(id)) continue;
    seen.add(id);
    const why = shown(reason, 200);
    const rule = [...CHANGE_RULES, ...COMMIT_RULES].find((each) => each.id === id);
    if (result.some((each) => each.rule.id === id)) {
      const waived = ({ problem, ...rest }: Raised) => ({
        ...rest,
        isWarning: true,
        problem: { ...problem, message: `${problem.message} (waived: ${why})`, fix: undefined },
      });
      result = result.map((each) => (each.rule.id === id ? waived(each) : each));
    } else if (rule) {
      result = [
        ...result,
        { rule, isWarning: true, problem: { message: `waived: ${why}`, place: placeIn(message, field) } },
      ];
    }
  }
  return result;
}
