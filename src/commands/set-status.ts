import type { Context } from "../facts/context.js";
import { DTASK } from "../formats/dtask/conventions.js";
import type { Ledger } from "../formats/dtask/ledger.js";
import type { Status } from "../model/status.js";
import type { Task } from "../model/task.js";
import { taskNames } from "../model/task-list.js";
import { changeTasks, withFields } from "./change-tasks.js";
import { judgeDraft } from "./edit-ledger.js";
import type { ParsedLedger } from "./parsed-ledger.js";

/**
 * Moves the tasks that `choose` picks from the ledger as it is under the lock. A `reason` explains one status, so an
 * earlier one goes. Done also clears the tasks from `blocked_by`.
 */
export function setStatus(
  context: Context,
  previous: ParsedLedger,
  choose: (ledger: Ledger) => Task[] | Promise<Task[]>,
  status: Status,
  reason?: string,
) {
  return changeTasks(
    context,
    previous,
    async (version) => {
      const tasks = await choose(version.ledger);
      const after = await withFields(
        context,
        version,
        tasks.filter((task) => task.status !== status).map((task) => [task, { status, reason }]),
      );
      return { tasks, after, clears: status === "Done" };
    },
    (before, after, { tasks }) => judgeDraft(context, before, after, `move ${taskNames(DTASK, tasks)} to ${status}`),
  );
}
