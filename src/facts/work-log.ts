import type { Config } from "../config/config.js";
import { readFile } from "../snapshot/snapshot.js";
import type { Change } from "./change.js";
import { workLogTest } from "./file-kinds.js";

// Auto-clear's own lines say what happened, not why.
const AUTO_CLEAR_LINE = "阻塞解除：";

/** Each work log that a change touches, with the lines that it had before. */
async function changedLogs(config: Config, { after, parents, files = [] }: Change) {
  const logs: { lines: string[]; old: Set<string> }[] = [];
  for (const path of files.filter(workLogTest(config, [after]))) {
    const [now, before] = await Promise.all(
      [after, parents[0]].map((version) => version && readFile(version.snapshot, path)),
    );
    logs.push({ lines: now?.text.split(/\r?\n/) ?? [], old: new Set(before?.text.split(/\r?\n/)) });
  }
  return logs;
}

/** The tasks that the new lines of the work log speak of. */
export async function tasksInLog(config: Config, change: Change): Promise<Set<string>> {
  const logs = await changedLogs(config, change);
  const added = logs.flatMap(({ lines, old }) =>
    lines.filter((line) => !old.has(line) && !line.includes(AUTO_CLEAR_LINE)),
  );
  return new Set([...added.join("\n").matchAll(/(?:task|任务|#) ?#?(\d+)/gi)].map(([, id]) => String(Number(id))));
}

/** The tasks with a new section `### Task#3: … → Done` in the work log, in which all under 验收验证 is ticked. */
export async function tasksVerifiedInLog(config: Config, change: Change): Promise<Set<string>> {
  const verified = new Set<string>();
  for (const { lines, old } of await changedLogs(config, change)) {
    for (const section of lines.join("\n").split(/^(?=#{1,3} )/m)) {
      const [heading = ""] = section.split("\n", 1);
      const id = /^### Task ?#(\d+)[:：].*(?:→|->) ?\**Done\b/.exec(heading.slice(0, 1000))?.[1];
      const checks = section.split(/^\*\*验收验证.*/m)[1]?.split(/^\*\*/m)[0] ?? "";
      const isTicked = /^[ \t]*[-*] \[[xX✓]\] *\S/m.test(checks) && !/^[ \t]*[-*] \[[^xX✓]?\]/m.test(checks);
      if (id !== undefined && !old.has(heading) && isTicked) verified.add(String(Number(id)));
    }
  }
  return verified;
}
