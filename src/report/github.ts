import type { Finding } from "../base/finding.js";
import { printable } from "../base/text.js";
import type { Report } from "../judge/report.js";
import { fullText } from "./hosted.js";

// GitHub shows ten of a level for each step; the log and the summary have the rest.
const MOST_ANNOTATIONS = 50;

const escapeData = (text: string) =>
  text.split("\n").map(printable).join("\n").replaceAll("%", "%25").replaceAll("\n", "%0A");
const escapeProperty = (text: string) => escapeData(text).replaceAll(":", "%3A").replaceAll(",", "%2C");

function annotation(finding: Finding): string {
  const { severity, file, line, column: col, rule: title } = finding;
  const properties = Object.entries(file === undefined ? { title } : { file, line, col, title });
  const written = properties.flatMap(([name, value]) =>
    value === undefined ? [] : `${name}=${escapeProperty(String(value))}`,
  );
  return `::${severity} ${written.join(",")}::${escapeData(fullText(finding))}\n`;
}

export function annotations({ findings }: Report, quiet = false): string {
  const levels = quiet ? ["error"] : ["error", "warning"];
  const shown = levels.flatMap((level) =>
    findings.filter(({ severity }) => severity === level).slice(0, MOST_ANNOTATIONS),
  );
  return shown.map(annotation).join("");
}
