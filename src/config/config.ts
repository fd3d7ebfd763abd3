import type { Level, RuleInfo } from "../base/rule.js";

export const CONFIG_FILE = "dtask-lint.yaml";

export type PlanName = "rune" | "features" | "spec" | "control";

export interface Config {
  ledger?: string;
  preset: "default" | "strict";
  rules: Record<string, Level>;
  untagged: "reject" | "allow" | "commitlint";
  ignore: { authors: string[]; subjects: string[] };
  waivers: boolean;
  autoClear: boolean;
  workLog?: string;
  aheadLimit: number;
  largeChange: { lines: number; contracts: string[] };
  /** A format's own path, or `false` to turn it off. */
  plans: Partial<Record<PlanName, string | false>>;
}

export const DEFAULT_CONFIG: Config = {
  preset: "default",
  rules: {},
  untagged: "reject",
  ignore: { authors: ["dependabot[bot]", "renovate[bot]"], subjects: [] },
  waivers: true,
  autoClear: true,
  aheadLimit: 5,
  largeChange: { lines: 2000, contracts: [] },
  plans: {},
};

export function levelOf(rule: RuleInfo, config: Config): Level {
  return config.rules[rule.id] ?? (config.preset === "strict" && rule.strict ? "error" : rule.level);
}
