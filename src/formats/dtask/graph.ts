import { addTo } from "../../base/values.js";
import type { Ledger } from "./ledger.js";
import { isOpen } from "./states.js";
import { NO_ID, type Task } from "./task.js";

/** The open tasks and the links between them. */
export interface Graph {
  /** By rising id. */
  tasks: Task[];
  blockers: Map<Task, Task[]>;
  /** The blocker at the end of the longest chain that leads to a task. Links inside a cycle do not count. */
  parent: Map<Task, Task>;
  /** From the task that has to be done first. Empty when no task waits for another. */
  longestChain: Task[];
}

export function openTasks({ byId }: Ledger): Task[] {
  return [...byId.values()]
    .filter(({ id, status, archived }) => id !== NO_ID && !archived && isOpen(status))
    .sort((a, b) => a.id - b.id);
}

export function graphOf(ledger: Ledger): Graph {
  const tasks = openTasks(ledger);
  const open = new Map(tasks.map((task) => [task.id, task]));
  const blockers = new Map(tasks.map((task) => [task, task.blockedBy.flatMap((id) => open.get(id) ?? [])]));

  const dependents = new Map<Task, Task[]>();
  const unseen = new Map<Task, number>();
  for (const [task, all] of blockers) {
    const sound = all.filter(({ id }) => !ledger.inOneCycle(task.id, id));
    unseen.set(task, sound.length);
    for (const blocker of sound) addTo(dependents, blocker, task);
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
