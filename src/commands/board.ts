import type { Ledger } from "../formats/dtask/ledger.js";
import { openTasks } from "../model/graph.js";
import { FileClaims } from "../model/overlap.js";
import type { Task } from "../model/task.js";

/** The open tasks by what can happen to them now, each list by rising id. */
interface Board {
  inProgress: Task[];
  /** InSpec, with no blocker left. */
  ready: Task[];
  /** InSpec, with blockers that are all InReview. */
  ahead: Task[];
  /** InSpec, with any blocker left. */
  blocked: Task[];
  inReview: Task[];
  inDraft: Task[];
  blockersOf(task: Task): string[];
  /** The files of the tasks in progress. */
  claims(): FileClaims;
}

export function boardOf(ledger: Ledger): Board {
  const open = openTasks(ledger);
  const having = (status: Task["status"]) => open.filter((task) => task.status === status);
  const blockersOf = ({ blockedBy }: Task) => blockedBy.filter((id) => ledger.statusOf(id) !== "Done");
  const [inProgress, inSpec] = [having("InProgress"), having("InSpec")];
  const blocked = inSpec.filter((task) => blockersOf(task).length > 0);
  return {
    inProgress,
    ready: inSpec.filter((task) => blockersOf(task).length === 0),
    ahead: blocked.filter((task) => blockersOf(task).every((id) => ledger.statusOf(id) === "InReview")),
    blocked,
    inReview: having("InReview"),
    inDraft: having("InDraft"),
    blockersOf,
    claims() {
      const claims = new FileClaims();
      for (const task of inProgress) claims.add(task);
      return claims;
    },
  };
}
