import { type Answer, type Piece, rows } from "../../base/answer.js";
import { Refusal } from "../../base/errors.js";
import { folderOf, nameOf, pathIn } from "../../base/paths.js";
import { oneLine, shellWord, shown } from "../../base/text.js";
import type { NextFacts, StatusFacts, Workspace } from "../adapter.js";
import { type Index, readIndex, type TaskEntry } from "./entries.js";
import { INDEX_NAME, USUAL_FOLDER } from "./format.js";
import { entryList } from "./lists.js";
import { type Process, readProcess } from "./process.js";

/** The current branch's TASKS.md, which may not exist yet. */
export async function branchIndex(
  workspace: Workspace,
): Promise<{ path: string; index?: Index; entries: TaskEntry[] }> {
  const path = pathIn(workspace.setting ?? USUAL_FOLDER, `${workspace.branch() ?? "main"}/${INDEX_NAME}`);
  const index = await readIndex(workspace.snapshot, path);
  if (index?.isOurs && index.problem) throw Refusal.of(index.problem);
  if (index && !index.isOurs)
    throw new Refusal(
      `${shown(path, 200)} is another tool's file`,
      'If it is a task list, give it the title "# TASKS".',
    );
  return { path, index, entries: index?.entries ?? [] };
}

/** By its heading or its folder. */
export function entryNamed(entries: readonly TaskEntry[], name: string): TaskEntry {
  const entry =
    entries.find((each) => each.name === oneLine(name)) ??
    entries.find(({ process }) => process !== undefined && nameOf(folderOf(process)) === name);
  const known = entries.map((each) => each.name);
  if (!entry) throw Refusal.noSuch("task on this branch named", name, known);
  return entry;
}

export async function processOf({ snapshot }: Workspace, { process }: TaskEntry): Promise<Process | undefined> {
  const read = process === undefined || process.startsWith("../") ? undefined : await readProcess(snapshot, process);
  if (read?.problem) throw Refusal.of(read.problem);
  return read;
}

export async function current(workspace: Workspace) {
  const { index, entries } = await branchIndex(workspace);
  return index ? [entryList(index, await Promise.all(entries.map((entry) => processOf(workspace, entry))))] : [];
}

export async function status({ lines, data }: Answer, { workspace, list }: StatusFacts): Promise<Answer> {
  const tasks = (list?.tasks ?? []).map(({ data, criteria = [] }) => {
    return { ...data, closed: criteria.filter(({ isMet }) => isMet).length, total: criteria.length };
  });
  return { lines, data: { ...data, file: (await branchIndex(workspace)).path, tasks } };
}

export async function next(answer: Answer, { workspace, list, task }: NextFacts): Promise<Answer> {
  const { path, entries } = await branchIndex(workspace);
  const entry = task && entries[list?.tasks.indexOf(task) ?? -1];
  if (!entry) {
    const waiting = entries.filter((each) => each.status === "waiting").map(({ name }) => name);
    return { ...answer, data: { ...answer.data, waiting } };
  }
  const process = await processOf(workspace, entry);
  if (!process && entry.process !== undefined)
    throw new Refusal(
      `${shown(entry.process, 200)} does not exist`,
      `Restore it, or mend the entry in ${shown(path, 200)}.`,
    );

  const capsule = process?.capsule?.lines.map(({ text, item }) => "  ".repeat(item?.depth ?? 0) + text) ?? [];
  const [point] = process?.breakpoints ?? [];
  const step = (point ?? process?.open[0])?.text;
  const hint = process?.steps.length ? undefined : entry.items.get("恢复提示")?.value;
  const following = point?.items.get("下一步")?.value || step || hint;
  const lines: Piece[][] = [
    ...answer.lines.slice(0, 1),
    [["dim", shown(entry.process ?? path, 200)]],
    ...rows(capsule),
  ];
  if (point) lines.push([["bold", "Breakpoint: "], shown(point.text, 300)]);
  if (following) lines.push([["bold", "Next step: "], shown(following, 300)]);
  else lines.push([`No step is open: dtask-lint move ${shown(shellWord(entry.name), 300)} Done --plan control`]);
  return { lines, data: { ...answer.data, task: { ...task.data, capsule, step, next: following } } };
}
