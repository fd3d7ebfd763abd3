// What `--all` prints for lists that other tools write. Nobody can mend the past, so it tells what happened, by kind
// and newest first, and gives no remedies.
import type { Piece } from "../base/answer.js";
import type { Finding, TextEdit } from "../base/finding.js";
import { counted, shown } from "../base/text.js";
import { groupBy } from "../base/values.js";
import { widthOf } from "../base/width.js";
import { shortId } from "../git/commits.js";
import type { Report } from "../judge/report.js";
import { differingWords } from "../model/describe-edit.js";
import { RULES } from "../rules/registry.js";
import type { Reporter, ReportOptions } from "./reporter.js";
import type { Terminal } from "./terminal.js";
import { printEnding, TextReporter } from "./text.js";

/** In the order in which they are printed. */
const HEADINGS = new Map([
  ["change/task-lost", "Finished tasks that were lost"],
  ["change/reopened", "Finished tasks that were reopened"],
  ["change/locked-field", "Tasks reworded as they were finished, or later"],
  ["features/locked", "Features that were changed, lost or moved"],
  ["spec/unticked", "Steps that were unticked"],
  ["task/missing-file", "Tasks ticked without the file that they create"],
  ["task/open-criteria", "Tasks finished with work left open"],
  ["ledger/duplicate-id", "Ids used twice"],
  ["deps/cycle", "Tasks that wait for each other"],
  ["ledger/syntax", "Files that cannot be read"],
  ["deps/unknown", "Dependencies that do not exist"],
  ["deps/started-early", "Tasks begun before their dependencies"],
]);
/** The commits shown for a rule. What happened to finished tasks gets more room. */
const mostCommits = (rule: string) => (rule.startsWith("change/") ? 10 : 3);
const MOST_IN_COMMIT = 3;
const MOST_EDITS = 3;
const WIDEST = 120;

const sharedId = (rule: string) => RULES.find(({ id }) => id === rule)?.aliasOf ?? rule;
const headingOf = (rule: string) => HEADINGS.get(sharedId(rule)) ?? rule;
const colourOf = (findings: readonly Finding[]) => (findings.some(isError) ? "red" : "yellow");
const isError = ({ severity }: Finding) => severity === "error";

/** Breaks a line between words. The later lines start below the end of `lead`. */
function wrapped(lead: Piece[], pieces: readonly Piece[], width: number): Piece[][] {
  const indent = lead.reduce((sum, piece) => sum + widthOf(typeof piece === "string" ? piece : piece[1]), 0);
  const lines = [[...lead]];
  let column = indent;
  for (const piece of pieces) {
    const text = typeof piece === "string" ? piece : piece[1];
    for (const word of text.match(/[\u3000-\u9fff] *|[^ \u3000-\u9fff]+ *| +/g) ?? []) {
      if (column > indent && column + widthOf(word) > width) {
        lines.push([" ".repeat(indent)]);
        column = indent;
      }
      lines.at(-1)?.push(typeof piece === "string" ? word : [piece[0], word]);
      column += widthOf(word);
    }
  }
  return lines;
}

function editLines({ before, after }: TextEdit, width: number): Piece[][] {
  return differingWords(before ?? "", after ?? "").flatMap(([head, differing, tail], side) => {
    const [text, sign, colour] = side === 0 ? ([before, "- ", "red"] as const) : ([after, "+ ", "green"] as const);
    return text === undefined ? [] : wrapped(["      ", [colour, sign]], [head, [colour, differing], tail], width);
  });
}

function findingLines(finding: Finding, width: number): Piece[][] {
  const { message, rewording } = finding;
  const edits = rewording?.edits ?? [];
  const sentence = rewording ? message.replace(`: ${rewording.inMessage}`, "") : message;
  return [
    ...wrapped(isError(finding) ? ["    ", ["red", "error: "]] : ["    "], [sentence], width),
    ...edits.slice(0, MOST_EDITS).flatMap((edit) => editLines(edit, width)),
    ...(edits.length > MOST_EDITS ? [[["dim", `      and ${edits.length - MOST_EDITS} more edits`] as Piece]] : []),
  ];
}

