// Seeded tasks of the size that real ones have, about 800 bytes each, part of them in Chinese.
import { stringify as toToml } from "smol-toml";
import { stringify as toYaml } from "yaml";

export const SEED = Number(process.env.BENCH_SEED ?? 1);

let state = SEED;
export function random(below) {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return Math.floor((state / 2 ** 32) * below);
}

const WORDS = "login form cache token report export queue retry index search upload session 登录 缓存 导出 权限".split(
  " ",
);
export const words = (count) => Array.from({ length: count }, () => WORDS[random(WORDS.length)]).join(" ");
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index + 1));

export function task(id, fields = {}) {
  return {
    id,
    title: `Build ${words(3)}`,
    description: words(24),
    acceptance: times(2, () => `Given ${words(3)} When ${words(3)} Then ${words(4)}`),
    steps: times(3, () => words(6)),
    files_modified: [`src/${id % 20}/${id}.ts`],
    category: ["functional", "ui", "bugfix", "refactor", "infra"][id % 5],
    status: "InSpec",
    blocked_by: [],
    ...fields,
  };
}

/** The first third is Done, the next task is in progress, and each later one waits for the `links` before it. */
export function plan(count, { links = 1, firstId = 1 } = {}) {
  const current = firstId + Math.floor(count / 3);
  const tasks = times(count, (index) => {
    const id = firstId + index - 1;
    if (id <= current) return task(id, { status: id < current ? "Done" : "InProgress" });
    return task(id, { blocked_by: times(Math.min(links, id - current), (back) => id - back) });
  });
  return { tasks, current: tasks[current - firstId] };
}

export function ledgerText(tasks, path = "task.json") {
  if (path.endsWith(".yaml")) return toYaml({ tasks });
  return path.endsWith(".toml") ? toToml({ tasks }) : `${JSON.stringify({ tasks }, null, 2)}\n`;
}

export const changed = (tasks, id, fields) => tasks.map((each) => (each.id === id ? { ...each, ...fields } : each));

/** The message as the hook completes it. */
export function message({ id, title, category, status, files_modified }) {
  const [kind, evidence] = status === "Done" ? ["completed", "Evidence: L3 (npm test)\n"] : ["checkpoint", ""];
  return `[Task#${id}] ${title} - ${kind}\n\nCategory: ${category}\nFiles: ${files_modified[0]}\n${evidence}Status: ${status}\n`;
}
