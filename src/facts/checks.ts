import { posix } from "node:path";
import { folderOf, pathIn } from "../base/paths.js";
import { shellWord } from "../base/text.js";
import { type Config, levelOf } from "../config/config.js";
import { projectFolder } from "../formats/dtask/ledger.js";
import { type Check, isManual, manualItems, type TaskChecks } from "../model/checks.js";
import { isClosed } from "../model/status.js";
import { type Task, textsOf } from "../model/task.js";
import type { TaskList } from "../model/task-list.js";
import { failed } from "../rules/proof.js";
import type { ListedTask } from "../rules/rule.js";
import { findFile, type Snapshot } from "../snapshot/snapshot.js";

export type ListName = Pick<TaskList, "format" | "path">;

async function scriptOf(snapshot: Snapshot, list: ListName, { id }: Task): Promise<Check[]> {
  const path = pathIn(folderOf(list.path), `checks/task_${id}_verify.sh`);
  const found = await findFile(snapshot, path);
  const text = found && (await snapshot.read(found.path, found.entry))?.text;
  if (text === undefined) return [];
  const folder = projectFolder(list.path);
  // The method's scripts are written for bash, and often lack their run bit.
  const shell = /^#!.*[ /]sh\b/.test(text) ? "sh" : "bash";
  const command = `${shell} ${shellWord(posix.relative(`/${folder}`, `/${path}`))}`;
  return [{ source: "script", command, folder, script: { path, text: text.replaceAll("\r\n", "\n") } }];
}

/** What a task must pass in one version of the project. The config's command, mostly the slowest, comes last. */
export async function checksOf(snapshot: Snapshot, config: Config, list: ListName, task: Task): Promise<TaskChecks> {
  const { isLedger } = list.format;
  const folder = isLedger ? projectFolder(list.path) : "";
  const own = isLedger ? textsOf([task.requirement.verify].flat()).filter((entry) => !isManual(entry)) : [];
  const checks: Check[] = [
    ...own.map((command) => ({ source: "task" as const, command: command.trim(), folder })),
    ...(isLedger ? await scriptOf(snapshot, list, task) : []),
    ...(config.verify === undefined ? [] : [{ source: "config" as const, command: config.verify.trim(), folder }]),
  ];
  return { checks: levelOf(failed, config) === "off" ? [] : checks, manual: manualItems(task) };
}

/** The finished tasks that checks apply to. In a checklist "write a failing test" is a step, so only the last box counts. */
export function dueForChecks<Item extends ListedTask>(finished: readonly Item[]): Item[] {
  const lastOf = new Map(finished.map((item) => [item.list, item]));
  const isComplete = ({ tasks }: TaskList) => tasks.every(({ status, isOptional }) => isOptional || isClosed(status));
  return finished.filter((item) =>
    item.list.format.isChecklist
      ? lastOf.get(item.list) === item && isComplete(item.list)
      : item.task.parent === undefined,
  );
}
