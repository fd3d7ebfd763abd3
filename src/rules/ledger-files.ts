import { atTop } from "../base/source.js";
import { listed, shown } from "../base/text.js";
import { taskName } from "../model/task-list.js";
import { ledger } from "./examples.js";
import { at, type ListRule, type ProjectRule } from "./rule.js";

export const syntax: ListRule = {
  id: "ledger/syntax",
  level: "error",
  blocksAtAnyAge: true,
  breaksList: true,
  finds: "A task list or archive that does not parse, holds conflict markers, or has a key twice in one object.",
  why: "Nobody can read a broken list, and parsers drop one of two equal keys without a word.",
  example: {
    wrong: { files: { "task.json": '{"tasks": [{"id": 1, "status": "InSpec"},]}' } },
    right: ledger({}),
  },
  check: ({ syntaxErrors }) => syntaxErrors,
};

export const schema: ListRule = {
  id: "ledger/schema",
  breaksList: true,
  level: "error",
  finds: "A field that is missing, empty, or of the wrong type or value; a near miss of a known key.",
  why: "Tools and agents skip what they cannot read. A misspelt blocked_by would hide a cycle.",
  example: {
    wrong: ledger({ status: "in_spec" }),
    right: ledger({ status: "InSpec" }),
  },
  *check({ schemaErrors, tasks, format }) {
    yield* schemaErrors;
    for (const task of tasks) {
      for (const { field, path, message, fix } of task.invalid) {
        const where = { task, path, part: path[0] === field ? undefined : "key" } as const;
        yield { ...at(task), at: where, field, message: `${taskName(format, task)}: ${message}`, fix };
      }
    }
  },
};

export const shadowed: ProjectRule = {
  id: "ledger/shadowed",
  level: "warn",
  finds: "A ledger that is not read, as the config does not list it.",
  why: "Whoever edits the second file believes that the gate sees those edits.",
  example: {
    wrong: { tasks: [{ id: 1 }], files: { "task.yaml": "tasks: []" } },
    right: ledger({}),
  },
  *check({ unlisted, ledgers }) {
    const paths = ledgers.map(({ path }) => path);
    for (const file of unlisted) {
      const setting = `ledger: [${[...paths, file].map((path) => shown(JSON.stringify(path), 200)).join(", ")}]`;
      yield {
        message: `this ledger is not read${paths.length > 0 ? `, only ${listed(paths)}` : ""}`,
        fix: `Write ${setting} in dtask-lint.yaml, or move its tasks and delete it.`,
        field: file,
        ...atTop(file),
      };
    }
  },
};
