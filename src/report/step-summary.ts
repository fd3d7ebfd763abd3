import { counted, shown } from "../base/text.js";
import type { Report } from "../check/report.js";
import { shortId } from "../git/commits.js";
import { toResult } from "./reporter.js";
import { whereIs } from "./text.js";

// GitHub drops a summary that is over 1 MB.
const MOST_ROWS = 100;

/** As character references, so that text makes no table cell, link, mention or HTML. */
const escaped = (text: string) =>
  shown(text, 400).replace(/[\\`*_[\]<>|&~@!$]|:(?=\/\/)/g, (char) => `&#${char.charCodeAt(0)};`);

function table(heads: string[], rows: string[][]): string[] {
  if (rows.length === 0) return [];
  const row = (cells: string[]) => `| ${cells.join(" | ")} |`;
  const more = rows.length > MOST_ROWS ? ["", `And ${rows.length - MOST_ROWS} more.`] : [];
  return [
    row(heads),
    row(heads.map(() => "---")),
    ...rows.slice(0, MOST_ROWS).map((cells) => row(cells.map(escaped))),
    ...more,
    "",
  ];
}

/** Markdown for the page of a GitHub Actions run. */
export function stepSummary(report: Report): string {
  const { errors, warnings } = toResult(report).summary;
  const errorsFirst = report.findings.toSorted((a, b) => a.severity.localeCompare(b.severity));
  const findings = errorsFirst.map((each) => [
    each.severity,
    each.rule,
    shortId(each.commit ?? ""),
    whereIs(each),
    each.message,
    each.fix?.replaceAll("\n", " ") ?? "",
  ]);
  const finished = report.finished.map(({ id, title, commit }) => [`Task#${id}`, title, shortId(commit)]);
  return [
    `## dtask-lint: ${counted(errors, "error")}, ${counted(warnings, "warning")}`,
    "",
    `Checked ${escaped(report.checked.join(", "))}.`,
    "",
    ...report.notes.flatMap((note) => [`Note: ${escaped(note)}.`, ""]),
    ...table(["Level", "Rule", "Commit", "Where", "What", "What to do"], findings),
    ...(finished.length > 0 ? ["### Finished tasks", "", ...table(["Task", "Title", "Commit"], finished)] : []),
    "",
  ].join("\n");
}
