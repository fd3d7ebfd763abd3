import { join, relative, sep } from "node:path";
import { shellWord, shown } from "../base/text.js";
import { readDisk, withContext } from "../commands/context.js";
import { isInGit } from "../facts/context.js";
import { nearestLedger } from "../facts/which-ledger.js";
import { projectFolder } from "../formats/dtask/ledger.js";
import { isReplaying } from "../git/repository.js";
import { namesOf } from "../proof/findings.js";
import { finishedOnDisk } from "../select/finished.js";

/** Why the agent should not stop yet: no hook has judged or proven a task that is Done on disk alone. It runs no check. */
export function reasonToGoOn(cwd: string): Promise<string | undefined> {
  return withContext(cwd, undefined, async (context) => {
    if (!isInGit(context) || isReplaying(context.repository)) return undefined;
    const disk = await readDisk(context);
    const tasks = await finishedOnDisk(context, disk);
    const [first] = tasks;
    if (!first) return undefined;
    const { list, task } = first;
    const isNearest = disk.ledgers.length < 2 || nearestLedger(disk.ledgers, context.folder ?? "")?.path === list.path;
    const folder = relative(cwd, join(context.root, projectFolder(list.path))).replaceAll(sep, "/") || ".";
    const where = isNearest ? "" : ` --cwd ${shown(shellWord(folder), 300)}`;
    const remedy = list.format.isLedger
      ? `Run "dtask-lint done ${task.id}${where}", which runs its checks and commits it. If it is not finished, run "dtask-lint move ${task.id} InReview${where}".`
      : "Commit it with its work. If it is not finished, take the mark back.";
    return `${namesOf(tasks)} ${tasks.length > 1 ? "are" : "is"} Done on disk but not committed, so nothing has checked it. ${remedy}`;
  });
}
