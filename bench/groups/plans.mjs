import { join } from "node:path";
import { times, words } from "../ledgers.mjs";
import { compare, nearNode, nodeStart } from "../measure.mjs";
import { DTASK, sh, writeFiles } from "../place.mjs";
import { init, repoWith } from "../repos.mjs";

const boxes = (count) => times(count, () => `- [ ] ${words(12)}\n`).join("");
const CAPSULE = ["任务需求", "关键决策", "当前阶段", "已完成产物", "剩余工作", "重要发现"]
  .map((name) => `- ${name}: ${words(5)}\n`)
  .join("");
const specPlan = (tasks) =>
  `# Plan\n\n${times(tasks, (n) => `### Task ${n}: ${words(3)}\n\n**执行步骤:**\n${boxes(8)}\n**检查步骤:**\n${boxes(3)}\n`).join("")}`;

const RUNE_CONFIG =
  "metadata:\n  tracked: true\nstages:\n  plan:\n    documents:\n      - name: task\n        prompt: List the work.\n  build:\n    prompt: Build it.\n";
const BREAKPOINT = "- [~] Begun\n  - 当前产物：a\n  - 下一步：b\n  - 涉及文件：无\n";
const CACHE = ".git/dtask-lint/cache";

/** Each format: a plan of 100 KB, an edit that finishes its first step and adds one, and any other file that it needs. */
const FORMATS = {
  Rune: () => [
    ".rune/changes/login/task.md",
    boxes(1160),
    ["- [ ]", "- [x] Added\n- [x]"],
    { ".rune/config.yaml": RUNE_CONFIG },
  ],
  "feature list": () => {
    const features = times(370, (id) => ({
      id: `FEAT-${id}`,
      description: words(12),
      steps: times(2, () => words(5)),
      passes: false,
    }));
    return ["feature_list.json", JSON.stringify({ features }, null, 2), ['"passes": false', '"passes": true']];
  },
  "spec plan": () => ["spec/feature_1/spec-plan.md", specPlan(100), ["- [ ]", "- [x] Added\n- [x]"]],
  "task control": () => [
    ".codex/plans/main/login/process.md",
    `# login\n\n## 恢复胶囊\n\n${CAPSULE}\n## 步骤列表\n\n${BREAKPOINT}${boxes(1160)}\n## 研究发现\n\n## 错误记录\n`,
    ["- [ ]", "- [v] Added\n- [v]"],
    {
      ".codex/plans/main/TASKS.md":
        "# TASKS\n\n## login\n\n- 状态: 进行中\n- 摘要: a\n- 过程文件: `.codex/plans/main/login/process.md`\n- 恢复提示: b\n",
    },
  ],
};

export default async function plans() {
  const sides = { ...nodeStart };
  for (const [name, make] of Object.entries(FORMATS)) {
    const [path, text, [open, ticked], others] = make();
    const cwd = await repoWith([["Start", { [path]: text, ...others }]]);
    init(cwd);
    // What the hooks have kept of the commit before.
    sh(cwd, `${DTASK} ${path}; cp -Rp ${CACHE} .git/parent-cache`);
    writeFiles(cwd, { [path]: text.replace(open, ticked), [join(".git", "message")]: "Tick a step\n" });
    sh(cwd, "git add -A");
    const preCommit = { cwd, run: `${DTASK} hook pre-commit`, against: nearNode(3) };
    if (path.endsWith(".md"))
      sides[`${name}: pre-commit, a plan never seen`] = { ...preCommit, before: `rm -f ${CACHE}/markdown-*` };
    sides[`${name}: pre-commit`] = { ...preCommit, before: `cp -Rp .git/parent-cache/. ${CACHE}` };
    sides[`${name}: commit-msg`] = { cwd, run: `${DTASK} hook commit-msg .git/message`, against: nearNode(3) };
    sides[`${name}: \`next\``] = { cwd, run: `${DTASK} next`, against: nearNode() };
  }
  for (const count of [20, 200]) {
    const cwd = await repoWith([
      ["Start", Object.fromEntries(times(count, (n) => [`spec/feature_${n}/spec-plan.md`, specPlan(20)]))],
    ]);
    init(cwd);
    const against = count === 200 ? { "bare run, 20 plans of 20 KB": { within: 10 } } : {};
    sides[`bare run, ${count} plans of 20 KB`] = {
      cwd,
      run: DTASK,
      says: new RegExp(`no faults .* ${count} plans`),
      against,
    };
  }
  compare("Plan formats: a change to a 100 KB plan", 21, sides);
}
