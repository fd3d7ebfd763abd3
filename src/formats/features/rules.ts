import type { Example, RuleInfo } from "../../base/rule.js";

const LOGIN = '{"id": 1, "description": "Members sign in", "passes": false';
const ORDERS = '{"id": 2, "description": "Members see orders", "passes": false';
const list = (...features: string[]): Example => ({
  files: { "feature_list.json": `[\n  ${features.join("},\n  ")}}\n]\n` },
});

export const locked: RuleInfo = {
  id: "features/locked",
  level: "error",
  finds:
    "A feature that was removed, or whose requirement changed. A warning for a key of the team's own, and for a list that moved to where it is not read.",
  why: "The list is the requirement. An agent that may reword or drop a feature can make any list pass.",
  example: {
    before: list(LOGIN, ORDERS),
    wrong: list(LOGIN.replace("false", "true")),
    right: list(LOGIN.replace("false", "true"), ORDERS),
  },
};

export const state: RuleInfo = {
  id: "features/state",
  level: "warn",
  finds: "A current_feature in GLOBAL_STATE.md that names no feature.",
  why: "The next agent resumes from that line.",
  example: {
    before: list(LOGIN),
    wrong: { files: { "GLOBAL_STATE.md": "current_feature: 7\n" } },
    right: { files: { "GLOBAL_STATE.md": "current_feature: 1\n" } },
  },
};
