import type { Answer, Piece } from "../base/answer.js";
import type { Finding } from "../base/finding.js";
import { newReport } from "../judge/report.js";
import { toResult } from "../report/reporter.js";

const MOST_SHOWN = 10;

/** A request that was understood and turned down. Nothing has been written. */
export class Refusal extends Error {
  readonly fix: string;
  readonly findings: Finding[];

  constructor(message: string, fix: string, findings: Finding[] = []) {
    super(message);
    this.fix = fix;
    this.findings = findings;
  }

  /** Findings go without their places, which are in a text that was never written. */
  get answer(): Answer {
    const { message, fix } = this;
    const findings = this.findings.map(({ line, column, ...finding }) => finding);
    const indented = (text = "") => (text === "" ? [] : text.split("\n").map((line): Piece[] => [`  ${line}`]));
    const lines: Piece[][] = [
      [["red", "dtask-lint: "], message],
      ...indented(fix),
      ...findings
        .slice(0, MOST_SHOWN)
        .flatMap((each): Piece[][] => [
          [["red", "error: "], each.message, ["dim", ` [${each.rule}]`]],
          ...indented(each.fix),
        ]),
      ...indented(findings.length > MOST_SHOWN ? `… and ${findings.length - MOST_SHOWN} more` : ""),
    ];
    const data = { refused: message, fix: fix || undefined, findings: toResult(newReport({ findings })).findings };
    return { lines, data, isRefusal: true };
  }
}
