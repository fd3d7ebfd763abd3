import { addTo } from "../base/values.js";
import { isOpen } from "./status.js";
import { compareIds, type Task } from "./task.js";
import type { TaskList } from "./task-list.js";

/** The open tasks and the links between them. */
export interface Graph {
  tasks: Task[];
  blockers: Map<Task, Task[]>;
  /** The blocker at the end of the longest chain that leads to a task. Links inside a cycle do not count. */
  parent: Map<Task, Task>;
  /** From the task that has to be done first. Empty when no task waits for another. */
  longestChain: Task[];
}

/** A ledger's by rising id, and any other list's in its own order. */
export function openTasks(list: TaskList): Task[] {
  const isLive = ({ status, archived }: Task) => !archived && isOpen(status);
  if (!list.format.isLedger) return list.tasks.filter(isLive);
  return [...list.byId.values()].filter(isLive).sort((a, b) => compareIds(a.id, b.id));
}

export function graphOf(list: TaskList): Graph {
  const tasks = openTasks(list);
  const open = new Map(tasks.map((task) => [task.id, task]));
  const blockers = new Map(tasks.map((task) => [task, task.blockedBy.flatMap((id) => open.get(id) ?? [])]));

  const dependents = new Map<Task, Task[]>();
  const unseen = new Map<Task, number>();
  for (const [task, all] of blockers) {
    const acyclic = all.filter(({ id }) => !list.inOneCycle(task.id, id));
    unseen.set(task, acyclic.length);
    for (const blocker of acyclic) addTo(dependents, blocker, task);
  }
  // Breadth first, so the blocker that frees a task is its deepest, and the last task is the deepest of all.
  const queue = tasks.filter((task) => unseen.get(task) === 0);
  const parent = new Map<Task, Task>();
  for (const blocker of queue) {
    for (const task of dependents.get(blocker) ?? []) {
      unseen.set(task, (unseen.get(task) ?? 0) - 1);
      if (unseen.get(task) !== 0) continue;
      parent.set(task, blocker);
      queue.push(task);
    }
  }
  const chain: Task[] = [];
  for (let task = queue.at(-1); task; task = parent.get(task)) chain.push(task);
  return { tasks, blockers, parent, longestChain: chain.length > 1 ? chain.reverse() : [] };
}
