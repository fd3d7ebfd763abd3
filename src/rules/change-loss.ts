import { listed, quoted, shown } from "../base/text.js";
import { statusMoved } from "../formats/dtask/compare.js";
import type { TaskSet } from "../formats/dtask/ledger.js";
import { isOpen } from "../formats/dtask/states.js";
import type { Task } from "../formats/dtask/task.js";
import { at, type ChangeRule } from "./rule.js";

const MOST_NAMED = 30;

/** Where another task has the same id, the title tells which one is meant. */
function names(tasks: Task[], others?: TaskSet): string {
  const name = ({ id, title }: Task) => `Task#${id}${others?.byId.has(id) ? ` (${quoted(title)})` : ""}`;
  return listed(tasks.map(name), MOST_NAMED);
}

export const taskLost: ChangeRule = {
  id: "change/task-lost",
  level: "error",
  finds: "A task, or the whole ledger, that is gone and not archived; an open task that was archived.",
  why: "One careless write can wipe a team's plan, and old commits then name tasks that nobody can look up.",
  example: {
    before: { tasks: [{ id: 1 }, { id: 2 }] },
    wrong: { tasks: [{ id: 1 }] },
    right: { tasks: [{ id: 1 }, { id: 2, status: "Cancelled" }] },
  },
  *check({ comparison, ledger, removedLedger }) {
    // Archives are found through the ledger, so without it nothing is known of them.
    const lost = comparison?.lost.filter(({ archived }) => ledger || !archived) ?? [];
    const file = removedLedger ?? ledger?.file.path;
    const task = lost.length === 1 ? lost[0]?.id : undefined;
    if (removedLedger !== undefined) {
      const message = `the ledger is gone${lost.length > 0 ? `, and with it ${names(lost)}` : ""}`;
      yield {
        message,
        task,
        fix: `Restore ${shown(removedLedger)} from the commit before, and keep it tracked.`,
        place: () => ({ file }),
      };
    } else if (lost.length > 0) {
      const message = `${names(lost, ledger)} ${lost.length === 1 ? "is" : "are"} gone, and in no archive`;
      const fix = "Put back what is missing. To drop a task, set it to Cancelled; to tidy up, run dtask-lint archive.";
      yield { message, task, fix, place: () => ({ file, line: 1, column: 1 }) };
    }
    const buried = (comparison?.changed ?? [])
      .filter(({ before, after }) => after.archived && before?.archived === false && isOpen(after.status))
      .map(({ after }) => after);
    if (buried[0]) {
      const fix = "Move open tasks back to the ledger: only Done and Cancelled ones are archived.";
      yield { ...at(buried[0], "status"), message: `${names(buried)} went to an archive while still open`, fix };
    }
  },
};

export const reopened: ChangeRule = {
  id: "change/reopened",
  level: "error",
  finds: "A task that left Done.",
  why: "Other tasks were unblocked by it, and its evidence is on record. Done is final.",
  example: {
    before: { tasks: [{ id: 1, status: "Done" }] },
    wrong: { tasks: [{ id: 1, status: "InProgress" }] },
    right: {
      tasks: [
        { id: 1, status: "Done" },
        { id: 2, title: "Mend the login form" },
      ],
    },
  },
  *check({ comparison }) {
    for (const change of comparison?.changed ?? []) {
      const { before, after } = change;
      if (before?.status !== "Done" || !statusMoved(change)) continue;
      yield {
        ...at(after, "status"),
        message: `Task#${after.id} was Done and is now ${after.status}`,
        fix: 'Set it back to Done and add a new task for what is left, or git revert the commit that finished it.\nA revert of several commits must name each of them: "This reverts commit <id>."',
      };
    }
  },
};
