import { type Cycle, findCycles } from "../base/cycles.js";
import { addTo, once } from "../base/values.js";
import { isUnderway } from "./status.js";
import { compareIds, isInvalid, NO_ID, type Task } from "./task.js";

const NO_BLOCKERS: readonly string[] = [];

/** Tasks by id, where an id may stand twice. */
export class TaskSet {
  readonly tasks: readonly Task[];
  /** The last task with each id. */
  readonly byId = new Map<string, Task>();
  /** All the tasks of each id that stands more than once. */
  readonly collisions = new Map<string, Task[]>();
  /** The tasks that have a blocker. */
  readonly dependents: Task[] = [];
  readonly hasTaskWithoutId: boolean = false;
  /** A task lacks the id that its format asks for, so an id that is not found may be that task's. */
  readonly hasUnreadableId: boolean = false;

  constructor(tasks: readonly Task[]) {
    this.tasks = tasks;
    for (const task of tasks) {
      if (task.id === NO_ID) {
        this.hasTaskWithoutId = true;
        this.hasUnreadableId ||= isInvalid(task, "id");
        continue;
      }
      const earlier = this.byId.get(task.id);
      if (earlier && !this.collisions.has(task.id)) this.collisions.set(task.id, [earlier]);
      if (earlier) addTo(this.collisions, task.id, task);
      this.byId.set(task.id, task);
      if (task.blockedBy.length > 0) this.dependents.push(task);
    }
  }

  readonly cycles: () => Cycle<string>[] = once(() =>
    findCycles(
      // In any order of the ids, a cycle has a link that does not point backwards. Most lists have no such link.
      this.dependents
        .filter(({ id, blockedBy }) => blockedBy.some((other) => (other.length - id.length || -(other < id)) >= 0))
        .map(({ id }) => id),
      (id) => this.byId.get(id)?.blockedBy ?? NO_BLOCKERS,
      compareIds,
    ),
  );

  readonly #cycleById = once(
    () => new Map(this.cycles().flatMap((cycle) => [...cycle.members].map((id) => [id, cycle]))),
  );

  /** Whether the link between these two tasks is part of a cycle. */
  inOneCycle(a: string, b: string): boolean {
    return this.#cycleById().get(a)?.members.has(b) ?? false;
  }

  /** Tasks under way that rest on a blocker which is still in review. */
  get builtAhead(): Task[] {
    return this.dependents.filter(
      ({ status, blockedBy }) => isUnderway(status) && blockedBy.some((id) => this.statusOf(id) === "InReview"),
    );
  }

  statusOf(id: string): Task["status"] {
    return this.byId.get(id)?.status;
  }

  /** One above the highest id that is a whole number. */
  get nextId(): number {
    return this.tasks.reduce((highest, { id }) => Math.max(highest, Math.floor(Number(id)) || 0), 0) + 1;
  }
}

export const NO_TASKS = new TaskSet([]);
