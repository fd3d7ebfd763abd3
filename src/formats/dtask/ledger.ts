import { type Cycle, findCycles } from "../../base/cycles.js";
import type { Place } from "../../base/source.js";
import { addTo, isRecord, once } from "../../base/values.js";
import { type DataPath, type Document, placeOf } from "../../document/document.js";
import type { LedgerFile } from "./file.js";
import { isUnderway } from "./states.js";
import { NO_ID, type Task } from "./task.js";

export interface TaskAddress {
  file: LedgerFile;
  document: Document;
  path: DataPath;
}

const NO_BLOCKERS: readonly number[] = [];

/** Tasks by id, where an id may stand twice. */
export class TaskSet {
  readonly tasks: readonly Task[];
  /** The last task with each id. */
  readonly byId = new Map<number, Task>();
  /** All the tasks of each id that stands more than once. */
  readonly collisions = new Map<number, Task[]>();
  /** Tasks with a `blocked_by` that is not empty. */
  readonly dependents: Task[] = [];
  /** Some task has no id that can be read. */
  readonly hasTaskWithoutId: boolean = false;

  constructor(tasks: readonly Task[]) {
    this.tasks = tasks;
    for (const task of tasks) {
      if (task.id === NO_ID) {
        this.hasTaskWithoutId = true;
        continue;
      }
      const earlier = this.byId.get(task.id);
      if (earlier && !this.collisions.has(task.id)) this.collisions.set(task.id, [earlier]);
      if (earlier) addTo(this.collisions, task.id, task);
      this.byId.set(task.id, task);
      if (task.blockedBy.length > 0) this.dependents.push(task);
    }
  }

  readonly cycles: () => Cycle<number>[] = once(() =>
    findCycles(
      // Every cycle has a link to an id that is not lower, and most ledgers have no such link.
      this.dependents.filter(({ id, blockedBy }) => blockedBy.some((blocker) => blocker >= id)).map(({ id }) => id),
      (id) => this.byId.get(id)?.blockedBy ?? NO_BLOCKERS,
      (a, b) => a - b,
    ),
  );

  readonly #cycleById = once(
    () => new Map(this.cycles().flatMap((cycle) => [...cycle.members].map((id) => [id, cycle]))),
  );

  /** Whether the link between these two tasks is part of a cycle. */
  inOneCycle(a: number, b: number): boolean {
    return this.#cycleById().get(a)?.members.has(b) ?? false;
  }

  /** Tasks under way that rest on a blocker which is still in review. */
  get builtAhead(): Task[] {
    return this.dependents.filter(
      ({ status, blockedBy }) => isUnderway(status) && blockedBy.some((id) => this.statusOf(id) === "InReview"),
    );
  }

  statusOf(id: number): Task["status"] {
    return this.byId.get(id)?.status;
  }

  get nextId(): number {
    return this.tasks.reduce((highest, { id }) => Math.max(highest, id), 0) + 1;
  }
}

/** A ledger file with its archives. */
export class Ledger extends TaskSet {
  /** The path that it was found by. `file.path` differs when that is a link. */
  readonly path: string;
  readonly file: LedgerFile;
  /** The archives, then the ledger. */
  readonly files: readonly LedgerFile[];
  /** Other ledgers, which are not read. */
  readonly shadowed: readonly string[];
  /** What others have worked out from this version, by a key of their own. It goes when the version does. */
  readonly derived = new Map<object, unknown>();

  constructor(path: string, file: LedgerFile, archives: readonly LedgerFile[], shadowed: readonly string[]) {
    super(([] as Task[]).concat(...archives.map(({ tasks }) => tasks), file.tasks));
    this.path = path;
    this.file = file;
    this.files = [...archives, file];
    this.shadowed = shadowed;
  }

  /** Whether every file could be read. If not, a task that seems to be missing may not be. */
  get isWhole(): boolean {
    return this.files.every(({ listPath }) => listPath !== undefined);
  }

  readonly #addresses = once(() => {
    const addresses = new Map<Task, { file: LedgerFile; index: number }>();
    for (const file of this.files) {
      let next = 0;
      for (const [index, item] of file.items.entries()) {
        if (isRecord(item)) addresses.set(file.tasks[next++] as Task, { file, index });
      }
    }
    return addresses;
  });

  addressOf(task: Task): TaskAddress | undefined {
    const { file, index = 0 } = this.#addresses().get(task) ?? {};
    return file?.document && { file, document: file.document, path: [...(file.listPath ?? []), index] };
  }

  placeOf(task: Task, path: DataPath = [], part?: "key"): Place {
    const address = this.addressOf(task);
    return address ? placeOf(address.document, [...address.path, ...path], part) : { file: this.file.path };
  }
}
