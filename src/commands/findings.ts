// Findings and refusals, as the commands and the guard print them.
import { type Answer, capped, moreLine, type Piece } from "../base/answer.js";
import type { Refusal } from "../base/errors.js";
import type { Finding } from "../base/finding.js";
import { newReport } from "../judge/report.js";
import { toResult } from "../report/reporter.js";

const MOST_ERRORS = 10;
const MOST_WARNINGS = 5;

const indented = (text = ""): Piece[][] => (text === "" ? [] : text.split("\n").map((line) => [`  ${line}`]));

function findingLine({ severity, message, rule }: Finding): Piece[] {
  return [[severity === "error" ? "red" : "yellow", `${severity}: `], message, ["dim", ` [${rule}]`]];
}

export const warningLines = (warnings: readonly Finding[]) => capped(warnings, MOST_WARNINGS, findingLine);

export function errorLines(errors: readonly Finding[], placeOf: (error: Finding) => string = () => ""): Piece[][] {
  const lines = errors.slice(0, MOST_ERRORS).flatMap((error) => {
    const place = placeOf(error);
    return [[place && `${place}: `, ...findingLine(error)], ...indented(error.fix)];
  });
  return [...lines, ...moreLine(errors.length - MOST_ERRORS, "  ")];
}

export function failureLines({ message, fix }: { message: string; fix: string | undefined }): Piece[][] {
  return [[["red", "dtask-lint: "], message], ...indented(fix)];
}

/** Findings go without their places, which are in a text that was never written. */
export function refusalAnswer(refusal: Refusal): Answer {
  const findings = refusal.findings.map(({ line, column, ...finding }) => finding);
  return {
    lines: [...failureLines(refusal), ...errorLines(findings)],
    data: {
      refused: refusal.message,
      fix: refusal.fix || undefined,
      findings: toResult(newReport({ findings })).findings,
    },
    isRefusal: true,
  };
}
