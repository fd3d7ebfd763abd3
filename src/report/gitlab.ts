import type { Report } from "../judge/report.js";
import { fileLocation, fingerprinter, fullText } from "./hosted.js";

/** A GitLab Code Quality report. */
export function toCodeQuality(report: Report): unknown {
  const fingerprint = fingerprinter();
  return report.findings.map((finding) => {
    const { file, line } = fileLocation(finding, report);
    return {
      description: fullText(finding),
      check_name: finding.rule,
      fingerprint: fingerprint(finding),
      severity: finding.severity === "error" ? "major" : "minor",
      location: { path: file, lines: { begin: line } },
    };
  });
}
