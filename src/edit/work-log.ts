import { statSync } from "node:fs";
import { resolve } from "node:path";
import { pathIn } from "../base/paths.js";
import { lineBreakOf } from "../document/edit.js";
import type { Edge, EdgeChanges } from "../formats/dtask/edges.js";
import { DiskSnapshot } from "../snapshot/disk.js";
import { writablePath } from "./write.js";

const logLine = ({ task, blocker }: Edge) => `Task#${task} 阻塞解除：Task#${blocker} 已完成`;

export function describeEdges({ cleared, restored }: EdgeChanges): string[] {
  return [
    ...cleared.map(({ task, blocker }) => `Task#${task} unblocked: Task#${blocker} is done`),
    ...restored.map(({ task, blocker }) => `Task#${task} is blocked again: Task#${blocker} is no longer done`),
  ];
}

/** The file that `workLog:` means, unless it leads outside the repository. */
export async function findWorkLog(root: string, setting: string | undefined): Promise<string | undefined> {
  const path = setting === undefined ? undefined : await fileOrNewest(root, setting);
  return path !== undefined && writablePath(root, path) !== undefined ? path : undefined;
}

/** A file itself, or a folder's newest `.md`. A clone resets file times, so dates in names come first. */
async function fileOrNewest(root: string, setting: string): Promise<string> {
  const stats = (path: string) => statSync(resolve(root, path), { throwIfNoEntry: false });
  if (stats(setting)?.isFile() ?? /\.\w+$/.test(setting)) return setting;
  const names = [...(await new DiskSnapshot(root).list(setting))].filter(
    ([name, { kind }]) => name.endsWith(".md") && kind !== "folder",
  );
  const logs = names.map(([name]) => ({
    path: pathIn(setting, name),
    date: /\d{4}-?\d\d[\d_T-]*/.exec(name)?.[0].replace(/\D/g, "") ?? "",
  }));
  const order = (a: string, b: string) => (a < b ? -1 : Number(a > b));
  const time = (path: string) => stats(path)?.mtimeMs ?? 0;
  logs.sort((a, b) => order(a.date, b.date) || time(a.path) - time(b.path) || order(a.path, b.path));
  return logs.at(-1)?.path ?? pathIn(setting, `${new Date().toISOString().slice(0, 10)}.md`);
}

/** The log with a line for each cleared edge, and none for a restored one. Doing it twice changes nothing more. */
export function withLogLines(log: string, { cleared, restored }: EdgeChanges): string {
  const withdrawn = new Set(restored.map(logLine));
  const lines = log.split(/(?<=\n)/).filter((line) => !withdrawn.has(line.trimEnd()));
  const present = new Set(lines.map((line) => line.trimEnd()));
  const lineBreak = lineBreakOf(log);
  const added = cleared.map(logLine).filter((line) => !present.has(line));
  const kept = lines.join("");
  return added.length === 0
    ? kept
    : `${kept}${/(?:^|\n)$/.test(kept.slice(-1)) ? "" : lineBreak}${added.join(lineBreak)}${lineBreak}`;
}
