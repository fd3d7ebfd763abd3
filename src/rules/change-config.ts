import type { RuleInfo } from "../base/rule.js";
import { listed, shown } from "../base/text.js";
import { CONFIG_FILE, type Config, levelOf, type PlanName } from "../config/config.js";
import type { ChangeRule } from "./rule.js";

const LEVELS = ["off", "warn", "error"];
const UNTAGGED = ["allow", "commitlint", "reject"];

function* relaxations(before: Config, after: Config, rules: readonly RuleInfo[]): Generator<string> {
  const lowered = rules.filter((rule) => LEVELS.indexOf(levelOf(rule, after)) < LEVELS.indexOf(levelOf(rule, before)));
  if (lowered.length > 0) yield listed(lowered.map((rule) => `${rule.id} is now ${levelOf(rule, after)}`));
  if (UNTAGGED.indexOf(after.untagged) < UNTAGGED.indexOf(before.untagged)) yield `untagged is now ${after.untagged}`;
  for (const key of ["authors", "subjects"] as const) {
    const added = after.ignore[key].filter((entry) => !before.ignore[key].includes(entry));
    if (added.length > 0) yield `ignore.${key} gains ${listed(added)}`;
  }
  if (after.waivers && !before.waivers) yield "waivers are now on";
  if (after.aheadLimit > before.aheadLimit) yield `aheadLimit rises to ${after.aheadLimit}`;
  if (after.largeChange.lines > before.largeChange.lines) yield `largeChange.lines rises to ${after.largeChange.lines}`;
  const dropped = before.largeChange.contracts.filter((glob) => !after.largeChange.contracts.includes(glob));
  if (dropped.length > 0) yield `largeChange.contracts loses ${listed(dropped)}`;
  if (before.ledger !== undefined && after.ledger === undefined) yield "ledger is no longer set";
  if (after.workLog !== undefined && before.workLog !== undefined && after.workLog !== before.workLog) {
    yield `workLog is now ${shown(after.workLog)}, whose files need no task`;
  }
  for (const [name, path] of Object.entries(after.plans)) {
    if (path === false && before.plans[name as PlanName] !== false) yield `plans.${name} is now off`;
  }
}

/** It needs every rule's default, and is itself one of them: so the registry hands them in. */
export function configRule(allRules: () => readonly RuleInfo[]): ChangeRule {
  return {
    id: "change/config",
    level: "warn",
    finds: "A change to the config that checks less.",
    why: "Turning a rule off is the quickest way past it, so a reviewer should see it happen.",
    example: {
      before: { tasks: [], files: { [CONFIG_FILE]: "aheadLimit: 3" } },
      wrong: { files: { [CONFIG_FILE]: "aheadLimit: 9" } },
      right: { files: { [CONFIG_FILE]: "aheadLimit: 2" } },
    },
    *check({ configs }) {
      const ways = configs ? [...relaxations(configs.before, configs.after, allRules())] : [];
      if (ways.length === 0) return;
      const fix = "Keep it only if the team agreed to it.";
      yield {
        message: `the config checks less: ${ways.join("; ")}`,
        fix,
        place: () => ({ file: CONFIG_FILE, line: 1, column: 1 }),
      };
    },
  };
}
