import { shown } from "../base/text.js";
import { NO_ID } from "../formats/dtask/task.js";
import { at, type LedgerRule } from "./rule.js";

export const duplicateId: LedgerRule = {
  id: "ledger/duplicate-id",
  level: "error",
  blocksAtAnyAge: true,
  finds: "An id that stands twice, archives included.",
  why: "Commits and blockers name tasks by id, so each id must mean one task for ever.",
  example: {
    wrong: { tasks: [{ id: 1 }, { id: 1, title: "Add logout" }] },
    right: { tasks: [{ id: 1 }, { id: 2, title: "Add logout" }] },
  },
  *check(ledger) {
    let free = ledger.collisions.size > 0 ? ledger.nextId : 0;
    for (const [id, [first, ...others]] of ledger.collisions) {
      for (const task of others) {
        const { file = "", line } = ledger.placeOf(first ?? task, ["id"]);
        const isCopy = first?.title === task.title;
        yield {
          ...at(task, "id"),
          message: `the id ${id} is taken by the task at ${shown(file)}:${line}`,
          fix: `${isCopy ? "Delete this copy, or give it" : "Give this task"} the next free id, ${free++}.`,
        };
      }
    }
  },
};

export const idOrder: LedgerRule = {
  id: "ledger/id-order",
  level: "warn",
  finds: "Ids that do not rise down the file.",
  why: "People and agents take the last id for the highest, and then use one twice.",
  example: {
    wrong: { tasks: [{ id: 2 }, { id: 1 }] },
    right: { tasks: [{ id: 1 }, { id: 2 }] },
  },
  *check({ file, collisions }) {
    let previous = NO_ID;
    for (const task of file.tasks) {
      if (task.id === NO_ID || (collisions.size > 0 && collisions.has(task.id))) continue;
      if (task.id < previous) {
        const fix = "Move the task up. Do not change its id.";
        yield { ...at(task, "id"), message: `Task#${task.id} stands below Task#${previous}`, fix };
      }
      previous = task.id;
    }
  },
};
