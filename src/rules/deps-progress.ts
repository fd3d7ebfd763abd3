import { isOpen, isStarted } from "../model/status.js";
import { statusWord, type Task } from "../model/task.js";
import { taskName } from "../model/task-list.js";
import type { TaskSet } from "../model/task-set.js";
import { ledger } from "./examples.js";
import { at, atBlocker, type ListRule } from "./rule.js";

/** Whether the blocker was once far enough for the task to be where it is. */
function fellBack(task: Task, blocker: Task, earlier: TaskSet | undefined): boolean {
  // With no history to ask, give the benefit of the doubt to what a failed review looks like.
  if (!earlier) return task.status !== "Done" && blocker.status === "InProgress";
  const was = earlier.statusOf(blocker.id);
  return was === "Done" || (was === "InReview" && task.status !== "Done");
}

export const startedEarly: ListRule = {
  id: "deps/started-early",
  level: "error",
  finds:
    "A task that is InProgress or InReview while a blocker has not reached InReview, or Done while a blocker is open. A warning when the blocker fell back.",
  why: "Work that rests on unfinished work has to be done again.",
  example: {
    wrong: ledger({ status: "InProgress" }, { status: "InProgress", blocked_by: [1] }),
    right: ledger({ status: "InReview" }, { status: "InProgress", blocked_by: [1] }),
  },
  *check(list) {
    for (const task of list.dependents) {
      if (!isStarted(task.status)) continue;
      const isDone = task.status === "Done";
      for (const id of task.blockedBy) {
        const blocker = list.byId.get(id);
        if (!blocker || !isOpen(blocker.status) || (blocker.status === "InReview" && !isDone)) continue;
        if (list.inOneCycle(task.id, id) || list.collisions.has(id)) continue;
        const [name, other] = [taskName(list.format, task), taskName(list.format, blocker)];
        yield {
          ...atBlocker(task, id),
          field: `${id} ${isDone}`,
          message: `${name} is ${statusWord(task)}, but its blocker ${other} is ${statusWord(blocker)}`,
          fix:
            isDone || !list.format.isLedger
              ? `Finish ${other} first. ${isDone ? `${name} can be finished only after it.` : ""}`.trim()
              : `Bring Task#${id} to InReview first, or set Task#${task.id} to InSpec.`,
          isExcusedBy: (earlier) => fellBack(task, blocker, earlier),
        };
      }
    }
  },
};

const oneAhead = { "dtask-lint.yaml": "aheadLimit: 1" };
const firstTwo = [
  { id: 1, status: "InReview" },
  { id: 2, status: "InProgress", blocked_by: [1] },
];

export const aheadLimit: ListRule = {
  id: "deps/ahead-limit",
  needs: "isLedger",
  level: "error",
  finds: "More than aheadLimit (5) started tasks that rest on blockers still InReview.",
  why: "One failed review would undo them all.",
  example: {
    wrong: { files: oneAhead, tasks: [...firstTwo, { id: 3, status: "InProgress", blocked_by: [1] }] },
    right: { files: oneAhead, tasks: [...firstTwo, { id: 3, status: "InSpec", blocked_by: [1] }] },
  },
  check({ builtAhead }, { aheadLimit: limit }) {
    // One problem for each task too many, none tied to a task: so a rise is a new problem, and a fall is not.
    return builtAhead.slice(limit).map((task, index) => ({
      at: at(task, "status").at,
      message: `Task#${task.id} makes ${limit + index + 1} tasks that rest on blockers still InReview; the limit is ${limit}`,
      fix: "Have a person review those blockers before more work starts on them.",
    }));
  },
};
