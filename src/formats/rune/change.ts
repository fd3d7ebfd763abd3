import type { Source } from "../../base/source.js";
import { counted, quoted, shown } from "../../base/text.js";
import { folderOf, nameOf } from "../../snapshot/snapshot.js";
import { arrivals, atTop, cachedReader, foldersIn, holdsFiles, isNamedAfter, notUtf8 } from "../files.js";
import type { Change, Fault, Plan, Version } from "../format.js";
import { atStep, listSteps, type Step, stepsIn } from "../steps.js";
import { changesFolder, taskPath } from "./paths.js";
import { archiveUnfinished, taskFormat, taskMissing } from "./rules.js";

export interface RuneChange extends Plan {
  /** Of its task.md, which may be missing. */
  path: string;
  items: Step[];
}

export const nameOfChange = (path: string) => nameOf(folderOf(path));

/** Only a tick finishes an item, so one with a mark such as [~] is open. */
export const openItems = ({ items }: RuneChange) => items.filter(({ mark }) => mark.trim() !== "x");

async function parseTasks(source: Source): Promise<RuneChange> {
  const { path } = source;
  if (!source.isUtf8) return { path, items: [], faults: [{ rule: taskFormat, ...notUtf8(source) }] };
  const items = stepsIn(source, (await import("../../document/markdown.js")).parseMarkdown(source));
  const common = { rule: taskFormat, field: path };
  if (items.length === 0) {
    const fix = 'Write each item as "- [ ] what to do", outside any code fence.';
    return { path, items, faults: [{ ...common, message: "task.md has no checkbox", fix, ...atTop(path) }] };
  }
  const fix = "Say what to do after the box, or delete the line.";
  const blank = items.filter(({ text }) => text === "");
  return {
    path,
    items,
    faults: blank.map((item) => ({ ...common, message: "a checkbox has no text", fix, ...atStep(item) })),
  };
}

const readTasks = cachedReader(parseTasks);

export async function readChange({ snapshot }: Version, path: string): Promise<RuneChange | undefined> {
  const change = await readTasks(snapshot, path);
  if (change || !(await holdsFiles(snapshot, folderOf(path)))) return change;
  const message = `the change ${quoted(nameOfChange(path))} has no task.md: planning is not finished`;
  const fix = `Write ${shown(path, 200)}, with a "- [ ] what to do" for each item.`;
  return { path, items: [], faults: [{ rule: taskMissing, message, fix, field: path, ...atTop(path) }] };
}

export const isChangeName = (name: string) => name !== "archive" && !name.startsWith(".");

export async function taskPaths({ snapshot, setting }: Version): Promise<string[]> {
  const names = await foldersIn(snapshot, changesFolder(setting));
  return names.filter(isChangeName).map((name) => taskPath(setting, name));
}

/** For a change that is gone. Its last items may have been ticked on the way to the archive. */
export async function leftUnfinished(before: RuneChange, change: Change): Promise<Fault[]> {
  const texts = ({ items }: RuneChange) => items.map(({ text }) => text).join("\n");
  let last = before;
  for (const path of openItems(before).length > 0 ? await arrivals(change, before.path) : []) {
    const moved = await readChange(change.now, path);
    if (!moved || !(isNamedAfter(path, before.path) || texts(moved) === texts(before))) continue;
    const isRenamed = path === taskPath(change.now.setting, nameOfChange(path));
    if (isRenamed) return [];
    last = moved;
  }
  const open = openItems(last);
  const [first] = open;
  if (!first) return [];
  const how = last === before ? "removed" : "archived";
  const message = `the change ${quoted(nameOfChange(before.path))} is ${how} with ${counted(open.length, "open item")}: ${listSteps(open)}`;
  const fix = "Finish and tick them first, or carry them over to another change.";
  return [{ rule: archiveUnfinished, message, fix, field: before.path, ...atStep(first) }];
}
