export type Severity = "error" | "warning";

/** One fault, as `--format json` prints it. */
export interface Finding {
  rule: string;
  severity: Severity;
  message: string;
  /** What to do or type instead. */
  fix?: string;
  /** From the repository's root. Absent when `line` and `column` are in a commit's message. */
  file?: string;
  line?: number;
  column?: number;
  task?: number;
  /** The full id of the commit that is to blame. */
  commit?: string;
}

/** The result of a check, as `--format json` prints it. */
export interface Result {
  version: 1;
  findings: Finding[];
  summary: { errors: number; warnings: number; commits: number };
}
