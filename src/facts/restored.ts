import type { Comparison, TaskChange } from "../model/compare.js";
import type { Task } from "../model/task.js";
import type { TaskList } from "../model/task-list.js";
import type { Context } from "./context.js";
import { earlierVersions, type Version } from "./version.js";

const isSummary = ({ archived, requirement }: Task) => archived && requirement.acceptance === undefined;

/** A Done task that comes out of nowhere, or a summary that gets its text back. */
function mayBeRestored({ before, after }: TaskChange): boolean {
  return before ? isSummary(before) && !isSummary(after) : after.status === "Done";
}

/** Compares a ledger task that is put back with what it last was, which only the history knows. */
export async function withRestoredTasks(
  context: Context,
  parent: Version | undefined,
  ledger: TaskList,
  comparison: Comparison,
): Promise<Comparison> {
  const open = new Set(comparison.changed.filter(mayBeRestored));
  if (open.size === 0) return comparison;
  const found = new Map<TaskChange, Task>();
  for await (const { version } of earlierVersions(context, parent, ledger.filePaths)) {
    const earlier = version.ledgers.find(({ path }) => path === ledger.path) ?? version.ledgers[0];
    for (const change of open) {
      const task = earlier?.byId.get(change.after.id);
      if (!task || (change.before && isSummary(task))) continue;
      open.delete(change);
      if (change.before || task.title === change.after.title) found.set(change, task);
    }
    if (open.size === 0) break;
  }
  const changed = comparison.changed.map((change) => {
    const task = found.get(change);
    // A summary lacks only its text.
    return task
      ? { ...change, before: change.before ? { ...change.before, requirement: task.requirement } : task }
      : change;
  });
  return { ...comparison, changed };
}
