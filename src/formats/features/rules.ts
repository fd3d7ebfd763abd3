import type { Example, RuleInfo } from "../../base/rule.js";

const LOGIN = '{"id": 1, "description": "Members sign in", "passes": false';
const ORDERS = '{"id": 2, "description": "Members see orders", "passes": false';
const list = (...features: string[]): Example => ({
  files: { "feature_list.json": `[\n  ${features.join("},\n  ")}}\n]\n` },
});

export const syntax: RuleInfo = {
  id: "features/syntax",
  level: "error",
  finds: "A feature list that does not parse, holds conflict markers, or has a key twice in one object.",
  why: "No agent can pick its next feature from a broken list.",
  example: { wrong: list(`${LOGIN},`), right: list(LOGIN) },
};

export const schema: RuleInfo = {
  id: "features/schema",
  level: "error",
  finds: "A feature's field that is missing, empty, or of the wrong type or value; a near miss of a known key.",
  why: 'To most programs the text "false" is true, and a misspelt depends_on would hide a cycle.',
  example: { wrong: list(LOGIN.replace("false", '"false"')), right: list(LOGIN) },
};

export const duplicateId: RuleInfo = {
  id: "features/duplicate-id",
  level: "error",
  finds: "Two features with one id.",
  why: "A dependency or a log line could mean either of them.",
  example: { wrong: list(LOGIN, ORDERS.replace("2", "1")), right: list(LOGIN, ORDERS) },
};

export const cycle: RuleInfo = {
  id: "features/cycle",
  level: "error",
  finds: "Features that depend on each other, or one that depends on itself. Each cycle is one finding.",
  why: "No feature in a cycle is ever picked.",
  example: {
    wrong: list(`${LOGIN}, "depends_on": [2]`, `${ORDERS}, "depends_on": [1]`),
    right: list(LOGIN, `${ORDERS}, "depends_on": [1]`),
  },
};

export const unknown: RuleInfo = {
  id: "features/unknown",
  level: "error",
  finds: "A dependency that names no feature.",
  why: "The feature would wait for ever.",
  example: { wrong: list(LOGIN, `${ORDERS}, "depends_on": [7]`), right: list(LOGIN, `${ORDERS}, "depends_on": [1]`) },
};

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
