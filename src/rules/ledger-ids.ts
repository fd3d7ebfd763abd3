import { shown } from "../base/text.js";
import { NO_ID } from "../model/task.js";
import { at, type ListRule } from "./rule.js";

export const duplicateId: ListRule = {
  id: "ledger/duplicate-id",
  level: "error",
  blocksAtAnyAge: true,
  breaksList: true,
  finds: "An id that stands twice, archives included.",
  why: "Commits and blockers name tasks by id, so each id must mean one task for ever.",
  example: {
    wrong: { tasks: [{ id: 1 }, { id: 1, title: "Add logout" }] },
    right: { tasks: [{ id: 1 }, { id: 2, title: "Add logout" }] },
  },
  *check(list) {
    let free = list.collisions.size > 0 ? list.nextId : 0;
    for (const [id, [first, ...others]] of list.collisions) {
      for (const task of others) {
        const { file = "", line } = list.locate(first ?? task, ["id"]);
        const isCopy = first?.title === task.title;
        yield {
          ...at(task, "id"),
          message: `the id ${shown(id)} is taken by the task at ${shown(file, 200)}${line === undefined ? "" : `:${line}`}`,
          fix: `${isCopy ? "Delete this copy, or give it" : "Give this task"} ${/^\d+$/.test(id) ? `the next free id, ${free++}` : "an id of its own"}.`,
        };
      }
    }
  },
};

export const idOrder: ListRule = {
  id: "ledger/id-order",
  needs: "isLedger",
  level: "warn",
  finds: "Ids that do not rise down the file.",
  why: "People and agents take the last id for the highest, and then use one twice.",
  example: {
    wrong: { tasks: [{ id: 2 }, { id: 1 }] },
    right: { tasks: [{ id: 1 }, { id: 2 }] },
  },
  *check({ tasks, collisions }) {
    let previous = NO_ID;
    for (const task of tasks) {
      if (task.archived || task.id === NO_ID || (collisions.size > 0 && collisions.has(task.id))) continue;
      if (Number(task.id) < Number(previous)) {
        const fix = "Move the task up. Do not change its id.";
        yield { ...at(task, "id"), message: `Task#${task.id} stands below Task#${previous}`, fix };
      }
      previous = task.id;
    }
  },
};
