import { readDisk, withContext } from "../commands/context.js";
import { isInGit } from "../facts/context.js";
import { isReplaying } from "../git/repository.js";
import { namesOf } from "../proof/findings.js";
import { finishedOnDisk } from "../select/finished.js";

/** Why the agent should not stop yet: no hook has judged or proven a task that is Done on disk alone. It runs no check. */
export function reasonToGoOn(cwd: string): Promise<string | undefined> {
  return withContext(cwd, undefined, async (context) => {
    if (!isInGit(context) || isReplaying(context.repository)) return undefined;
    const tasks = await finishedOnDisk(context, await readDisk(context));
    const [first] = tasks;
    if (!first) return undefined;
    const { id } = first.task;
    const remedy = first.list.format.traits.includes("method")
      ? `Run "dtask-lint done ${id}", which runs its checks and commits it. If it is not finished, run "dtask-lint move ${id} InReview".`
      : "Commit it with its work. If it is not finished, take the mark back.";
    return `${namesOf(tasks)} ${tasks.length > 1 ? "are" : "is"} Done on disk but not committed, so nothing has checked it. ${remedy}`;
  });
}
