import { type Answer, moreLine, type Piece } from "../base/answer.js";
import { showCycle } from "../base/cycles.js";
import { Refusal } from "../base/errors.js";
import { clip, counted, shown } from "../base/text.js";
import { groupBy } from "../base/values.js";
import { type Graph, graphOf } from "../model/graph.js";
import { compareIds, idLabel, statusWord, type Task } from "../model/task.js";
import { jsonId, type TaskList } from "../model/task-list.js";
import { toDot, toMermaid } from "../report/diagram.js";
import { noList, requireReadable, type Selection } from "./find-lists.js";
import { COLUMNS, fitted, inColourOf, someIds, taskSummary, WIDEST_ID } from "./layout.js";

// Deeper than this, a branch goes on as a tree of its own, so that titles keep their room.
const DEEPEST = 6;
const MOST_LOOSE = 20;
const MOST_CYCLES = 5;
const STATUS_WIDTH = 10;
const NOTE_WIDTH = 18;

function row(task: Task, lead: string, isLongest: boolean, note: string): Piece[] {
  const id = `${clip(idLabel(task.id), WIDEST_ID)} `.trimStart();
  const title = fitted(
    task.title,
    Math.max(NOTE_WIDTH, COLUMNS - STATUS_WIDTH - NOTE_WIDTH - lead.length - id.length - 4),
  );
  const word = shown(statusWord(task), STATUS_WIDTH + 1);
  const status = note === "" ? word : `${word} `.padEnd(STATUS_WIDTH + 1);
  return [
    isLongest ? ["red", "* "] : "  ",
    ["dim", lead],
    ["bold", id],
    `${title} `,
    inColourOf(task.status, status),
    ["dim", fitted(note, NOTE_WIDTH).trimEnd()],
  ];
}

/** Each task stands once, below the blocker that it waits for longest. */
function forest({ tasks, blockers, parent, longestChain }: Graph): Piece[][] {
  const children = groupBy(tasks, (task) => parent.get(task));
  const longest = new Set(longestChain);
  const waitedFor = new Set([...blockers.values()].flat());
  const isLinked = (task: Task) => waitedFor.has(task) || Boolean(blockers.get(task)?.length);
  const roots = children.get(undefined) ?? [];
  const lines: Piece[][] = [];

  const queue = roots
    .filter(isLinked)
    .sort((a, b) => Number(longest.has(a)) - Number(longest.has(b)) || compareIds(b.id, a.id));
  const draw = (task: Task, lead: string, below: string, depth: number) => {
    const others = (blockers.get(task) ?? []).filter((blocker) => blocker !== parent.get(task)).map(({ id }) => id);
    const isContinued = depth === 0 && parent.has(task);
    const note = isContinued ? "continued" : others.length > 0 ? `also ${someIds(others)}` : "";
    lines.push(row(task, lead, longest.has(task), note));
    const own = children.get(task) ?? [];
    if (depth === DEEPEST && own.length > 0) {
      lines.push([["dim", `  ${below}└─ …`]]);
      queue.push(task);
      return;
    }
    for (const [index, child] of own.entries()) {
      const isLast = index === own.length - 1;
      draw(child, below + (isLast ? "└─ " : "├─ "), below + (isLast ? "   " : "│  "), depth + 1);
    }
  };
  for (let root = queue.pop(); root; root = queue.pop()) draw(root, "", "", 0);

  const loose = roots.filter((task) => !isLinked(task));
  if (loose.length > 0 && lines.length > 0) lines.push([]);
  for (const task of loose.slice(0, MOST_LOOSE)) lines.push(row(task, "", false, ""));
  return [...lines, ...moreLine(loose.length - MOST_LOOSE, "  ", "more with no link")];
}

function treeOf(list: TaskList): Answer {
  const graph = graphOf(list);
  const chain = graph.longestChain.map(({ id }) => id);
  const cycles = list.cycles().map(({ path }) => path);
  const data = {
    tasks: graph.tasks.map((task) => taskSummary(list.format, task)),
    longestChain: chain.map((id) => jsonId(list.format, id)),
    cycles: cycles.map((path) => path.map((id) => jsonId(list.format, id))),
  };
  if (graph.tasks.length === 0) return { lines: [["No task is open."]], data };
  const ends = chain.length > 6 ? [...chain.slice(0, 3), "…", ...chain.slice(-2)] : chain;
  const legend: Piece[] =
    chain.length > 0
      ? [
          ["red", "*"],
          ` longest open chain, ${counted(chain.length, "task")}: ${ends.map((id) => shown(id, WIDEST_ID)).join(" → ")}`,
        ]
      : ["No task waits for another."];
  const cycleLines = cycles
    .slice(0, MOST_CYCLES)
    .map((path): Piece[] => [["red", "cycle: "], showCycle(path.map((id) => shown(id, WIDEST_ID)))]);
  return {
    lines: [...forest(graph), [], ...(chain.length > 0 || cycleLines.length === 0 ? [legend] : []), ...cycleLines],
    data,
  };
}

export function drawGraph(selection: Selection, format: "text" | "json" | "mermaid" | "dot"): Answer {
  const { list } = selection;
  if (!list) throw new Refusal(noList(selection));
  requireReadable(list);
  if (format === "text" || format === "json") return treeOf(list);
  return { lines: (format === "dot" ? toDot : toMermaid)(graphOf(list)).map((line) => [line]), data: {} };
}
