import { folderOf, nameOf } from "../../base/paths.js";
import type { Problem, RuleProblem } from "../../base/rule.js";
import type { Status } from "../../model/status.js";
import { NO_ID, type Task } from "../../model/task.js";
import { TaskList } from "../../model/task-list.js";
import type { FormatInput, Skipped } from "../adapter.js";
import { anotherTools } from "../files.js";
import { stepList } from "../steps.js";
import { taskOf } from "../tasks.js";
import { type EntryStatus, type Index, readIndex, type TaskEntry } from "./entries.js";
import { CONTROL, indexPathOf, isLive } from "./format.js";
import { indexProblems } from "./index-problems.js";
import { isClosedStep, type Process, readProcess } from "./process.js";
import { goneFiles, listingProblems, ownProblems } from "./process-problems.js";
import { mark } from "./rules.js";

export type ControlList = TaskList & { process?: Process };

const STATUS_OF_ENTRY: Record<EntryStatus, Status> = {
  active: "InProgress",
  paused: "InSpec",
  waiting: "InReview",
  finished: "Done",
  cancelled: "Cancelled",
};
const STATUS_OF_MARK: Record<string, Status> = { " ": "InSpec", "~": "InProgress", v: "Done", x: "Cancelled" };

function unreadable(path: string, problem: Problem): ControlList {
  const problems = [{ ...problem, rule: mark }];
  return new TaskList({ format: CONTROL, path, tasks: [], problems, isWhole: false, locate: () => ({}) });
}

function entryTask({ name, status, items, process }: TaskEntry, read: Process | undefined): Task {
  const criteria = read?.steps.map((step) => ({ text: step.text, isMet: isClosedStep(step) }));
  return taskOf({
    id: process === undefined ? name : nameOf(folderOf(process)),
    title: name,
    status: status && STATUS_OF_ENTRY[status],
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
  problems: RuleProblem[] = [],
) {
  const tasks = entries.map((entry, index) => entryTask(entry, processes[index]));
  const locate = (task: Task) => source.placeAt(entries[tasks.indexOf(task)]?.heading.start ?? 0);
  return new TaskList({ format: CONTROL, path: source.path, tasks, locate, problems });
}

export async function readEntries({ snapshot }: FormatInput, path: string): Promise<ControlList[] | Skipped> {
  const index = await readIndex(snapshot, path);
  if (!index) return [];
  if (!index.isOurs) return anotherTools(path, 'neither the title "# 任务清单" or "# TASKS" nor a task entry');
  return [index.problem ? unreadable(path, index.problem) : entryList(index, [], await indexProblems(snapshot, index))];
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
  if (process.problem && (process.sections.size > 0 || !process.source.isUtf8))
    return isChecked ? [unreadable(path, process.problem)] : [];
  const problems = isChecked ? [...ownProblems(process)] : [];
  if (!archived) {
    const index = await readIndex(snapshot, indexPathOf(path));
    const entries = index?.byProcess.get(path.normalize()) ?? [];
    if (process.sections.size === 0 && entries.length === 0 && !index?.isOurs)
      return anotherTools(path, "none of the four sections");
    if (!index?.problem) problems.push(...listingProblems(process, entries));
    problems.push(...(await goneFiles(snapshot, process)));
  }
  const list = stepList({ format: CONTROL, path, problems }, process.steps, (step) => ({
    id: NO_ID,
    status: STATUS_OF_MARK[step.mark],
    writtenStatus: `[${step.mark}]`,
    archived,
  }));
  return [Object.assign(list, { process })];
}
