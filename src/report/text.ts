import type { Finding } from "../base/finding.js";
import { counted, printable, shown } from "../base/text.js";
import { groupBy } from "../base/values.js";
import { widthOf } from "../base/width.js";
import { shortId } from "../git/commits.js";
import { errorsIn, type Report } from "../judge/report.js";
import type { Reporter, ReportOptions } from "./reporter.js";
import { fails } from "./reporter.js";
import type { Terminal } from "./terminal.js";

/** Of each rule; the rest is counted. */
const MOST_SHOWN = { error: 10, warning: 3 };
const LONGEST_PATH = 200;

const mostShown = ({ severity, isExcused }: Finding) => MOST_SHOWN[isExcused ? "error" : severity];
const kindOf = ({ severity, rule }: Finding) => `${severity} ${rule}`;

export function whereIs({ file, line, column }: Finding): string {
  const path = file === undefined ? (line === undefined ? "" : "message") : shown(file, LONGEST_PATH);
  return line === undefined ? path : `${path}:${line}:${column}`;
}

/** What follows the findings: a message that would pass, the notes, and the verdict. */
export function printEnding(out: Terminal, report: Report, options: ReportOptions): void {
  const { findings, suggestion, notes, older, checked } = report;
  const hasFailed = fails(report, options);
  if (options.quiet && !hasFailed) return;
  if (suggestion !== undefined) {
    const lines = suggestion.split("\n").map((line) => shown(line, 1000));
    out.line(`This message passes${suggestion.includes("<level>") ? ", with your own evidence in it" : ""}:`);
    out.lines(`\n${lines.join("\n")}\n`, "    ");
  }
  for (const note of notes) out.line(["dim", `note: ${note}`]);
  if (older > 0)
    out.line([
      "dim",
      `note: ${counted(older, "older fault")} not listed; run dtask-lint to see ${older === 1 ? "it" : "them"}`,
    ]);
  if (checked.length === 0 && !hasFailed) return;
  const errors = errorsIn({ findings }).length;
  const warnings = findings.length - errors;
  const tally = [errors > 0 && counted(errors, "error"), warnings > 0 && counted(warnings, "warning")]
    .filter(Boolean)
    .join(" and ");
  const what = checked.length > 0 ? ` in ${checked.join(", ")}` : "";
  out.line(hasFailed ? ["red", "✖"] : ["green", "✔"], ` dtask-lint: ${tally || "no faults"}${what}`);
}

export class TextReporter implements Reporter {
  readonly #out: Terminal;
  readonly #options: ReportOptions;
  readonly #counts = new Map<string, number>();
  #seen = 0;
  /** The commit or range whose findings are being printed. */
  #group = "";

  constructor(out: Terminal, options: ReportOptions = {}) {
    this.#out = out;
    this.#options = options;
  }

  update({ findings }: Report): void {
    for (const finding of findings.slice(this.#seen)) {
      const count = (this.#counts.get(kindOf(finding)) ?? 0) + 1;
      this.#counts.set(kindOf(finding), count);
      const isHidden = this.#options.quiet && !this.#options.strict && finding.severity === "warning";
      if (count <= mostShown(finding) && !isHidden) this.#print(finding, count === 1 || finding.severity === "error");
    }
    this.#seen = findings.length;
  }

  end(report: Report): void {
    this.update(report);
    if (!this.#options.quiet || fails(report, this.#options)) this.#countByRule(report);
    printEnding(this.#out, report, this.#options);
  }

  #print(finding: Finding, inFull: boolean): void {
    const out = this.#out;
    const { commit, subject = "", severity, message, rule, line, excerpt, fix } = finding;
    const group = commit ?? subject;
    if (group !== this.#group)
      out.line(
        ["cyan", commit ? `commit ${shortId(commit)}` : subject || "in the files now"],
        commit ? ` ${shown(subject)}` : "",
      );
    this.#group = group;
    const colour = severity === "error" ? "red" : "yellow";
    const where = whereIs(finding);
    out.line(["bold", where && `${where}: `], [colour, `${severity}: `], message, ["dim", ` [${rule}]`]);
    if (inFull && excerpt?.join("").trim()) {
      const gutter = String(line).padStart(5);
      out.line(["dim", `${gutter} | `], excerpt.join(""));
      out.line(["dim", `${" ".repeat(gutter.length)} | `], " ".repeat(widthOf(printable(excerpt[0]))), [colour, "^"]);
    }
    if (inFull && fix) out.lines(fix, "  ");
    out.line();
  }

  /** After a walk, or when some findings were not shown. */
  #countByRule({ findings, commits }: Report): void {
    const groups = [...groupBy(findings, kindOf).values()].sort((a, b) => b.length - a.length);
    const hiddenIn = (group: Finding[]) =>
      Math.max(0, group.filter((finding, index) => index >= mostShown(finding)).length);
    const listed = commits > 1 && findings.length > 1 ? groups : groups.filter((group) => hiddenIn(group) > 0);
    for (const group of listed) {
      const { rule, severity } = group[0] as Finding;
      const hidden = hiddenIn(group) > 0 ? `  (${hiddenIn(group)} more than shown)` : "";
      this.#out.line(
        `${String(group.length).padStart(7)}  `,
        [severity === "error" ? "red" : "yellow", severity.padEnd(7)],
        `  ${rule}`,
        ["dim", hidden],
      );
    }
    if (listed.some((group) => hiddenIn(group) > 0))
      this.#out.line(["dim", "dtask-lint --format json lists them all."]);
    if (listed.length > 0) this.#out.line();
  }
}
