import type { Finding } from "../base/finding.js";
import type { Task } from "../model/task.js";
import type { Conventions, TaskList } from "../model/task-list.js";

/** A task that a commit finished. It does not hold its list, as a long range would then keep every version. */
export interface FinishedTask {
  format: Conventions;
  /** The path and the key of its list. */
  path: string;
  key: string;
  task: Task;
  commit: string;
  /** In words, whether a check proved it or its evidence is only stated. Known in CI. */
  proof?: string;
}

/** All that a check found. Reporters turn it into output. */
export interface Report {
  findings: Finding[];
  commits: number;
  /** What was checked, in words: `task.json (12 tasks)`, `3 commits (a1b2c3d..e4f5a6b)`. */
  checked: string[];
  notes: string[];
  /** How many problems a parent already had, which are not listed. */
  older: number;
  finished: FinishedTask[];
  /** The last list that was checked, a ledger if there is one. */
  list?: TaskList;
  /** A message that would pass, when this one does not. */
  suggestion?: string;
}

export function newReport(parts: Partial<Report> = {}): Report {
  return { findings: [], commits: 0, checked: [], notes: [], older: 0, finished: [], ...parts };
}

export function hasErrors({ findings }: Pick<Report, "findings">): boolean {
  return findings.some(({ severity }) => severity === "error");
}

export function addNotes(report: Report, notes: readonly string[]): void {
  for (const note of notes) if (!report.notes.includes(note)) report.notes.push(note);
}

export function errorsIn({ findings }: Pick<Report, "findings">): Finding[] {
  return findings.filter(({ severity }) => severity === "error");
}
