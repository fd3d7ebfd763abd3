import type { Rewording } from "../base/finding.js";
import type { Problem, RuleInfo } from "../base/rule.js";
import type { Config } from "../config/config.js";
import type { Claim, Message } from "../message/read.js";
import type { TaskChecks } from "../model/checks.js";
import type { Comparison } from "../model/compare.js";
import { type FieldPath, NO_ID, type Task } from "../model/task.js";
import type { Conventions, TaskList } from "../model/task-list.js";
import type { TaskSet } from "../model/task-set.js";
import type { Snapshot } from "../snapshot/snapshot.js";

/** All that the engine knows of a rule. Every rule is about facts, and holds for every commit, unless it `isForm`. */
export interface Rule extends RuleInfo {
  /** It runs only on the formats of which this holds. */
  needs?: "isLedger" | "claimsByTick";
  /** It asks how the header is worded. An exemption lifts such a rule, and no other. */
  isForm?: true;
  /** What it finds makes the list unfit for use, so it is an error also where others become warnings. */
  breaksList?: true;
  /** It finds work that was lost or undone, which is an error also in a commit that a host made. */
  findsLoss?: true;
  /** It guards a confirmed requirement. A lawful way round it leaves a warning. */
  isLock?: true;
}

export interface TaskProblem extends Problem {
  /** Where it is, for the engine to turn into a place. */
  at?: { task: Task; path: FieldPath; part?: "key" };
  rewording?: Rewording;
  /** It passes by approval or redraft. */
  isExcused?: boolean;
  /** Rules whose problem with the same commit already says enough, if it is as severe. */
  yieldsTo?: readonly Rule[];
  /** Whether an earlier version of the list makes it a mere warning. `undefined` is one that cannot be known. */
  isExcusedBy?(earlier: TaskSet | undefined): boolean;
}

/** Judges one version of a list. The engine compares versions to tell new problems from old. */
export interface ListRule extends Rule {
  /** In a ledger, at commit time, it blocks however old the problem is. */
  blocksAtAnyAge?: true;
  /** Nobody may edit a closed task, so it passes over those. */
  skipsClosedTasks?: true;
  check(list: TaskList, config: Config): Iterable<TaskProblem>;
  /** Present if all that it finds lies in single tasks. */
  checkTask?(task: Task, format: Conventions): TaskProblem[];
}

/** What happened to one list. */
export interface ListChange {
  format: Conventions;
  /** The last version that could be read. Absent for a list that is new. */
  before: TaskList | undefined;
  /** Absent for a list that is gone. */
  after: TaskList | undefined;
  /** Absent when one of the two cannot be read. A new list is compared with an empty one. */
  comparison: Comparison | undefined;
  /** The change itself removed the list. In a merge, one side may have. */
  isRemoved: boolean;
  /** The versions whose problems are old ones. */
  earlier: TaskList[];
  /** Tasks that became Done, and that no earlier commit has answered for. */
  finished: Task[];
}

export interface ChangeFacts extends ListChange {
  comparison: Comparison;
  config: Config;
  /** The files after the change. */
  snapshot: Snapshot;
  /** Whom the message names under `Approved-by:`. */
  approver: string | undefined;
  /** For a list that is removed, but may only have left git's care. One that the config names is still read from disk. */
  untracked: "named" | "unnamed" | undefined;
  isIgnored(path: string): boolean;
  /** Whether the message or the work log gives a reason for changing this task. */
  isExplained(id: string): boolean;
}

export interface ChangeRule extends Rule {
  /** It also judges a list that is new. */
  readsNewLists?: true;
  check(change: ChangeFacts): Iterable<TaskProblem> | Promise<Iterable<TaskProblem>>;
}

/** What a change does outside the lists. */
export interface ProjectFacts {
  /** Present if the config changes. `before` is absent for the first one, and `after` when it is deleted. */
  configs?: { before: Config | undefined; after: Config | undefined; ledgersBefore: readonly string[] };
  ledgers: readonly TaskList[];
  /** Files that hold a ledger's tasks and are not read. */
  unlisted: readonly string[];
  /** The patterns that it newly marks as generated. */
  generated?: readonly string[];
}

