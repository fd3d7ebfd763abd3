import type { Finding } from "../base/finding.js";
import type { Place } from "../base/source.js";
import type { Ledger } from "../formats/dtask/ledger.js";

/** A finding, with what text output shows besides. */
export interface Reported extends Finding, Pick<Place, "excerpt"> {
  /** The subject of `commit`. */
  subject?: string;
}

/** All that a check found. Reporters turn it into output. */
export interface Report {
  findings: Reported[];
  commits: number;
  /** What was checked, in words: `task.json (12 tasks)`, `3 commits (a1b2c3d..e4f5a6b)`. */
  checked: string[];
  notes: string[];
  /** Faults that a parent already had, and that are not listed. */
  older: number;
  /** The tasks that the commits finished. */
  finished: { id: number; title: string; commit: string }[];
  /** The last version of the ledger that was checked. */
  ledger?: Ledger;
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
