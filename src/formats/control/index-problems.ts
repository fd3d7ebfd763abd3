import type { RuleProblem } from "../../base/rule.js";
import { quoted, shown } from "../../base/text.js";
import { findFile, type Snapshot } from "../../snapshot/snapshot.js";
import { ENTRY_LABELS, type Index, type TaskEntry } from "./entries.js";
import { entry as entryRule, processMissing } from "./rules.js";

export async function lacksProcess(snapshot: Snapshot, { process }: TaskEntry): Promise<boolean> {
  return process !== undefined && (process.startsWith("../") || !(await findFile(snapshot, process)));
}

export async function indexProblems(snapshot: Snapshot, { source, entries }: Index): Promise<RuleProblem[]> {
  const problems: RuleProblem[] = [];
  for (const entry of entries) {
    const { name, heading, items, status, process = "" } = entry;
    const about = (part: string, offset = heading.start) => ({
      field: `${name} ${part}`,
      place: () => source.placeAt(offset),
    });
    const missing = ENTRY_LABELS.filter((label) => !items.get(label)?.value);
    if (missing.length > 0) {
      const fix = `Add ${missing.map((label) => `"- ${label}：…"`).join(", ")} below the heading.`;
      const message = `the task ${quoted(name)} lacks ${missing.join(", ")}`;
      problems.push({ rule: entryRule, message, fix, ...about("items") });
    }
    const written = items.get("状态");
    if (written?.value && !status) {
      const message = `the task ${quoted(name)} has the unknown status ${quoted(written.value)}`;
      const fix = "Write 进行中 (active), 暂停 (paused) or 待确认 (awaiting confirmation).";
      problems.push({ rule: entryRule, message, fix, ...about("status", written.start) });
    }
    if (await lacksProcess(snapshot, entry)) {
      const message = `the process file of ${quoted(name)} does not exist: ${shown(process, 200)}`;
      const fix =
        "Write that file first, or stage it, or mend the path. If the task's folder is gone, dtask-lint --fix drops the entry.";
      problems.push({ rule: processMissing, message, fix, ...about("process", items.get("过程文件")?.start) });
    }
  }
  return problems;
}
