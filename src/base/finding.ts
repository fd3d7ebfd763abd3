export type Severity = "error" | "warning";

/** A text that was changed, or with one side absent, removed or added. */
export interface TextEdit {
  before?: string;
  after?: string;
}

/** For reports that show the edits on lines of their own, in place of the words `inMessage`. */
export interface Rewording {
  inMessage: string;
  edits: TextEdit[];
}

/** A problem with its rule, severity and place. */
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
  /** A number for a ledger's task, and text for those of other formats. */
  task?: number | string;
  /** The full id of the commit that is to blame. */
  commit?: string;
  /** @internal The subject of `commit`. */
  subject?: string;
  /** @internal */
  excerpt?: [before: string, from: string];
  /** @internal */
  rewording?: Rewording;
  /** @internal Tells whether two findings are about the same thing. */
  about?: string;
  /** @internal It passes by waiver, approval, revert or redraft, so a reviewer must get to see it. */
  isExcused?: boolean;
}

/** The result of a check, as `--format json` prints it. */
export interface Result {
  version: 1;
  findings: Finding[];
  summary: { errors: number; warnings: number; commits: number };
}
