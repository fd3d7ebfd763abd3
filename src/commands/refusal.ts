import type { Answer, Piece } from "../base/answer.js";
import type { Refusal } from "../base/errors.js";
import { newReport } from "../judge/report.js";
import { toResult } from "../report/reporter.js";

const MOST_SHOWN = 10;

/** Findings go without their places, which are in a text that was never written. */
export function refusalAnswer({ message, fix, findings: placed }: Refusal): Answer {
  const findings = placed.map(({ line, column, ...finding }) => finding);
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
