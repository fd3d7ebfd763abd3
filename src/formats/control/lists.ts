import { encodingProblem, type Source } from "../../base/source.js";
import type { Status } from "../../model/status.js";
import { NO_ID, type Task } from "../../model/task.js";
import { TaskList } from "../../model/task-list.js";
import { folderOf, nameOf } from "../../snapshot/snapshot.js";
import type { FormatInput, Skipped } from "../adapter.js";
import { anotherTools } from "../files.js";
import { stepTasks } from "../steps.js";
import { taskOf } from "../tool-lists.js";
import { type Entry, type EntryStatus, type Index, readIndex } from "./entries.js";
import { CONTROL, indexOf, isLive } from "./format.js";
import { indexProblems } from "./index-problems.js";
import { type Process, readProcess } from "./process.js";
import { goneFiles, listingProblems, ownProblems } from "./process-problems.js";
import { mark } from "./rules.js";

export type ControlList = TaskList & { process?: Process };

const OF_ENTRY: Record<EntryStatus, Status> = {
  active: "InProgress",
  paused: "InSpec",
  waiting: "InReview",
  finished: "Done",
  cancelled: "Cancelled",
};
const OF_MARK: Record<string, Status> = { " ": "InSpec", "~": "InProgress", v: "Done", x: "Cancelled" };

function unreadable(source: Source): ControlList {
  const problems = [{ ...encodingProblem(source), rule: mark }];
  return new TaskList({ format: CONTROL, path: source.path, tasks: [], problems, isWhole: false, locate: () => ({}) });
}

function entryTask({ name, status, items, process }: Entry, read: Process | undefined): Task {
  const criteria = read?.steps.map((step) => ({ text: step.text, isMet: step.mark === "v" || step.mark === "x" }));
  return taskOf({
    id: process === undefined ? name : nameOf(folderOf(process)),
    title: name,
    status: status && OF_ENTRY[status],
    writtenStatus: status,
    requirement: { summary: items.get("摘要")?.value },
    criteria,
    data: { id: name, status: status ?? null, summary: items.get("摘要")?.value, process },
  });
}

/** With `processes`, each entry has its steps as criteria. */
export function entryList(
  { source, entries }: Index,
  processes: (Process | undefined)[] = [],
  more: Partial<TaskList> = {},
) {
  const tasks = entries.map((entry, index) => entryTask(entry, processes[index]));
  const locate = (task: Task) => source.placeAt(entries[tasks.indexOf(task)]?.heading.start ?? 0);
  return new TaskList({ format: CONTROL, path: source.path, tasks, locate, ...more });
}

export async function readEntries({ snapshot }: FormatInput, path: string): Promise<ControlList[] | Skipped> {
  const index = await readIndex(snapshot, path);
  if (!index) return [];
  if (!index.source.isUtf8) return [unreadable(index.source)];
  if (!index.isOurs) return anotherTools(path, 'neither the title "# 任务清单" or "# TASKS" nor a task entry');
  return [entryList(index, [], { problems: await indexProblems(snapshot, index) })];
}

export async function readSteps(
  { snapshot, setting, changed }: FormatInput,
  path: string,
): Promise<ControlList[] | Skipped> {
  const process = await readProcess(snapshot, path);
  if (!process) return [];
  const archived = !isLive(path, setting);
  // A change reads an archived file only to see where a task has gone.
  const isChecked = !archived || !changed;
  if (!process.source.isUtf8) return isChecked ? [unreadable(process.source)] : [];
  const problems = isChecked ? [...ownProblems(process)] : [];
  if (!archived) {
    const index = await readIndex(snapshot, indexOf(path));
    const entries = index?.byProcess.get(path.normalize()) ?? [];
    if (process.sections.size === 0 && entries.length === 0 && !index?.isOurs)
      return anotherTools(path, "none of the four sections");
    if (index?.source.isUtf8 !== false) problems.push(...listingProblems(process, entries));
    problems.push(...(await goneFiles(snapshot, process)));
  }
  const steps = stepTasks(process.steps, (step) => ({
    id: NO_ID,
    status: OF_MARK[step.mark],
    writtenStatus: `[${step.mark}]`,
    archived,
  }));
  return [Object.assign(new TaskList({ format: CONTROL, path, ...steps, problems }), { process })];
}
