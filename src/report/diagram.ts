import { shown } from "../base/text.js";
import type { Graph } from "../model/graph.js";
import type { Task } from "../model/task.js";

const LONGEST_TITLE = 48;
const FILLS = { InDraft: "#eeeeee", InSpec: "#dbeafe", InProgress: "#fef3c7", InReview: "#ede9fe" };

const titleOf = ({ title = "" }: Task) => shown(title.replace(/\s+/g, " ").trim(), LONGEST_TITLE);

function linksOf({ tasks, blockers, longestChain }: Graph) {
  const drawn = new Set(tasks);
  const next = new Map(longestChain.map((task, index) => [task, longestChain[index + 1]]));
  return tasks.flatMap((task) =>
    (blockers.get(task) ?? [])
      .filter((blocker) => drawn.has(blocker))
      .map((blocker) => ({ from: blocker.id, to: task.id, isLongest: next.get(blocker) === task })),
  );
}

/** Mermaid finds its own syntax, Markdown and HTML inside a label, and "direction LR" anywhere on a line. */
const mermaidText = (text: string) =>
  text.replace(/[^\p{L}\p{N}\p{M} ,…]|(?<=direction) |ﬂ/giu, (char) => `#${char.codePointAt(0)};`);

/** Arrows lead from a blocker to the task that waits for it. */
export function toMermaid(graph: Graph, mostLinks = Number.POSITIVE_INFINITY): string[] {
  const label = (task: Task) => `${mermaidText(`#${task.id} ${titleOf(task)}`)}<br>${task.status}`;
  return [
    "flowchart LR",
    ...graph.tasks.map((task) => `  t${task.id}["${label(task)}"]:::${task.status}`),
    ...linksOf(graph)
      .slice(0, mostLinks)
      .map(({ from, to, isLongest }) => `  t${from} ${isLongest ? "==>" : "-->"} t${to}`),
    ...Object.entries(FILLS).map(([status, fill]) => `  classDef ${status} fill:${fill},color:#111111`),
  ];
}

export function toDot(graph: Graph): string[] {
  const node = (task: Task) => {
    const title = titleOf(task).replace(/["\\]/g, "\\$&").replaceAll("&", "&amp;");
    const fill = FILLS[task.status as keyof typeof FILLS];
    return `  t${task.id} [label="#${task.id} ${title}\\n${task.status}", fillcolor="${fill}"];`;
  };
  return [
    "digraph tasks {",
    "  rankdir=LR;",
    '  node [shape=box, style="rounded,filled"];',
    ...graph.tasks.map(node),
    ...linksOf(graph).map(({ from, to, isLongest }) => `  t${from} -> t${to}${isLongest ? " [penwidth=3]" : ""};`),
    "}",
  ];
}
