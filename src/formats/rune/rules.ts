import type { RuleInfo } from "../../base/rule.js";

const [CONFIG, TASKS] = [".rune/config.yaml", ".rune/changes/login/task.md"];
const planning = (name: string) =>
  `metadata: {tracked: true}\nstages:\n  plan:\n    documents:\n      - {name: ${name}, prompt: List the work.}\n`;

export const config: RuleInfo = {
  id: "rune/config",
  level: "error",
  finds: "A Rune config that is malformed, or that tracks tasks while its plan stage has no document named task.",
  why: "Every stage takes its prompt from this file, and the build stage follows task.md.",
  example: { wrong: { files: { [CONFIG]: planning("todo") } }, right: { files: { [CONFIG]: planning("task") } } },
};

export const taskFormat: RuleInfo = {
  id: "rune/task-format",
  level: "error",
  finds: "A tracked task.md that has no checkbox, has one with blank text, holds conflict markers, or is not UTF-8.",
  why: "Progress is read from the checkboxes. Without them a change looks finished.",
  example: {
    wrong: { files: { [TASKS]: "- Build the form\n" } },
    right: { files: { [TASKS]: "- [ ] Build the form\n" } },
  },
};

export const taskMissing: RuleInfo = {
  id: "rune/task-missing",
  level: "warn",
  finds: "A tracked change that has no task.md.",
  why: "Planning is not finished, so the build cannot start.",
  example: {
    wrong: { files: { ".rune/changes/login/design.md": "# Login\n" } },
    right: { files: { ".rune/changes/login/design.md": "# Login\n", [TASKS]: "- [ ] Build the form\n" } },
  },
};

export const archiveUnfinished: RuleInfo = {
  id: "rune/archive-unfinished",
  level: "warn",
  finds: "A tracked change that is archived or removed with open items.",
  why: "Nobody looks for open work in an archive.",
  example: {
    before: { files: { [CONFIG]: "metadata: {tracked: true}\n", [TASKS]: "- [ ] Build the form\n" } },
    wrong: { files: { [TASKS]: null, ".rune/archive/login/task.md": "- [ ] Build the form\n" } },
    right: { files: { [TASKS]: null, ".rune/archive/login/task.md": "- [x] Build the form\n" } },
  },
};
