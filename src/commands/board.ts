import { openTasks } from "../model/graph.js";
import { FileClaims } from "../model/overlap.js";
import { isClosed } from "../model/status.js";
import type { Task } from "../model/task.js";
import type { TaskList } from "../model/task-list.js";

/** The open tasks by what can happen to them now, each group in the order of work. */
export interface Board {
  list: TaskList;
  /** Without the parts of a closed task. */
  open: Task[];
  inProgress: Task[];
  /** InSpec, with no blocker and no open sub-task left. */
  ready: Task[];
  /** InSpec, with blockers that are all InReview. Only the method builds ahead of a review. */
  ahead: Task[];
  /** InSpec, with any blocker left. */
  blocked: Task[];
  inReview: Task[];
  inDraft: Task[];
  blockersOf(task: Task): string[];
  /** The task that it is a part of, and so on upwards. */
  parentsOf(task: Task): Task[];
  hasOpenParts(task: Task): boolean;
  /** The tasks that wait here and are under way in another worktree, each with its root. They are not `ready`. */
  elsewhere: ReadonlyMap<Task, string>;
  /** The files of the tasks in progress, here or elsewhere. */
  claims(): FileClaims;
}

const MOST_LEVELS = 20;

export function boardOf(
  list: TaskList,
  compare?: (a: Task, b: Task, list: TaskList) => number,
  elsewhere: Board["elsewhere"] = new Map(),
): Board {
  const parentsOf = ({ parent }: Task, level = 0): Task[] => {
    const above = parent !== undefined && level < MOST_LEVELS && list.byId.get(parent);
    return above ? [above, ...parentsOf(above, level + 1)] : [];
  };
  const blockersOf = ({ blockedBy }: Task) => blockedBy.filter((id) => list.statusOf(id) !== "Done");
  const open = openTasks(list).filter((task) => !parentsOf(task).some(({ status }) => isClosed(status)));
  if (compare) {
    const top = (task: Task) => parentsOf(task).at(-1) ?? task;
    open.sort((a, b) => compare(top(a), top(b), list));
  }
  const withOpenParts = new Set(open.flatMap(({ parent, isOptional }) => (isOptional ? [] : (parent ?? []))));
  const hasOpenParts = ({ id }: Task) => withOpenParts.has(id);
  const having = (status: Task["status"]) => open.filter((task) => task.status === status);
  const [inProgress, inSpec] = [having("InProgress"), having("InSpec").filter((task) => !elsewhere.has(task))];
  const blocked = inSpec.filter((task) => blockersOf(task).length > 0);
  const isHeldUp = (task: Task) => task.status === "InDraft" || blockersOf(task).length > 0;
  const ready = inSpec.filter((task) => !hasOpenParts(task) && !isHeldUp(task) && !parentsOf(task).some(isHeldUp));
  // What is begun comes first, and what is optional last.
  const urgency = (task: Task) =>
    [task, ...parentsOf(task)].some(({ isOptional }) => isOptional)
      ? 2
      : Number(!parentsOf(task).some(({ status }) => status === "InProgress"));
  const buildsAhead = (task: Task) => blockersOf(task).every((id) => list.statusOf(id) === "InReview");
  const { isLedger } = list.format;
  return {
    list,
    open,
    inProgress,
    ready: isLedger ? ready : ready.sort((a, b) => urgency(a) - urgency(b)),
    ahead: isLedger ? blocked.filter(buildsAhead) : [],
    blocked,
    inReview: having("InReview"),
    inDraft: having("InDraft"),
    blockersOf,
    parentsOf,
    hasOpenParts,
    elsewhere,
    claims() {
      const claims = new FileClaims();
      for (const task of [...inProgress, ...elsewhere.keys()]) claims.add(task);
      return claims;
    },
  };
}
