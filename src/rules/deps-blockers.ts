import { doneEdges } from "../formats/dtask/edges.js";
import type { Ledger } from "../formats/dtask/ledger.js";
import { isOpen, type Status } from "../formats/dtask/states.js";
import type { Task } from "../formats/dtask/task.js";
import { atBlocker, type LedgerProblem, type LedgerRule } from "./rule.js";

function blockedByOneThatIs(
  status: Status,
  { dependents, byId }: Ledger,
  applies: (task: Task) => boolean,
  fix: (blocker: number) => string,
): LedgerProblem[] {
  const problems: LedgerProblem[] = [];
  for (const task of dependents) {
    for (const id of task.blockedBy) {
      if (byId.get(id)?.status !== status || !applies(task)) continue;
      problems.push({
        ...atBlocker(task, id),
        message: `Task#${task.id} waits for Task#${id}, which is ${status}`,
        fix: fix(id),
      });
    }
  }
  return problems;
}

export const unknown: LedgerRule = {
  id: "deps/unknown",
  level: "error",
  finds: "A blocker that is in neither the ledger nor an archive.",
  why: "A task that waits for nothing real waits for ever.",
  example: {
    wrong: { tasks: [{ id: 1 }, { id: 2, blocked_by: [9] }] },
    right: { tasks: [{ id: 1 }, { id: 2, blocked_by: [1] }] },
  },
  *check(ledger) {
    if (!ledger.isWhole) return;
    for (const task of ledger.dependents) {
      for (const id of task.blockedBy) {
        if (ledger.byId.has(id)) continue;
        // It may be the task whose id cannot be read.
        if (ledger.hasTaskWithoutId) return;
        const message = `Task#${task.id} waits for Task#${id}, which does not exist`;
        yield { ...atBlocker(task, id), message, fix: `Correct the id, or remove ${id} from blocked_by.` };
      }
    }
  },
};

export const cancelled: LedgerRule = {
  id: "deps/cancelled",
  level: "error",
  finds: "An open task that is blocked by a Cancelled one.",
  why: "The blocker will never be done, so someone must decide what becomes of the task.",
  example: {
    wrong: {
      tasks: [
        { id: 1, status: "Cancelled" },
        { id: 2, blocked_by: [1] },
      ],
    },
    right: {
      tasks: [
        { id: 1, status: "Cancelled" },
        { id: 2, blocked_by: [] },
      ],
    },
  },
  check: (ledger) =>
    blockedByOneThatIs(
      "Cancelled",
      ledger,
      ({ status }) => isOpen(status),
      (id) => `Remove ${id} from blocked_by, or cancel this task too.`,
    ),
};

export const draft: LedgerRule = {
  id: "deps/draft",
  level: "warn",
  finds:
    "A confirmed task that is blocked by an InDraft one. Once the task has started, deps/started-early reports it.",
  why: "A locked requirement rests on one that may still change.",
  example: {
    wrong: {
      tasks: [
        { id: 1, status: "InDraft" },
        { id: 2, status: "InSpec", blocked_by: [1] },
      ],
    },
    right: {
      tasks: [
        { id: 1, status: "InSpec" },
        { id: 2, status: "InSpec", blocked_by: [1] },
      ],
    },
  },
  check: (ledger) =>
    blockedByOneThatIs(
      "InDraft",
      ledger,
      ({ status }) => status === "InSpec",
      (id) => `Have a person confirm Task#${id}.`,
    ),
};

export const done: LedgerRule = {
  id: "deps/done",
  level: "warn",
  finds: "A Done id that is still in a blocked_by. The pre-commit hook clears it instead of warning.",
  why: "A task that looks blocked is passed over, though it could start.",
  example: {
    wrong: {
      tasks: [
        { id: 1, status: "Done" },
        { id: 2, blocked_by: [1] },
      ],
    },
    right: {
      tasks: [
        { id: 1, status: "Done" },
        { id: 2, blocked_by: [] },
      ],
    },
  },
  check: (ledger) =>
    doneEdges(ledger).map(({ task, blocker }) => ({
      ...atBlocker(ledger.byId.get(task) as Task, blocker),
      message: `Task#${task} still lists Task#${blocker}, which is Done`,
      fix: "Run dtask-lint --fix.",
    })),
};
