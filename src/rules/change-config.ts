import type { RuleInfo } from "../base/rule.js";
import { atTop } from "../base/source.js";
import { listed, quoted, shown } from "../base/text.js";
import { ATTRIBUTES_FILE, CONFIG_FILE, type Config, DEFAULT_CONFIG, levelOf } from "../config/config.js";
import { missingFrom } from "../model/compare.js";
import type { ProjectRule } from "./rule.js";

const LEVELS = ["off", "warn", "error"];
const UNTAGGED = ["allow", "commitlint", "reject"];

function* lowerLimits(before: Config, after: Config, rules: readonly RuleInfo[]): Generator<string> {
  const isTrial = after.preset === "report" && before.preset !== "report";
  if (isTrial) yield "preset is now report";
  const level = (rule: RuleInfo, config: Config) =>
    levelOf(
      { ...rule, isAlwaysOn: undefined },
      isTrial && config === after ? { ...after, preset: before.preset } : config,
    );
  const lowered = rules.filter((rule) => LEVELS.indexOf(level(rule, after)) < LEVELS.indexOf(level(rule, before)));
  if (lowered.length > 0) yield listed(lowered.map((rule) => `${rule.id} is now ${level(rule, after)}`));
  if (after.waivers && !before.waivers) yield "waivers are now on";
  if (after.aheadLimit > before.aheadLimit) yield `aheadLimit rises to ${after.aheadLimit}`;
  if (after.largeChange.lines > before.largeChange.lines) yield `largeChange.lines rises to ${after.largeChange.lines}`;
  const dropped = missingFrom(before.largeChange.contracts, after.largeChange.contracts);
  if (dropped.length > 0) yield `largeChange.contracts loses ${listed(dropped)}`;
  for (const [name, path] of Object.entries(after.plans)) {
    if (path === false && before.plans[name] !== false) yield `plans.${name} is now off`;
  }
}

function* widerExemptions(before: Config, after: Config): Generator<string> {
  if (UNTAGGED.indexOf(after.untagged) < UNTAGGED.indexOf(before.untagged)) yield `untagged is now ${after.untagged}`;
  const lists = {
    "ignore.authors": missingFrom(after.ignore.authors, before.ignore.authors),
    "ignore.subjects": missingFrom(after.ignore.subjects, before.ignore.subjects),
    chores: missingFrom(after.chores, before.chores),
  };
  for (const [key, added] of Object.entries(lists)) if (added.length > 0) yield `${key} gains ${listed(added)}`;
}

function* redirections(before: Config, after: Config): Generator<string> {
  if (before.ledger && !after.ledger) yield "ledger is no longer set";
  else if (after.ledger && (!before.ledger || missingFrom(before.ledger, after.ledger).length > 0))
    yield `ledger is now ${listed(after.ledger)}`;
  if (after.workLog !== undefined && after.workLog !== before.workLog)
    yield `workLog is now ${shown(after.workLog)}, whose files need no task`;
  if (before.verify !== undefined && after.verify !== before.verify)
    yield `verify was ${quoted(before.verify)}, and is now ${after.verify === undefined ? "not set" : quoted(after.verify)}`;
  for (const name of Object.keys({ ...before.plans, ...after.plans })) {
    const [old, now] = [before.plans[name], after.plans[name]];
    if (old !== now && old !== false && now !== false) yield `plans.${name} is now ${shown(now ?? "the usual path")}`;
  }
}

/** It needs every rule's default, and is itself one of them: so the registry hands them in. */
export function configRule(allRules: () => readonly RuleInfo[]): ProjectRule {
  return {
    id: "change/config",
    level: "warn",
    isAlwaysOn: true,
    finds:
      "A config that is deleted, checks less, or points at other files; files that .gitattributes newly marks as generated. This rule cannot be turned off.",
    why: "Turning a rule off is the quickest way past it, so a reviewer should see it happen.",
    example: {
      before: { tasks: [], files: { [CONFIG_FILE]: "aheadLimit: 3" } },
      wrong: { files: { [CONFIG_FILE]: "aheadLimit: 9" } },
      right: { files: { [CONFIG_FILE]: "aheadLimit: 2" } },
    },
    *check({ configs, generated = [] }) {
      const fix = "Keep it only if the team agreed to it.";
      if (generated.length > 0) {
        const message = `${listed(generated)} ${generated.length > 1 ? "are" : "is"} now marked as generated, and no longer counted by commit/large`;
        yield { message, fix, field: ATTRIBUTES_FILE, ...atTop(ATTRIBUTES_FILE) };
      }
      if (!configs) return;
      const { before = DEFAULT_CONFIG, after = DEFAULT_CONFIG } = configs;
      // Naming the ledger that was being read anyway points nowhere else.
      const earlier = { ...before, ledger: before.ledger ?? (after.ledger && configs.ledgersBefore) };
      const ways = [
        ...lowerLimits(before, after, allRules()),
        // The first config says how the team works. It is reported only for what it turns off.
        ...(configs.before ? [...widerExemptions(before, after), ...redirections(earlier, after)] : []),
      ];
      const { place } = atTop(CONFIG_FILE);
      const details = ways.length > 0 ? `: ${ways.join("; ")}` : "";
      if (!configs.after) yield { message: `the config is deleted${details}`, fix, place };
      else if (ways.length > 0) yield { message: `the config checks less${details}`, fix, place };
    },
  };
}
