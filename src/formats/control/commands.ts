import type { Answer, Piece } from "../../base/answer.js";
import { counted, shellWord, shown } from "../../base/text.js";
import { folderOf, nameOf, pathIn } from "../../snapshot/snapshot.js";
import { progress, refusalFor, rows } from "../answers.js";
import { type Desk, noSuch, oneLine, TurnedDown } from "../desk.js";
import { notUtf8 } from "../files.js";
import { type Entry, type Index, readIndex } from "./entries.js";
import { INDEX_NAME, USUAL_FOLDER } from "./paths.js";
import { type Process, readProcess } from "./process.js";

/** The current branch's TASKS.md, which may not exist yet. */
export async function branchIndex(desk: Desk): Promise<{ path: string; index: Index | undefined; entries: Entry[] }> {
  const path = pathIn(desk.setting ?? USUAL_FOLDER, `${desk.branch() ?? "main"}/${INDEX_NAME}`);
  const index = await readIndex(desk.snapshot, path);
  if (index && !index.source.isUtf8) throw refusalFor(notUtf8(index.source));
  if (index && !index.isOurs)
    throw new TurnedDown(
      `${shown(path, 200)} is another tool's file`,
      'If it is a task list, give it the title "# TASKS".',
    );
  return { path, index, entries: index?.entries ?? [] };
}

/** By its heading or its folder. */
export function entryNamed(entries: readonly Entry[], name: string): Entry {
  const entry =
    entries.find((each) => each.name === oneLine(name)) ??
    entries.find(({ process }) => process !== undefined && nameOf(folderOf(process)) === name);
  if (!entry)
    throw noSuch(
      "task on this branch named",
      name,
      entries.map((each) => each.name),
    );
  return entry;
}

export async function processOf({ snapshot }: Desk, { process }: Entry): Promise<Process | undefined> {
  const read = process === undefined || process.startsWith("../") ? undefined : await readProcess(snapshot, process);
  if (read && !read.source.isUtf8) throw refusalFor(notUtf8(read.source));
  return read;
}

function dataOf({ name, status, items, process }: Entry) {
  return { id: name, status: status ?? null, summary: items.get("摘要")?.value, process };
}

export async function status(desk: Desk): Promise<Answer> {
  const { path, entries } = await branchIndex(desk);
  const lines: Piece[][] = [[["bold", shown(path, 200)], `  ${counted(entries.length, "task")}`]];
  const tasks = [];
  for (const entry of entries) {
    const process = await processOf(desk, entry);
    const total = process?.steps.length ?? 0;
    const closed = total - (process?.open.length ?? 0);
    const state = (entry.status ?? "unknown").padEnd("cancelled".length);
    lines.push([
      ["cyan", `  ${state}  `],
      shown(entry.name),
      ...(total > 0 ? ["  ", progress(closed, total, "steps closed")] : []),
    ]);
    tasks.push({ ...dataOf(entry), closed, total });
  }
  return { lines, data: { file: path, tasks } };
}

export async function next(desk: Desk, { name }: { name?: string }): Promise<Answer> {
  const { path, entries } = await branchIndex(desk);
  const withStatus = (wanted: string) => entries.filter((each) => each.status === wanted);
  const [entry] = name === undefined ? [...withStatus("active"), ...withStatus("paused")] : [entryNamed(entries, name)];
  if (!entry) {
    const waiting = withStatus("waiting").map((each) => each.name);
    const lines = [
      [`No task in ${shown(path, 200)} is active or paused.`],
      ...rows(waiting.map((each) => `${each} awaits confirmation`)),
    ];
    return { lines, data: { task: null, waiting } };
  }
  const process = await processOf(desk, entry);
  if (!process && entry.process !== undefined)
    throw new TurnedDown(
      `${shown(entry.process, 200)} does not exist`,
      `Restore it, or mend the entry in ${shown(path, 200)}.`,
    );

  const capsule = process?.capsule?.lines.map(({ text, item }) => "  ".repeat(item?.depth ?? 0) + text) ?? [];
  const [point] = process?.breakpoints ?? [];
  const step = (point ?? process?.open[0])?.text;
  const following =
    point?.items.get("下一步")?.value ||
    step ||
    (process?.steps.length ? undefined : entry.items.get("恢复提示")?.value);
  const lines: Piece[][] = [
    [["bold", shown(entry.name)], `  ${entry.status ?? ""}`, ["dim", `  ${shown(entry.process ?? "", 200)}`]],
    ...rows(capsule),
  ];
  if (point) lines.push([["bold", "Breakpoint: "], shown(point.text, 300)]);
  if (following) lines.push([["bold", "Next step: "], shown(following, 300)]);
  else lines.push([`No step is open: dtask-lint move ${shellWord(entry.name)} Done --plan control`]);
  return { lines, data: { task: { ...dataOf(entry), capsule, step, next: following } } };
}
