import { PastLimit } from "../base/limits.js";
import { quoted, shown } from "../base/text.js";
import { isRecord } from "../base/values.js";
import { placeOf } from "../document/document.js";
import { nameOfTask } from "../formats/dtask/task.js";
import { at, eachTask, type LedgerRule } from "./rule.js";

export const syntax: LedgerRule = {
  id: "ledger/syntax",
  level: "error",
  blocksAtAnyAge: true,
  finds: "A ledger or archive that does not parse, holds conflict markers, or has a key twice in one object.",
  why: "Nobody can read a broken ledger, and parsers drop one of two equal keys without a word.",
  example: {
    wrong: { files: { "task.json": '{"tasks": [],}' } },
    right: { files: { "task.json": '{"tasks": []}' } },
  },
  *check({ files }) {
    for (const { fault } of files) if (fault && !(fault instanceof PastLimit)) yield fault;
  },
};

const taskFaults = eachTask((task) =>
  task.faults.map(({ field, path, message, fix }) => ({
    ...at(task),
    at: { task, path, part: path[0] === field ? undefined : "key" },
    field,
    message: `${nameOfTask(task)}: ${message}`,
    fix,
  })),
);

export const schema: LedgerRule = {
  id: "ledger/schema",
  level: "error",
  finds: "A field that is missing, empty, or of the wrong type or value; a near miss of a known key.",
  why: "Tools and agents skip what they cannot read. A misspelt blocked_by would hide a cycle.",
  example: {
    wrong: { tasks: [{ id: 1, status: "in_spec" }] },
    right: { tasks: [{ id: 1, status: "InSpec" }] },
  },
  *check(ledger) {
    for (const { document, listPath, items, tasks, path } of ledger.files) {
      if (!document || (listPath && items.length === tasks.length)) continue;
      if (!listPath) {
        const fix = 'Put the tasks in a list under the key "tasks".';
        yield { message: "the file has no task list", fix, field: path, place: () => placeOf(document, ["tasks"]) };
      }
      for (const [index, item] of items.entries()) {
        if (isRecord(item)) continue;
        const place = () => placeOf(document, [...(listPath ?? []), index]);
        yield {
          message: `${quoted(item)} is not a task`,
          fix: "Delete it, or write the task's fields.",
          field: path,
          place,
        };
      }
    }
    yield* taskFaults.check(ledger);
  },
};

export const shadowed: LedgerRule = {
  id: "ledger/shadowed",
  level: "warn",
  finds: "A second ledger file, which is not read.",
  why: "Whoever edits the second file believes that the gate sees those edits.",
  example: {
    wrong: { tasks: [{ id: 1 }], files: { "task.yaml": "tasks: []" } },
    right: { tasks: [{ id: 1 }] },
  },
  check: (ledger) =>
    ledger.shadowed.map((file) => ({
      message: `this file is not read: the ledger is ${shown(ledger.path)}`,
      fix: `Move its tasks there and delete it, or set "ledger: ${file}" in dtask-lint.yaml.`,
      field: file,
      place: () => ({ file, line: 1, column: 1 }),
    })),
};
