import { showCycle } from "../base/cycles.js";
import { shown } from "../base/text.js";
import type { Task } from "../model/task.js";
import { taskName } from "../model/task-list.js";
import { ledger } from "./examples.js";
import { atBlocker, type ListRule } from "./rule.js";

export const cycle: ListRule = {
  id: "deps/cycle",
  level: "error",
  blocksAtAnyAge: true,
  breaksList: true,
  finds:
    "Tasks that wait for each other, or a task that waits for itself. Tasks that all reach each other are one finding.",
  why: "No task in a cycle can ever start.",
  example: {
    wrong: ledger({ blocked_by: [2] }, { blocked_by: [1] }),
    right: ledger({}, { blocked_by: [1] }),
  },
  check: (list) =>
    list.cycles().map(({ path, members }) => {
      const [first = "", second = ""] = path;
      const more = members.size > path.length - 1 ? ` (${members.size} tasks wait for each other)` : "";
      const key = list.format.blockersKey ?? "dependencies";
      return {
        ...atBlocker(list.byId.get(first) as Task, second),
        field: "blocked_by",
        message: `${key === "blocked_by" ? "blocked_by forms" : "the dependencies form"} a cycle: ${showCycle(path.map((id) => shown(id, 40)))}${more}`,
        fix: `Remove ${shown(second)} from the ${key} of ${taskName(list.format, first)}${first === second ? "" : ", or another link of the cycle"}.`,
      };
    }),
};