function commitLines(findings: readonly Finding[], width: number): Piece[][] {
  const { commit = "", subject = "" } = findings[0] as Finding;
  const lines: Piece[][] = [[], ["  ", ["cyan", shortId(commit)], " ", shown(subject, width - 11)]];
  for (const [file, own] of groupBy(findings.slice(0, MOST_IN_COMMIT), (finding) => finding.file)) {
    if (file !== undefined) lines.push([["dim", `    ${shown(file, width - 4)}`]]);
    lines.push(...own.flatMap((finding) => findingLines(finding, width)));
  }
  if (findings.length > MOST_IN_COMMIT)
    lines.push([["dim", `    and ${findings.length - MOST_IN_COMMIT} more in this commit`]]);
  return lines;
}

function auditLines(findings: readonly Finding[], width: number): Piece[][] {
  const byRule = groupBy(findings, ({ rule }) => rule);
  const rules = [...new Set([...HEADINGS.keys(), ...byRule.keys()])].filter((rule) => byRule.has(rule));
  const headingWidth = Math.max(...rules.map((rule) => headingOf(rule).length));
  const [sections, table]: [Piece[][], Piece[][]] = [[], []];
  let isCut = false;
  for (const rule of rules) {
    const own = byRule.get(rule) ?? [];
    const commits = [...groupBy(own, ({ commit }) => commit).values()].reverse();
    // An error decides the exit code, so its commit is always shown.
    const listed = commits.filter((each, index) => index < mostCommits(rule) || each.some(isError));
    sections.push(
      [
        ["bold", headingOf(rule)],
        ["dim", headingOf(rule) === rule ? "" : ` [${rule}]`],
      ],
      ...listed.flatMap((each) => commitLines(each, width)),
      [],
    );
    if (listed.length < commits.length)
      sections.push([["dim", `  and in ${counted(commits.length - listed.length, "earlier commit")}`]], []);
    isCut ||= listed.length < commits.length || commits.some(({ length }) => length > MOST_IN_COMMIT);
    const count = String(own.length).padStart(5);
    table.push([
      [colourOf(own), count],
      `  ${headingOf(rule).padEnd(headingWidth)}`,
      ["dim", `  in ${counted(commits.length, "commit")}`],
    ]);
  }
  const hint: Piece[][] = isCut ? [[["dim", "dtask-lint --all --format json lists them all."]]] : [];
  return rules.length === 0 ? [] : [...sections, ...table, [], ...hint];
}

export class AuditReporter implements Reporter {
  readonly #out: Terminal;
  readonly #options: ReportOptions;
  /** A ledger's history is mostly about its messages, and is printed like any other range. */
  #forLedger: TextReporter | undefined;

  constructor(out: Terminal, options: ReportOptions) {
    this.#out = out;
    this.#options = options;
  }

  update(report: Report): void {
    if (report.list?.format.isLedger) this.#forLedger ??= new TextReporter(this.#out, this.#options);
    this.#forLedger?.update(report);
  }

  end(report: Report): void {
    this.update(report);
    if (this.#forLedger) this.#forLedger.end(report);
    else this.#printAudit(report);
  }

  #printAudit(report: Report): void {
    const { quiet, strict } = this.#options;
    const findings = quiet && !strict ? report.findings.filter(isError) : report.findings;
    this.#out.page(auditLines(findings, Math.min(process.stdout.columns || WIDEST, WIDEST)));
    const formats = [...new Set(report.finished.map(({ format }) => format.name))];
    const finished = `${counted(report.finished.length, "task")} ${report.finished.length === 1 ? "was" : "were"} finished in this history (${formats.join(", ")})`;
    printEnding(
      this.#out,
      { ...report, notes: formats.length > 0 ? [...report.notes, finished] : report.notes },
      this.#options,
    );
  }
}
