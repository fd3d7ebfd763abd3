import type { Example, RuleInfo } from "../../base/rule.js";

const plan = (text: string): Example => ({ files: { "spec/feature_001_login/spec-plan.md": text } });
const form = (work: string, check = " ") =>
  `### Task 1: Form\n\n**执行步骤:**\n- [${work}] Build the form\n\n**检查步骤:**\n- [${check}] Run the tests\n`;

export const checkbox: RuleInfo = {
  id: "spec/checkbox",
  level: "error",
  finds:
    "A step of a spec plan with a mark other than [ ] or [x]; a plan that holds conflict markers, or is not UTF-8.",
  why: "The resume point is the first open box, and a step with another mark is neither open nor done.",
  example: { wrong: plan(form("~")), right: plan(form(" ")) },
};

export const taskNumber: RuleInfo = {
  id: "spec/task-number",
  level: "error",
  finds: "A task number twice in one file of a spec plan.",
  why: "Work resumes by task number, so one of the two is skipped or done twice.",
  example: {
    wrong: plan("### Task 1: Form\n- [ ] Build it\n\n### Task 1: Session\n- [ ] Store it\n"),
    right: plan("### Task 1: Form\n- [ ] Build it\n\n### Task 2: Session\n- [ ] Store it\n"),
  },
};

export const order: RuleInfo = {
  id: "spec/order",
  level: "warn",
  finds: "A ticked step after an open one: a later task begun, or a check ticked before its work.",
  why: "Work resumes at the first open box, and a check says nothing about work that came after it.",
  example: { wrong: plan(form(" ", "x")), right: plan(form("x")) },
};

export const unticked: RuleInfo = {
  id: "spec/unticked",
  level: "error",
  finds: "A change that unticks a step whose text stays the same.",
  why: "The ticks are the only record of progress. A plan that is written anew loses them, and the work is done twice.",
  example: { before: plan(form("x")), wrong: plan(form(" ")), right: plan(form("x", "x")) },
};
