import type { PastLimit } from "../base/limits.js";
import type { Level, Problem, RuleProblem } from "../base/rule.js";
import type { Place } from "../base/source.js";
import { listed, quoted, shown } from "../base/text.js";
import type { Comparison } from "./compare.js";
import { type FieldPath, NO_ID, type Task } from "./task.js";
import { TaskSet } from "./task-set.js";

/** What a format's lists mean, as far as the shared rules and commands need to know. */
export interface Conventions {
  /** The format's name in `plans:` and `--plan`. */
  name: string;
  /** It has the method's fields and six statuses, and its commits name their task. */
  isLedger?: boolean;
  /** Ticking a task is the only claim that it is finished. */
  claimsByTick?: boolean;
  /** Its own default levels for shared rules, by rule id. */
  levels?: Readonly<Record<string, Level>>;
  /** The ids of its own under which it reports shared rules, by their ids. */
  aliases?: Readonly<Record<string, string>>;
  /** Which tasks may be neither reworded nor removed. */
  protects: "all" | "finished";
  /** Its lists are meant to last, so it is an error to lose or reopen ten finished tasks at once. */
  isLasting?: boolean;
  /** Its tasks are the steps of one piece of work, so checks run when the last one is ticked. */
  isChecklist?: boolean;
  /** "text" is for ids that are renumbered when a line comes or goes. */
  pairsBy: "id" | "text";
  /** What stands before an id in a sentence: "Task#", "feature ". Without it, a task goes by its title. */
  idPrefix?: string;
  /** What the file calls the list of a task's blockers. */
  blockersKey?: string;
  /** For an edit of the requirement that is allowed, or only worth a warning. */
  weighEdit?(field: string, before: Task, after: Task, comparison: Comparison): "free" | "warning" | undefined;
  /** False where the format's own tool has replaced or pruned the list, so that nothing is lost. */
  continues?(before: TaskList, after: TaskList | undefined): boolean;
}

export interface ListParts {
  format: Conventions;
  /** The file or folder that it was found by. */
  path: string;
  /** Tells it from the format's other lists in every version. The default is `path`. */
  key?: string;
  /** The files or folders whose history is the list's. The default is `path`. */
  filePaths?: readonly string[];
  tasks: readonly Task[];
  /** Why a file of it does not parse. */
  syntaxErrors?: readonly Problem[];
  /** What breaks the schema outside the tasks. */
  schemaErrors?: readonly Problem[];
  /** What the format's own rules find. */
  problems?: readonly RuleProblem[];
  /** Whether every task could be read. The default is that there is no syntax error. */
  isWhole?: boolean;
  /** Nothing in the file shows that it is ours, as it is empty or broken. Only an earlier version can tell. */
  isUncertain?: boolean;
  /** A file of it was not read. That is thrown only when this version is judged, or no commit could mend it. */
  pastLimit?: PastLimit;
  locate(task: Task, path: FieldPath, part?: "key"): Place;
}

/** The tasks that share one series of ids: a ledger with its archives, a checklist, a tag of Task Master. */
export class TaskList extends TaskSet {
  readonly format: Conventions;
  readonly path: string;
  readonly key: string;
  readonly filePaths: readonly string[];
  readonly pastLimit: PastLimit | undefined;
  readonly syntaxErrors: readonly Problem[];
  readonly schemaErrors: readonly Problem[];
  readonly problems: readonly RuleProblem[];
  readonly isWhole: boolean;
  readonly isUncertain: boolean;
  /** Call it only for a problem that gets reported, as positions cost a second parse. */
  readonly locate: ListParts["locate"];

  constructor(parts: ListParts) {
    super(parts.tasks);
    this.format = parts.format;
    this.path = parts.path;
    this.key = parts.key ?? parts.path;
    this.filePaths = parts.filePaths ?? [parts.path];
    this.pastLimit = parts.pastLimit;
    this.syntaxErrors = parts.syntaxErrors ?? [];
    this.schemaErrors = parts.schemaErrors ?? [];
    this.problems = parts.problems ?? [];
    this.isWhole = parts.isWhole ?? this.syntaxErrors.every(({ severity }) => severity === "warning");
    this.isUncertain = parts.isUncertain ?? false;
    this.locate = parts.locate;
  }
}

/** A task, or a blocker's id, as a sentence names it. */
export function taskName({ idPrefix }: Conventions, task: Task | string): string {
  if (typeof task === "string") return `${idPrefix ?? ""}${shown(task)}`;
  if (task.id !== NO_ID && idPrefix !== undefined) return `${idPrefix}${shown(task.id)}`;
  if (task.title === undefined) return "a task without an id";
  return quoted(task.title) + (task.section === undefined ? "" : ` under ${quoted(task.section)}`);
}

export function taskNames(format: Conventions, tasks: readonly (Task | string)[], most?: number): string {
  return listed(
    tasks.map((task) => taskName(format, task)),
    most,
  );
}

/** An id for JSON output. A ledger's ids are numbers there. */
export function jsonId({ isLedger }: Conventions, id: string): string | number {
  return isLedger ? Number(id) : id;
}