export interface ProjectRule extends Rule {
  check(project: ProjectFacts): Iterable<Problem>;
}

export interface ListedTask {
  list: TaskList;
  task: Task;
}

/** A well-formed claim about one task. */
export interface TaskClaim extends Claim {
  id: string;
  /** Absent when no list is at hand, or the commit does not tell which of several is meant. */
  list: TaskList | undefined;
  /** Absent when the list lacks it, or a later part of the squash overtook this one. */
  task: Task | undefined;
  /** A check, or a section of the work log, stands in for typed evidence. */
  hasOtherEvidence?: boolean;
  /** The checks that are about to run. They answer for each acceptance item that the message leaves out. */
  checks?: TaskChecks;
}

/** What the task's commits changed: this one, and those that name it among the 200 before. */
export interface TaskWork {
  /** Lines changed, by path. */
  lines: ReadonlyMap<string, number>;
  /** This commit's share of them. */
  own: ReadonlyMap<string, number>;
  /** A shallow clone hides some of those commits. */
  isPartial: boolean;
}

/** A change with its message. */
export interface CommitFacts {
  config: Config;
  message: Message;
  ledgers: readonly TaskList[];
  /** The ledger that the commit is about, if that is clear. */
  ledger: TaskList | undefined;
  /** The tag that a header needs to name a task of this ledger. */
  tagFor(ledger: TaskList): string | undefined;
  comparisonOf(list: TaskList | undefined): Comparison | undefined;
  /** The claims about ledger tasks that this commit answers for. A merge does not for what a side has finished. */
  claims: TaskClaim[];
  /** With those, and the claims about the tasks of other formats. */
  allClaims: TaskClaim[];
  /** Ledger tasks that became Done, and that no earlier commit has answered for. */
  finished: ListedTask[];
  /** Whether the commit needs no header of ours. It may cost a call to git. */
  isExempt(): boolean;
  isSquash: boolean;
  isMerge: boolean;
  /** Absent when only the message is known. */
  files: string[] | undefined;
  /** The files that are not bookkeeping. */
  workFiles: string[];
  /** What the repository's commitlint config says of a commit without a task. */
  commitlint?: { message: string; isWarning: boolean }[];
  /** The commit is still being made, so the hook will add its missing trailers. */
  isPending: boolean;
  /** Present at commit time only. */
  unstaged?: () => string[];
  isBookkeeping(path: string): boolean;
  isGenerated(path: string): boolean;
  isReverted(task: Task): boolean;
  workOn(claim: TaskClaim): TaskWork;
}

export interface CommitRule extends Rule {
  /** A squash does not show which of its commits did what. */
  skipsSquash?: true;
  /** The commit-msg hook adds what it misses. */
  isAddedByHook?: true;
  /** It can judge from the message alone, as under commitlint. */
  readsMessageAlone?: true;
  check(commit: CommitFacts): Iterable<TaskProblem>;
}

export function at(task: Task, ...path: FieldPath): Pick<TaskProblem, "task" | "at"> {
  return { task: task.id === NO_ID ? undefined : task.id, at: { task, path } };
}

export function atBlocker(task: Task, blocker: string): Pick<TaskProblem, "task" | "at" | "field"> {
  return { ...at(task, "blocked_by", blocker), field: blocker };
}

/** The two checks of a rule that looks at one task at a time. An archived task can no longer be mended. */
export function eachTask(checkLive: NonNullable<ListRule["checkTask"]>) {
  const checkTask: typeof checkLive = (task, format) => (task.archived ? [] : checkLive(task, format));
  const check = ({ tasks, format }: TaskList) =>
    tasks.filter(({ archived }) => !archived).flatMap((task) => checkLive(task, format));
  return { checkTask, check };
}
