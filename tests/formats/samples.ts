import { expect } from "vitest";
import { Repo, scratch } from "../support/repo.js";

/** A folder outside git. */
export function folderWith(files) {
  const folder = new Repo(scratch());
  for (const [path, text] of Object.entries(files)) folder.write(path, text);
  return folder;
}

/** A command's JSON answer. */
export function answer(repo, ...args) {
  const { code, stdout, out } = repo.cli([...args, "--format", "json"]);
  expect(code, out).toBe(0);
  return JSON.parse(stdout);
}

export const found = (repo, ...args) => repo.check(args).findings.map(({ rule, line }) => `${rule}:${line}`);

export const RUNE_CONFIG = `metadata:
  tracked: true
stages:
  plan:
    documents:
      - name: task
        prompt: List the work.
  build:
    prompt: Build it in order.
  archive:
    prompt: Sum it up.
`;

export const feature = (id, fields = {}) => ({ id, description: `Feature ${id}`, passes: false, ...fields });
export const featureList = (...features) => `${JSON.stringify({ features }, null, 2)}\n`;

export const SPEC = "spec/feature_20260101_login/spec-plan.md";

/** Two tasks of one piece of work and one check each. `marks` has a character for each step. */
export function specPlan(marks = "    ") {
  const task = (number, name, file, [work, check]) =>
    `### Task ${number}: ${name}\n\n**涉及文件:**\n- 新建: \`${file}\`\n\n**执行步骤:**\n- [${work}] Build the ${name}\n\n**检查步骤:**\n- [${check}] Run the tests\n`;
  return `# Login\n\n${task(1, "form", "src/form.ts", marks.slice(0, 2))}\n${task(2, "session", "src/session.ts", marks.slice(2))}`;
}

export const INDEX = ".codex/plans/main/TASKS.md";
export const processPath = (name) => `.codex/plans/main/${name}/process.md`;

export function entry(name, status = "进行中", path = `\`${processPath(name)}\``) {
  return `## ${name}\n\n- 状态：${status}\n- 摘要：About ${name}\n- 过程文件：${path}\n- 恢复提示：Read the capsule\n\n`;
}

export const taskIndex = (...entries) => `# 任务清单\n\n${entries.join("")}`;

export function processText(steps = "- [v] Plan\n- [ ] Build\n- [ ] Test", stage = "building") {
  return `# Login\n\n## 恢复胶囊\n\n- 任务需求：Members sign in\n- 当前阶段：${stage}\n\n## 步骤列表\n\n${steps}\n\n## 研究发现\n\n## 错误记录\n`;
}
