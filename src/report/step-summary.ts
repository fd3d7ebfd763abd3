import { counted, shown } from "../base/text.js";
import { shortId } from "../git/commits.js";
import type { Report } from "../judge/report.js";
import { graphOf } from "../model/graph.js";
import type { Task } from "../model/task.js";
import { taskName } from "../model/task-list.js";
import { toMermaid } from "./diagram.js";
import { toResult } from "./reporter.js";
import { whereIs } from "./text.js";

// GitHub drops a summary that is over 1 MB.
const MOST_ROWS = 100;
// Mermaid draws nothing past 50,000 characters or 500 links.
const MOST_DRAWN = { tasks: 60, links: 400 };

/** As character references, so that text makes no table cell, link, mention or HTML. */
const escaped = (text: string) =>
  shown(text, 2000).replace(/[\\`*_[\]<>|&~@!$]|:(?=\/\/)/g, (char) => `&#${char.charCodeAt(0)};`);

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

/** Where they are too many, the longest chain comes first, then the tasks that have a link. */
function openTasksGraph({ list }: Report): string[] {
  const graph = list && graphOf(list);
  if (!graph?.tasks.length) return [];
  const linked = graph.tasks.flatMap((task): Task[] => {
    const parent = graph.parent.get(task);
    return parent ? [parent, task] : [];
  });
  const tasks = [...new Set([...graph.longestChain, ...linked, ...graph.tasks])].slice(0, MOST_DRAWN.tasks);
  const rest = graph.tasks.length - tasks.length;
  return [
    "### Open tasks",
    "",
    "```mermaid",
    ...toMermaid({ ...graph, tasks: graph.tasks.filter((task) => tasks.includes(task)) }, MOST_DRAWN.links),
    "```",
    ...(rest > 0 ? ["", `And ${rest} more: \`dtask-lint graph\` shows them.`] : []),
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
  const hasProof = report.finished.some(({ proof }) => proof);
  const finished = report.finished.map(({ format, task, commit, proof }) => [
    taskName(format, task),
    task.title ?? "",
    shortId(commit),
    ...(hasProof ? [proof ?? ""] : []),
  ]);
  return [
    `## dtask-lint: ${counted(errors, "error")}, ${counted(warnings, "warning")}`,
    "",
    `Checked ${escaped(report.checked.join(", "))}.`,
    "",
    ...report.notes.flatMap((note) => [`Note: ${escaped(note)}.`, ""]),
    ...table(["Level", "Rule", "Commit", "Where", "What", "What to do"], findings),
    ...(finished.length > 0
      ? ["### Finished tasks", "", ...table(["Task", "Title", "Commit", ...(hasProof ? ["Evidence"] : [])], finished)]
      : []),
    ...openTasksGraph(report),
    "",
  ].join("\n");
}
