import type { Example, RuleInfo } from "../../base/rule.js";

const [INDEX, PROCESS] = [".codex/plans/main/TASKS.md", ".codex/plans/main/login/process.md"];
const CAPSULE = "## 恢复胶囊\n- 任务需求：Members sign in\n";
const index = (status = "进行中") =>
  `# TASKS\n\n## login\n- 状态：${status}\n- 摘要：Members sign in\n- 过程文件：${PROCESS}\n- 恢复提示：Read the capsule\n`;
const process = (step = "[ ] Build the form") => `${CAPSULE}## 步骤列表\n- ${step}\n## 研究发现\n## 错误记录\n`;
const task = (status?: string, step?: string): Example => ({
  files: { [INDEX]: index(status), [PROCESS]: process(step) },
});

export const entry: RuleInfo = {
  id: "control/entry",
  level: "warn",
  finds: "An entry of TASKS.md that lacks an item, or whose status is neither 进行中, 暂停, 待确认 nor finished.",
  why: "The entry is all that an agent reads to choose which task to resume.",
  example: { wrong: task("almost"), right: task() },
};

export const processMissing: RuleInfo = {
  id: "control/process-missing",
  level: "error",
  finds: "An entry of TASKS.md whose process file does not exist.",
  why: "The task cannot be resumed without it.",
  example: { wrong: { files: { [INDEX]: index() } }, right: task() },
};

export const unlisted: RuleInfo = {
  id: "control/unlisted",
  level: "warn",
  finds: "A process.md with open steps, outside archive/, that has no entry in TASKS.md.",
  why: "Nobody resumes a task that is not listed.",
  example: { wrong: { files: { [INDEX]: "# TASKS\n", [PROCESS]: process() } }, right: task() },
};

export const sections: RuleInfo = {
  id: "control/sections",
  level: "warn",
  finds: "A process.md that lacks one of its four sections, or does not start with the resume capsule.",
  why: "An agent that resumes reads the top of the file first, and looks for the rest by heading.",
  example: {
    before: task(),
    wrong: { files: { [PROCESS]: CAPSULE } },
    right: { files: { [PROCESS]: process("[v] Build the form") } },
  },
};

export const mark: RuleInfo = {
  id: "control/mark",
  level: "error",
  finds:
    "A step of a process.md with a mark other than [ ], [~], [v] or [x]; a task control file that holds conflict markers, or is not UTF-8.",
  why: "Nobody can tell whether the step is open.",
  example: { wrong: task("进行中", "[?] Build the form"), right: task() },
};

export const breakpoint: RuleInfo = {
  id: "control/breakpoint",
  level: "warn",
  finds:
    "A paused task without a [~] step; a [~] step that lacks 当前产物, 下一步 or 涉及文件, or names a file that is gone; a breakpoint that moved while the capsule stayed the same.",
  why: "The breakpoint and the capsule are what is left of a conversation when work resumes.",
  example: {
    wrong: task("暂停"),
    right: task("暂停", "[~] Build the form\n  - 当前产物：the fields\n  - 下一步：validation\n  - 涉及文件：无"),
  },
};

export const unfinished: RuleInfo = {
  id: "control/unfinished",
  level: "warn",
  finds: "A task that is marked finished, or whose folder is deleted, while steps are open.",
  why: "The open steps would be forgotten.",
  example: { wrong: task("已完成"), right: task("已完成", "[v] Build the form") },
};
