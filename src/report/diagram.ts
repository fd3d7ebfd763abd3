import { shown } from "../base/text.js";
import type { Graph } from "../model/graph.js";
import { idLabel, statusWord, type Task } from "../model/task.js";

const LONGEST_TITLE = 48;
const FILLS = { InDraft: "#eeeeee", InSpec: "#dbeafe", InProgress: "#fef3c7", InReview: "#ede9fe" };

const titleOf = ({ id, title = "" }: Task) =>
  `${idLabel(id)} ${shown(title.replace(/\s+/g, " ").trim(), LONGEST_TITLE)}`.trim();

/** A name for each node. Only numbers that stand once are safe to use in it. */
function nodeNames({ tasks }: Graph): Map<Task, string> {
  const isPlain = tasks.every(({ id }) => /^\d+$/.test(id)) && new Set(tasks.map(({ id }) => id)).size === tasks.length;
  return new Map(tasks.map((task, index) => [task, `t${isPlain ? task.id : index + 1}`]));
}

function linksOf({ tasks, blockers, longestChain }: Graph, names: Map<Task, string>) {
  const next = new Map(longestChain.map((task, index) => [task, longestChain[index + 1]]));
  return tasks.flatMap((task) =>
    (blockers.get(task) ?? [])
      .filter((blocker) => names.has(blocker))
      .map((blocker) => ({ from: names.get(blocker), to: names.get(task), isLongest: next.get(blocker) === task })),
  );
}

/** Mermaid finds its own syntax, Markdown and HTML inside a label, and "direction LR" anywhere on a line. */
const mermaidText = (text: string) =>
  text.replace(/[^\p{L}\p{N}\p{M} ,…]|(?<=direction) |ﬂ/giu, (char) => `#${char.codePointAt(0)};`);

/** Arrows lead from a blocker to the task that waits for it. */
export function toMermaid(graph: Graph, mostLinks = Number.POSITIVE_INFINITY): string[] {
  const names = nodeNames(graph);
  const label = (task: Task) => `${mermaidText(titleOf(task))}<br>${mermaidText(shown(statusWord(task)))}`;
  return [
    "flowchart LR",
    ...graph.tasks.map((task) => `  ${names.get(task)}["${label(task)}"]:::${task.status}`),
    ...linksOf(graph, names)
      .slice(0, mostLinks)
      .map(({ from, to, isLongest }) => `  ${from} ${isLongest ? "==>" : "-->"} ${to}`),
    ...Object.entries(FILLS).map(([status, fill]) => `  classDef ${status} fill:${fill},color:#111111`),
  ];
}

export function toDot(graph: Graph): string[] {
  const names = nodeNames(graph);
  const escaped = (text: string) => text.replace(/["\\]/g, "\\$&").replaceAll("&", "&amp;");
  const node = (task: Task) => {
    const fill = FILLS[task.status as keyof typeof FILLS];
    return `  ${names.get(task)} [label="${escaped(titleOf(task))}\\n${escaped(shown(statusWord(task)))}", fillcolor="${fill}"];`;
  };
  return [
    "digraph tasks {",
    "  rankdir=LR;",
    '  node [shape=box, style="rounded,filled"];',
    ...graph.tasks.map(node),
    ...linksOf(graph, names).map(({ from, to, isLongest }) => `  ${from} -> ${to}${isLongest ? " [penwidth=3]" : ""};`),
    "}",
  ];
}
