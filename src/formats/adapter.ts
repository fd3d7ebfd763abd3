import type { Answer } from "../base/answer.js";
import type { RuleInfo, RuleProblem } from "../base/rule.js";
import type { Source } from "../base/source.js";
import type { Config } from "../config/config.js";
import type { Task } from "../model/task.js";
import type { Conventions, TaskList } from "../model/task-list.js";
import type { Snapshot } from "../snapshot/snapshot.js";

/** One version of the project's files, as an adapter gets it. */
export interface FormatInput {
  snapshot: Snapshot;
  config: Config;
  /** The format's own path, if `plans:` gives one. `""` is the root. */
  setting: string | undefined;
  /**
   * The format's files that a change touches. Absent when every list is wanted, and whole. With it, an adapter may leave
   * out the tasks that those files cannot affect.
   */
  changed?: readonly string[];
  /** With `changed`: every version that is compared, the new one first. What is left out must be left out of all. */
  versions?: readonly Snapshot[];
  /** With `changed`: every file that the change touches, of any kind. */
  files?: readonly string[];
  /** The lists of a similar version, whose reading may be reused. */
  previous?: readonly TaskList[];
}

/** A file that has a list's name but is not read as one, and the note that says why. */
export interface Skipped {
  note: string;
}

/** What every hook knows of a format. It opens no file and loads no parser. */
export interface FormatInfo extends Conventions {
  /** The rules that only this format has. */
  rules?: readonly RuleInfo[];
  /** Whether a path is one of its files. Such a file may change without a task. */
  owns(path: string, setting: string | undefined): boolean;
  /** False only where there is surely no such list. */
  mayBeIn(input: FormatInput): Promise<boolean>;
  /** The names of the files that can be checked by themselves, wherever they lie. */
  fileName?: RegExp;
  /** Where its files are, if they are known by that folder or depend on each other. */
  usualFolder?: string;
}

export interface Format extends FormatInfo {
  load(): Promise<Adapter>;
}

export interface Adapter<List extends TaskList = TaskList> extends Commands<List> {
  /** The paths of the lists: of all, or of those that `changed` can affect. They need not exist. */
  find(input: FormatInput): Promise<string[]>;
  /** The lists at a path, mostly one. Undefined if the file does not exist. May throw `PastLimit`. */
  read(input: FormatInput, path: string): Promise<List[] | Skipped | undefined>;
  /** What the format's own rules find in a change to one list. `after` is absent when the list is gone. */
  compare?(before: List, after: List | undefined, input: FormatInput): Iterable<RuleProblem>;
  /** Whether the format is in use though it has no list just now, as when all are archived. */
  hasTraces?(input: FormatInput): Promise<boolean>;
}

/** What a format may add to the commands. `status`, `next` and `graph` work without any of it. */
export interface Commands<List = TaskList> {
  /** The lists that the commands work on, if that is not all of them. */
  current?(workspace: Workspace, lists: List[]): Promise<List[]>;
  /** The order of work, if it is not the file's. */
  compareTasks?(a: Task, b: Task, list: List): number;
  /** These two add the format's own lines and JSON keys to the common answer. They may throw a `Refusal`. */
  status?(answer: Answer, facts: StatusFacts<List>): Promise<Answer>;
  next?(answer: Answer, facts: NextFacts<List>): Promise<Answer>;
  /** Records what `next --start` chose, and returns a line that says so. */
  start?(facts: NextFacts<List>): Promise<string | undefined>;
  add?(workspace: Workspace, request: AddRequest): Promise<Answer>;
  move?(workspace: Workspace, lists: List[], request: MoveRequest): Promise<Answer>;
  /** What `--fix` does to the files at these paths, with a line on each thing that it mends. */
  repairs?(input: FormatInput, paths: readonly string[]): Promise<Repair[]>;
}

/** What an adapter wants written. It never writes by itself. */
export interface Rewrite {
  path: string;
  change(current: Source | undefined): string;
}

export interface Repair {
  rewrite: Rewrite;
  lines: string[];
}

/** The files on disk, as a command gives them to an adapter. */
export interface Workspace extends FormatInput {
  branch(): string | undefined;
  uncommitted(): string[];
  /** Judges the files as they would be, and throws a `Refusal` if that adds an error. `moved` is a folder. */
  write(rewrites: readonly Rewrite[], moved?: { from: string; to: string }): Promise<void>;
}

export interface StatusFacts<List = TaskList> {
  workspace: Workspace;
  lists: List[];
  /** The one to work on, with its open tasks that can start and that cannot. */
  list: List | undefined;
  ready: Task[];
  blocked: Task[];
}

export interface NextFacts<List = TaskList> extends StatusFacts<List> {
  task: Task | undefined;
  parallel: boolean;
}

export interface AddRequest {
  title?: string;
  description?: string;
  category?: string;
  acceptance: string[];
  steps: string[];
  blockedBy: string[];
  files: string[];
  verify?: string[];
}

export interface MoveRequest {
  /** An id, a name or a path, as typed. */
  target: string;
  status: string;
  reason?: string;
  next?: string;
}
