import type { RuleInfo, RuleProblem } from "../base/rule.js";
import type { Config } from "../config/config.js";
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
  /** The lists of a similar version, whose reading may be reused. */
  previous?: readonly TaskList[];
}

/** A file that has a list's name but is not read as one, and the note that says why. */
export interface Skipped {
  note: string;
}

/** What every hook knows of a format. It opens no file and loads no parser. */
export interface Format extends Conventions {
  /** The rules that only this format has, its aliases included. */
  rules: readonly RuleInfo[];
  /** Whether a path is one of its files. Such a file may change without a task. */
  owns(path: string, setting: string | undefined): boolean;
  /** False only where there is surely no such list. */
  mayBeIn(input: FormatInput): Promise<boolean>;
  /** The names of the files that can be checked by themselves, wherever they lie. */
  fileName?: RegExp;
  /** Where its files are, if they are known by that folder or depend on each other. */
  usualFolder?: string;
  load(): Promise<Adapter>;
}

export interface Adapter {
  /** The paths of the lists: of all, or of those that `changed` can affect. They need not exist. */
  find(input: FormatInput): Promise<string[]>;
  /** The lists at a path, mostly one. None if the file does not exist. May throw `PastLimit`. */
  read(input: FormatInput, path: string): Promise<TaskList[] | Skipped>;
  /** What the format's own rules find in a change to one list. `after` is absent when the list is gone. */
  compare?(before: TaskList, after: TaskList | undefined): Iterable<RuleProblem>;
}
