import type { Level, RuleInfo } from "../base/rule.js";
import { DEFAULT_CHORES } from "./chores.js";

export const CONFIG_FILE = "dtask-lint.yaml";

/** The formats besides the ledger, by their names in `plans:` and `--plan`. */
export const PLAN_NAMES = [
  "rune",
  "features",
  "spec",
  "control",
  "speckit",
  "openspec",
  "kiro",
  "taskmaster",
  "backlog",
  "ralph",
] as const;

export interface Config {
  /** The paths of the ledgers. Without it, one is searched for. */
  ledger?: readonly string[];
  preset: "default" | "strict" | "report";
  rules: Record<string, Level>;
  untagged: "reject" | "allow" | "commitlint";
  ignore: { authors: string[]; subjects: string[] };
  chores: readonly string[];
  waivers: boolean;
  autoClear: boolean;
  workLog?: string;
  aheadLimit: number;
  largeChange: { lines: number; contracts: string[] };
  /** The command that every finished task must pass. */
  verify?: string;
  /** In seconds. */
  verifyTimeout: number;
  /** A format's own path, or `false` to turn it off. */
  plans: Partial<Record<string, string | false>>;
}

export const DEFAULT_CONFIG: Config = {
  preset: "default",
  rules: {},
  untagged: "reject",
  ignore: { authors: ["dependabot[bot]", "renovate[bot]", "pre-commit-ci[bot]", "autofix-ci[bot]"], subjects: [] },
  chores: DEFAULT_CHORES,
  waivers: true,
  autoClear: true,
  aheadLimit: 5,
  largeChange: { lines: 2000, contracts: [] },
  verifyTimeout: 600,
  plans: {},
};

/** `usual` is for a format that has its own default for the rule. */
export function levelOf(rule: RuleInfo, { rules, preset }: Config, usual = rule.level): Level {
  const level = rules[rule.id] ?? (preset === "strict" && rule.strict ? "error" : usual);
  return (level === "error" && preset === "report") || (level === "off" && rule.isAlwaysOn) ? "warn" : level;
}

export const ATTRIBUTES_FILE = ".gitattributes";
