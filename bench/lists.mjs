// A list of `count` tasks in each format: its files, and the edit `[path, old, new]` that finishes its first task.
import { times, words } from "./ledgers.mjs";

const lines = (count, make) => times(count, (id) => `${make(id)}\n`).join("");
const boxes = (count) => lines(count, () => `- [ ] ${words(12)}`);
const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
const oneFile = (path, text, [old, finished], others) => ({
  files: { [path]: text, ...others },
  edit: [path, old, finished],
});
const TICK = ["- [ ]", "- [x]"];
const PASS = ['"passes": false', '"passes": true'];

const RUNE_CONFIG =
  "stages:\n  plan:\n    documents:\n      - name: task\n        prompt: List the work.\n  build:\n    prompt: Build it.\nmetadata:\n  tracked: true\n";
const CAPSULE = ["任务需求", "关键决策", "当前阶段", "已完成产物", "剩余工作", "重要发现"]
  .map((name) => `- ${name}: a\n`)
  .join("");
const BREAKPOINT = "- [~] Begun\n  - 当前产物：a\n  - 下一步：b\n  - 涉及文件：无\n";
const CONTROL_INDEX =
  "# TASKS\n\n## login\n\n- 状态: 进行中\n- 摘要: a\n- 过程文件: `.codex/plans/main/login/process.md`\n- 恢复提示: b\n";

function backlog(count) {
  const pathOf = (id) => `backlog/tasks/task-${id} - Part-${id}.md`;
  const textOf = (id) =>
    `---\nid: task-${id}\ntitle: Part ${id}\nstatus: To Do\ndependencies: [${id > 1 ? `task-${id - 1}` : ""}]\n---\n\n## Description\n\n${words(40)}\n\n## Acceptance Criteria\n\n${lines(3, (item) => `- [x] #${item} ${words(8)}`)}`;
  const config = 'project_name: Bench\nstatuses: ["To Do", "In Progress", "Done"]\n';
  const files = { ...Object.fromEntries(times(count, (id) => [pathOf(id), textOf(id)])), "backlog/config.yml": config };
  return { files, edit: [pathOf(1), "status: To Do", "status: Done"] };
}

export const LISTS = {
  "Spec Kit": (count) =>
    oneFile(
      "specs/001-login/tasks.md",
      `# Tasks\n\n## Phase 1\n\n${lines(count, (id) => `- [ ] T${String(id).padStart(3, "0")} [P] [US1] ${words(12)}`)}`,
      TICK,
    ),
  OpenSpec: (count) =>
    oneFile(
      "openspec/changes/login/tasks.md",
      `## 1. Work\n\n${lines(count, (id) => `- [ ] 1.${id} ${words(12)}`)}`,
      TICK,
    ),
  Kiro: (count) =>
    oneFile(
      ".kiro/specs/login/tasks.md",
      `# Plan\n\n${lines(count, (id) => `- [ ] ${id}. ${words(6)}\n  - ${words(8)}\n  - _Requirements: 1.1_`)}`,
      TICK,
    ),
  "Task Master": (count) => {
    const tasks = times(count, (id) => ({
      ...{ id, title: words(4), description: words(16), details: words(30), testStrategy: words(10) },
      ...{ status: "pending", priority: "medium", dependencies: id > 1 ? [id - 1] : [], subtasks: [] },
    }));
    return oneFile(".taskmaster/tasks/tasks.json", json({ master: { tasks } }), ['"pending"', '"done"']);
  },
  "Backlog.md": backlog,
  Ralph: (count) => {
    const userStories = times(count, (id) => ({
      ...{ id: `US-${id}`, title: words(4), description: words(16), acceptanceCriteria: times(3, () => words(8)) },
      ...{ priority: id, passes: false, notes: "" },
    }));
    return oneFile("prd.json", json({ project: "Bench", branchName: "ralph/login", userStories }), PASS);
  },
  Rune: (count) => oneFile(".rune/changes/login/task.md", boxes(count), TICK, { ".rune/config.yaml": RUNE_CONFIG }),
  "feature list": (count) => {
    const features = times(count, (id) => ({
      id: `FEAT-${id}`,
      description: words(12),
      steps: [words(5)],
      passes: false,
    }));
    return oneFile("feature_list.json", json({ features }), PASS);
  },
  "spec plan": (count) => {
    const section = (id) => `### Task ${id}: ${words(3)}\n\n**执行步骤:**\n${boxes(2)}\n**检查步骤:**\n${boxes(1)}`;
    return oneFile("spec/feature_1/spec-plan.md", `# Plan\n\n${lines(count, section)}`, TICK);
  },
  "task control": (count) =>
    oneFile(
      ".codex/plans/main/login/process.md",
      `# login\n\n## 恢复胶囊\n\n${CAPSULE}\n## 步骤列表\n\n${BREAKPOINT}${boxes(count)}\n## 研究发现\n\n## 错误记录\n`,
      ["- [ ]", "- [v]"],
      { ".codex/plans/main/TASKS.md": CONTROL_INDEX },
    ),
};
