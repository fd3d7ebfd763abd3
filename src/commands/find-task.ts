import { Refusal } from "../base/errors.js";
import { quoted } from "../base/text.js";
import { inputFor } from "../facts/version.js";
import { listName, listNamed } from "../formats/list-names.js";
import { readLists } from "../formats/registry.js";
import { taskOf } from "../formats/tasks.js";
import { NO_ID, type Task } from "../model/task.js";
import type { TaskList } from "../model/task-list.js";
import { isOnLedger, requireReadable, type Selection } from "./find-lists.js";
import { brokenList } from "./which-task.js";

/** The steps of a numbered task in a spec plan, or of a whole change, as one task with a box for each. */
function asOne(parts: readonly Task[], id: string, title: string | undefined): Task {
  const criteria = parts.map((part) => ({ text: part.title ?? "", isMet: part.status === "Done" }));
  const status = criteria.every(({ isMet }) => isMet) ? "Done" : "InSpec";
  const writtenStatus = status === "Done" ? "finished" : "open";
  return taskOf({ id, title, status, writtenStatus, requirement: {}, criteria, data: { id, title, criteria } });
}

/** `searched` are the lists in which to look, the likeliest first. */
function searchLists(searched: readonly TaskList[], typed: string) {
  const plain = typed.trim().toLowerCase();
  // As `3`, `Task#3` or `TASK-3`. Tasks without an id go by their title.
  const names = [plain, plain.replace(/^(?:task ?#|#|[a-z]+[ -](?=\d))/, "")];
  for (const list of searched) {
    const byId = list.tasks.filter(({ id }) => id !== NO_ID && names.includes(id.toLowerCase()));
    if (byId.length > 1 && list.format.pairsBy === "id") throw brokenList(`the id ${quoted(typed)} stands twice`);
    const parts = byId.length > 0 ? byId : list.tasks.filter(({ title }) => title?.toLowerCase() === plain).slice(0, 1);
    const [task] = parts;
    if (task) return { list, parts, task: parts.length > 1 ? asOne(parts, task.id, task.section) : task };
  }
  const list = searched.find((each) => !each.format.isLedger && listName(each).toLowerCase() === plain);
  if (list) return { list, parts: list.tasks, task: asOne(list.tasks, listName(list), "") };
  const fix = "dtask-lint status lists the open tasks, and --plan picks another format.";
  throw new Refusal(`there is no task ${quoted(typed)}`, fix);
}

/** The task that a user means, in any format. `parts` are the list's own tasks that it stands for, mostly itself. */
export async function findTask(selection: Selection, typed: string, name: string | undefined) {
  const { context, version, format, list } = selection;
  const isLedger = isOnLedger(selection);
  // With the archived ones, which the selection leaves out.
  const lists = isLedger ? version.ledgers : (await readLists(format, inputFor(context, format, version))).lists;
  const first = name === undefined ? list : listNamed(lists, name);
  requireReadable(first);
  const others = isLedger || name !== undefined ? [] : lists;
  return { lists, ...searchLists(first ? [first, ...others] : others, typed) };
}

export type FoundTask = Awaited<ReturnType<typeof findTask>>;
