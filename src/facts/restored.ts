import { completesTask } from "../message/read.js";
import type { Comparison, TaskChange } from "../model/compare.js";
import { editedFields, isInvalid, type Task } from "../model/task.js";
import type { TaskList } from "../model/task-list.js";
import type { Context } from "./context.js";
import { earlierVersions, type Version } from "./version.js";

/** Looks at one earlier version of a task, and the message of the commit that made it. Undefined asks for the next. */
type Search = (earlier: Task | undefined, message: string) => TaskChange | undefined;

const isSummary = ({ archived, requirement }: Task) => archived && requirement.acceptance === undefined;

/** The task as if its invalid `fields` still had the values of an earlier version. */
function withValues(task: Task, earlier: Task, fields: readonly string[]): Task {
  const old = Object.entries(earlier.requirement).filter(([field]) => fields.includes(field));
  return {
    ...task,
    status: task.status ?? earlier.status,
    requirement: { ...task.requirement, ...Object.fromEntries(old) },
    invalid: task.invalid.filter(({ field }) => !fields.includes(field)),
  };
}

/** Undefined if the parent shows all that there is to know of the task. */
function searchFor(change: TaskChange): Search | undefined {
  const { before, after } = change;
  if (!before) {
    if (after.status !== "Done") return undefined;
    return (task) => task && (task.title === after.title ? { before: task, after } : change);
  }
  if (isSummary(before) && !isSummary(after))
    return (task) =>
      task && !isSummary(task) ? { before: { ...before, requirement: task.requirement }, after } : undefined;
  const edited = editedFields(before, after);
  const mended = [...edited, ...(before.status ? [] : ["status"])].filter(
    (field) => isInvalid(before, field) && !isInvalid(after, field),
  );
  if (mended.length > 0) {
    return (task, message) => {
      if (task && mended.some((field) => isInvalid(task, field)))
        return !before.status && completesTask(message, after.id) ? change : undefined;
      const wasDraft = task?.status === "InDraft" && before.status;
      return task && !wasDraft ? { before: withValues(before, task, mended), after } : change;
    };
  }
  if (before.status !== "InDraft" || edited.length === 0) return undefined;
  return (task) => (task?.status === "InDraft" ? undefined : { ...change, wasConfirmed: task !== undefined });
}

/**
 * Compares a ledger task with what it last was, where only the history knows that: a Done task that is put back, a summary
 * that gets its text back, an invalid value that is mended, and a draft that may once have been confirmed.
 */
export async function withRestoredTasks(
  context: Context,
  parent: Version | undefined,
  ledger: TaskList,
  comparison: Comparison,
): Promise<Comparison> {
  const changed = [...comparison.changed];
  const open = new Set(
    changed.flatMap((change, index) => {
      const search = searchFor(change);
      return search ? { index, id: (change.before ?? change.after).id, search } : [];
    }),
  );
  if (open.size === 0) return comparison;
  for await (const { version, message } of earlierVersions(context, parent, ledger.filePaths)) {
    const earlier = version.ledgers.find(({ path }) => path === ledger.path) ?? version.ledgers[0];
    for (const each of earlier?.isWhole === false ? [] : open) {
      const found = each.search(earlier?.byId.get(each.id), message);
      if (found && open.delete(each)) changed[each.index] = found;
    }
    if (open.size === 0) break;
  }
  return { ...comparison, changed };
}
