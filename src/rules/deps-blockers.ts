import { shown } from "../base/text.js";
import { isClearable } from "../formats/dtask/edges.js";
import { isOpen, type Status } from "../model/status.js";
import type { Task } from "../model/task.js";
import { type TaskList, taskName } from "../model/task-list.js";
import { ledger } from "./examples.js";
import { atBlocker, type ListRule, type TaskProblem } from "./rule.js";

function blockedByOneThatIs(
  status: Status,
  { dependents, byId }: TaskList,
  applies: (task: Task) => boolean,
  fix: (blocker: string) => string,
  verb = "waits for",
): TaskProblem[] {
  const problems: TaskProblem[] = [];
  for (const task of dependents) {
    for (const id of task.blockedBy) {
      if (byId.get(id)?.status !== status || !applies(task)) continue;
      problems.push({
        ...atBlocker(task, id),
        message: `Task#${task.id} ${verb} Task#${id}, which is ${status}`,
        fix: fix(id),
      });
    }
  }
  return problems;
}

export const unknown: ListRule = {
  id: "deps/unknown",
  level: "error",
  finds: "A blocker that is in neither the list nor its archives.",
  why: "A task that waits for nothing real waits for ever.",
  example: {
    wrong: ledger({}, { blocked_by: [9] }),
    right: ledger({}, { blocked_by: [1] }),
  },
  *check(list) {
    const { format } = list;
    if (!list.isWhole || list.hasUnreadableId) return;
    for (const task of list.dependents) {
      for (const id of task.blockedBy) {
        if (list.byId.has(id)) continue;
        const message = `${taskName(format, task)} waits for ${taskName(format, id)}, which does not exist`;
        yield {
          ...atBlocker(task, id),
          message,
          fix: `Correct the id, or remove ${shown(id)} from ${format.blockersKey ?? "the dependencies"}.`,
        };
      }
    }
  },
};

export const cancelled: ListRule = {
  id: "deps/cancelled",
  level: "error",
  needs: "isLedger",
  finds: "An open task that is blocked by a Cancelled one.",
  why: "The blocker will never be done, so someone must decide what becomes of the task.",
  example: {
    wrong: ledger({ status: "Cancelled" }, { blocked_by: [1] }),
    right: ledger({ status: "Cancelled" }, { blocked_by: [] }),
  },
  check: (list) =>
    blockedByOneThatIs(
      "Cancelled",
      list,
      ({ status }) => isOpen(status),
      (id) => `Remove ${id} from blocked_by, or cancel this task too.`,
    ),
};

export const draft: ListRule = {
  id: "deps/draft",
  level: "warn",
  needs: "isLedger",
  finds:
    "A confirmed task that is blocked by an InDraft one. Once the task has started, deps/started-early reports it.",
  why: "A locked requirement rests on one that may still change.",
  example: {
    wrong: ledger({ status: "InDraft" }, { status: "InSpec", blocked_by: [1] }),
    right: ledger({ status: "InSpec" }, { status: "InSpec", blocked_by: [1] }),
  },
  check: (list) =>
    blockedByOneThatIs(
      "InDraft",
      list,
      ({ status }) => status === "InSpec",
      (id) => `Have a person confirm Task#${id}.`,
    ),
};

export const done: ListRule = {
  id: "deps/done",

  level: "warn",
  needs: "isLedger",
  finds: "A Done id that is still in a blocked_by. The pre-commit hook clears it instead of warning.",
  why: "A task that looks blocked is passed over, though it could start.",
  example: {
    wrong: ledger({ status: "Done" }, { blocked_by: [1] }),
    right: ledger({ status: "Done" }, { blocked_by: [] }),
  },
  check: (list) =>
    blockedByOneThatIs(
      "Done",
      list,
      (task) => isClearable(list, task),
      () => "Run dtask-lint --fix.",
      "still lists",
    ),
};
