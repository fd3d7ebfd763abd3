import { showCycle } from "../base/cycles.js";
import type { Task } from "../formats/dtask/task.js";
import { atBlocker, type LedgerRule } from "./rule.js";

export const cycle: LedgerRule = {
  id: "deps/cycle",
  level: "error",
  blocksAtAnyAge: true,
  finds: "Tasks that wait for each other, or a task that waits for itself. Each cycle is one finding.",
  why: "No task in a cycle can ever start.",
  example: {
    wrong: {
      tasks: [
        { id: 1, blocked_by: [2] },
        { id: 2, blocked_by: [1] },
      ],
    },
    right: { tasks: [{ id: 1 }, { id: 2, blocked_by: [1] }] },
  },
  check: (ledger) =>
    ledger.cycles().map(({ path, members }) => {
      const [first = 0, second = 0] = path;
      const more = members.size > path.length - 1 ? ` (${members.size} tasks are in this cycle)` : "";
      return {
        ...atBlocker(ledger.byId.get(first) as Task, second),
        field: "blocked_by",
        message: `blocked_by forms a cycle: ${showCycle(path)}${more}`,
        fix: `Remove ${second} from the blocked_by of Task#${first}${first === second ? "" : ", or another link of the cycle"}.`,
      };
    }),
};
