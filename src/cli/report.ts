import { appendFileSync } from "node:fs";
import type { Report } from "../judge/report.js";
import { REPORTERS } from "../report/formats.js";
import type { ReportOptions } from "../report/reporter.js";
import { fails } from "../report/reporter.js";
import { oneOf } from "./options.js";

/** The output of a command that gives findings. `close` prints the report, and returns the exit code. */
export async function openReport(options: ReportOptions & { format?: string }) {
  const { GITHUB_ACTIONS, GITHUB_STEP_SUMMARY } = process.env;
  const format = oneOf(
    "format",
    options.format ?? (GITHUB_ACTIONS === "true" ? "github" : "text"),
    Object.keys(REPORTERS),
  );
  const reporter = await (REPORTERS[format] as (typeof REPORTERS)[string])(options);
  async function close(report: Report): Promise<number> {
    reporter.end(report);
    if (GITHUB_STEP_SUMMARY && (format === "github" || GITHUB_ACTIONS === "true"))
      appendFileSync(GITHUB_STEP_SUMMARY, (await import("../report/step-summary.js")).stepSummary(report));
    return fails(report, options) ? 1 : 0;
  }
  return { format, reporter, close };
}
