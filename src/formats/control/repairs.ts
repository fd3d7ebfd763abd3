import { folderOf, nameOf } from "../../base/paths.js";
import { Source } from "../../base/source.js";
import { quoted, shown } from "../../base/text.js";
import { groupBy } from "../../base/values.js";
import type { FormatInput, Repair } from "../adapter.js";
import { holdsFiles } from "../files.js";
import { edited } from "../rewrites.js";
import { addingEntries, type Index, type NewEntry, readIndex, type TaskEntry } from "./entries.js";
import { INDEX_NAME, indexPathOf, isLive } from "./format.js";
import { lacksProcess } from "./index-problems.js";
import { type Process, readProcess } from "./process.js";
import { taskNameOf } from "./process-problems.js";

function entryFor(process: Process): NewEntry {
  const name = taskNameOf(process);
  const [point] = process.breakpoints;
  const hint = point?.items.get("下一步")?.value || process.open[0]?.text || name;
  return {
    name,
    status: point ? "paused" : "active",
    summary: process.title ?? name,
    process: process.source.path,
    hint,
  };
}

/** Entries whose whole folder is gone. While a file is left in it, someone may still want the entry. */
async function staleEntries({ snapshot }: FormatInput, index: Index | undefined): Promise<TaskEntry[]> {
  const stale: TaskEntry[] = [];
  for (const entry of index?.entries ?? []) {
    const folder = folderOf(entry.process ?? "");
    if ((await lacksProcess(snapshot, entry)) && !(await holdsFiles(snapshot, folder))) stale.push(entry);
  }
  return stale;
}

export async function repairs(input: FormatInput, paths: readonly string[]): Promise<Repair[]> {
  const live = paths.filter((file) => isLive(file, input.setting));
  const found: Repair[] = [];
  for (const [path, own] of groupBy(live, (file) => (nameOf(file) === INDEX_NAME ? file : indexPathOf(file)))) {
    const index = await readIndex(input.snapshot, path);
    if (index && (!index.isOurs || index.problem)) continue;
    const stale = own.includes(path) ? await staleEntries(input, index) : [];
    const added: NewEntry[] = [];
    for (const file of own.filter((each) => each !== path && !index?.byProcess.has(each.normalize()))) {
      const process = await readProcess(input.snapshot, file);
      if (process?.open.length && !process.problem && (index || process.sections.size > 0))
        added.push(entryFor(process));
    }
    const lines = [
      ...stale.map(({ name }) => `${shown(path, 200)}: dropped the entry ${quoted(name)}, as its folder is gone`),
      ...added.map(({ name }) => `${shown(path, 200)}: added an entry for ${quoted(name)}`),
    ];
    const change = (current: Source | undefined) => {
      const removals = stale.map((entry) => ({ ...entry, text: "" }));
      const kept = index ? new Source(path, edited(index.source, removals).change(current)) : current;
      return added.length > 0 ? addingEntries(path, added).change(kept) : (kept?.text ?? "");
    };
    if (lines.length > 0) found.push({ rewrite: { path, change }, lines });
  }
  return found;
}
