import { VERSION } from "../base/version.js";
import type { Report } from "../judge/report.js";
import { RULE_IDS, RULES } from "../rules/registry.js";
import { fileLocation, fingerprinter, fullText } from "./hosted.js";

const LEVELS = { error: "error", warn: "warning", off: "none" };

/** A SARIF 2.1.0 log, with the fields that GitHub code scanning asks for. */
export function toSarif(report: Report): unknown {
  const fingerprint = fingerprinter();
  const rules = RULES.map(({ id, level, finds, why }) => ({
    id,
    shortDescription: { text: finds.split(/(?<=\.) /)[0] },
    fullDescription: { text: finds },
    help: { text: `${why} For an example, run: dtask-lint explain ${id}` },
    defaultConfiguration: { level: LEVELS[level] },
  }));
  const results = report.findings.map((finding) => {
    const { file, line, column } = fileLocation(finding, report);
    const artifactLocation = { uri: file.split("/").map(encodeURIComponent).join("/") };
    return {
      ruleId: finding.rule,
      ruleIndex: RULE_IDS.indexOf(finding.rule),
      level: finding.severity,
      // In a SARIF message, [text](target) is a link.
      message: { text: fullText(finding).replace(/\](?=\()/g, "\\]") },
      locations: [{ physicalLocation: { artifactLocation, region: { startLine: line, startColumn: column } } }],
      partialFingerprints: { primaryLocationLineHash: fingerprint(finding) },
    };
  });
  const tool = { driver: { name: "dtask-lint", version: VERSION, rules } };
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{ tool, columnKind: "utf16CodeUnits", results }],
  };
}
