import type { Problem, RuleInfo } from "../base/rule.js";
import type { Config } from "../config/config.js";
import type { DataPath } from "../document/document.js";
import type { Comparison } from "../formats/dtask/compare.js";
import type { Ledger, TaskSet } from "../formats/dtask/ledger.js";
import { NO_ID, type Task } from "../formats/dtask/task.js";
import type { Claim, Message } from "../message/read.js";

export interface LedgerProblem extends Problem {
  /** Where it is, for the engine to turn into a place. */
  at?: { task: Task; path: DataPath; part?: "key" };
  /** Whether an earlier version of the ledger makes it a mere warning. `undefined` is one that cannot be known. */
  isExcusedBy?(earlier: TaskSet | undefined): boolean;
}

/** Judges one version of the ledger. The engine compares versions to tell new faults from old. */
export interface LedgerRule extends RuleInfo {
  /** At commit time it blocks however old the fault is. */
  blocksAtAnyAge?: true;
  check(ledger: Ledger, config: Config): Iterable<LedgerProblem>;
  /** Present if all that it finds lies in single tasks. */
  checkTask?(task: Task): LedgerProblem[];
}

/** A step from one version to the next. */
export interface Change {
  config: Config;
  ledger: Ledger | undefined;
  /** Absent when there is no earlier ledger, or one of the two cannot be read. */
  comparison: Comparison | undefined;
  /** The path of a ledger that the change removes. */
  removedLedger?: string;
  configs?: { before: Config; after: Config };
  /** Whether the message or the work log gives a reason for changing this task. */
  isExplained(task: number): boolean;
}

export interface ChangeRule extends RuleInfo {
  /** A squash hides the commits in between, which may have made the change in the right way. */
  skipsSquash?: true;
  check(change: Change): Iterable<LedgerProblem>;
}

/** A sound claim about one task. */
export interface TaskClaim extends Claim {
  id: number;
  /** Absent when the ledger lacks it, is not at hand, or a later part of the squash overtook this one. */
  task: Task | undefined;
}

/** What the task's commits changed: this one, and those that name it among the 200 before. */
export interface TaskWork {
  /** Lines changed, by path. */
  lines: ReadonlyMap<string, number>;
  /** A shallow clone hides some of those commits. */
  isPartial: boolean;
}

/** A change with its message. */
export interface CommitChange extends Change {
  message: Message;
  claims: TaskClaim[];
  isSquash: boolean;
  /** Tasks that became Done, and that no earlier commit has answered for. */
  finished: Task[];
  /** Absent when only the message is known. */
  files: string[] | undefined;
  /** The files that are not bookkeeping. */
  workFiles: string[];
  /** What the repository's commitlint config says of a commit without a task. */
  commitlint?: { message: string; isWarning: boolean }[];
  /** Present at commit time only. */
  unstaged?: () => string[];
  isBookkeeping(path: string): boolean;
  isGenerated(path: string): boolean;
  workOn(task: number): TaskWork;
}

export interface CommitRule extends RuleInfo {
  skipsSquash?: true;
  /** It holds for merges, releases and the other exempt commits too. */
  ignoresExemptions?: true;
  /** It can judge from the message alone, as under commitlint. */
  readsMessageAlone?: true;
  check(commit: CommitChange): Iterable<Problem>;
}

export function at(task: Task, ...path: DataPath): Pick<LedgerProblem, "task" | "at"> {
  return { task: task.id === NO_ID ? undefined : task.id, at: { task, path } };
}

/** At one id of `blocked_by`. */
export function atBlocker(task: Task, blocker: number): Pick<LedgerProblem, "task" | "at" | "field"> {
  return { ...at(task, "blocked_by", (task.data.blocked_by as unknown[]).indexOf(blocker)), field: String(blocker) };
}

/** A check that looks at one task at a time. A task that stands where it stood in the last ledger seen is not checked again. */
export function eachTask(checkTask: (task: Task) => LedgerProblem[]) {
  let last: readonly Task[] = [];
  const results: LedgerProblem[][] = [];
  const check = ({ tasks }: Ledger) => {
    const problems: LedgerProblem[] = [];
    for (let index = 0; index < tasks.length; index++) {
      const task = tasks[index] as Task;
      if (task !== last[index]) results[index] = checkTask(task);
      const own = results[index] as LedgerProblem[];
      if (own.length > 0) for (const problem of own) problems.push(problem);
    }
    last = tasks;
    return problems;
  };
  return { check, checkTask };
}
