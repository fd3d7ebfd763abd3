import type { Finding, Result } from "../base/finding.js";
import type { Report } from "../judge/report.js";
import { errorsIn, hasErrors } from "../judge/report.js";

export interface ReportOptions {
  /** Errors only, and nothing on success. */
  quiet?: boolean;
  /** The whole history is checked. */
  all?: boolean;
  /** Warnings fail too. */
  strict?: boolean;
}

export interface Reporter {
  /** Called during a walk, when the report may have gained findings. */
  update?(report: Report): void;
  end(report: Report): void;
}

export function toResult({ findings, commits }: Report): Result {
  const errors = errorsIn({ findings }).length;
  const data = findings.map(({ rule, severity, message, fix, file, line, column, task, commit }) => {
    const entries = Object.entries({ rule, severity, message, fix, file, line, column, task, commit });
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as unknown as Finding;
  });
  return { version: 1, findings: data, summary: { errors, warnings: findings.length - errors, commits } };
}

export const fails = (report: Report, { strict }: ReportOptions) =>
  hasErrors(report) || (strict && report.findings.length > 0);
