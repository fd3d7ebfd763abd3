import type { Answer, Piece } from "../base/answer.js";
import { counted, shown } from "../base/text.js";
import type { Config } from "../config/config.js";
import { listName } from "../formats/list-names.js";
import { listProblems } from "../judge/lists.js";
import { isError } from "../judge/problems.js";
import { isOpen, STATUSES } from "../model/status.js";
import { statusWord, type Task } from "../model/task.js";
import { followsMethod, type TaskList } from "../model/task-list.js";
import { type Board, boardOf } from "./board.js";
import { noList, requireReadable, type Selection } from "./find-lists.js";
import { brief, COLUMNS, fitted, idCell, idWidth, inColourOf, someIds } from "./layout.js";

const BAR = 24;
const LABEL = 30;
const NOTE = 26;
const MOST_ROWS = 10;

/** Cancelled tasks do not count, and neither do optional ones or the parts of a closed task while they are open. */
function progressOf(list: TaskList): { done: number; total: number } {
  const done = list.tasks.filter(({ status }) => status === "Done").length;
  if (followsMethod(list)) return { done, total: done + list.tasks.filter(({ status }) => isOpen(status)).length };
  const unknown = list.tasks.filter(({ status }) => status === undefined);
  return { done, total: done + unknown.length + boardOf(list).open.filter(({ isOptional }) => !isOptional).length };
}

function progressLine(label: string, list: TaskList, room = BAR): Piece[] {
  const { done, total } = progressOf(list);
  const full = Math.floor((done * room) / (total || 1));
  if (!list.isWhole)
    return [
      ["bold", `${label}  `],
      ["red", "cannot be read"],
    ];
  return [
    ["bold", `${label}  `],
    ["green", "█".repeat(full)],
    ["dim", "░".repeat(room - full)],
    total === 0 && !followsMethod(list)
      ? "  no tasks"
      : `  ${done} of ${total} done (${Math.floor((done * 100) / (total || 1))}%)`,
  ];
}

/** One line for each list: the one in hand, then those that are unfinished. */
function progressLines(lists: TaskList[], list: TaskList): Piece[][] {
  if (lists.length === 1)
    return [
      progressLine(shown(list.path.length > LABEL && !followsMethod(list) ? listName(list) : list.path, LABEL), list),
    ];
  const isFinished = ({ done, total }: { done: number; total: number }) => done === total;
  const unfinished = new Set(lists.filter((each) => !each.isWhole || !isFinished(progressOf(each))));
  const first = [...new Set([list, ...unfinished, ...lists])].slice(0, MOST_ROWS);
  const width = Math.min(COLUMNS / 2, Math.max(...first.map((each) => listName(each).length)));
  const lines = first.map((each) => progressLine(fitted(listName(each), width), each, BAR / 2));
  const hidden = [...unfinished].filter((each) => !first.includes(each)).length;
  const more: Piece = [
    "dim",
    `… and ${counted(lists.length - first.length, "more list")}, ${hidden} of them unfinished`,
  ];
  return lists.length > first.length ? [...lines, [more]] : lines;
}

/** Some excuses for these lie in the history, which only a check reads. */
function errorCount(list: TaskList, config: Config): number {
  return listProblems(config, list, []).filter((problem) => isError(problem, config) && !problem.isExcusedBy).length;
}

/** The lines above the groups: progress and errors, and for a ledger the count in each state and the ahead count. */
export function summaryOf(selection: Selection): Answer {
  const { context, format, lists, list } = selection;
  const all = lists.map((each) => ({ name: listName(each), file: each.path, ...progressOf(each) }));
  const ofPlan = { format: format.name, lists: all, list: list && listName(list), file: list?.path };
  if (!list) return { lines: [[noList(selection)]], data: ofPlan };
  const count = (status: string) => list.tasks.filter((task) => task.status === status).length;
  const counts = Object.fromEntries(STATUSES.map((status) => [status, count(status)]));
  const ahead = { count: list.builtAhead.length, limit: context.config.aheadLimit };
  const errors = errorCount(list, context.config);
  const isMethod = followsMethod(list);
  const lines = progressLines(lists, list);
  if (isMethod) {
    lines.push(STATUSES.flatMap((status, index) => [index > 0 ? "  " : "", inColourOf(status), ` ${counts[status]}`]));
    lines.push([`Built ahead of review: ${ahead.count}/${ahead.limit}`]);
  }
  const name = isMethod ? "The ledger" : shown(list.path, 200);
  if (errors > 0) lines.push([["red", `${name} has ${counted(errors, "error")}`], "; run dtask-lint to see where."]);
  return {
    lines,
    data: { ...(isMethod ? { ledger: list.path, ahead } : ofPlan), ...progressOf(list), counts, errors },
  };
}

function section(heading: string, tasks: Task[], noteOn: (task: Task) => string, width: number): Piece[][] {
  const row = (task: Task): Piece[] => {
    const { criteria = [], isOptional } = task;
    const ticked = criteria.length > 0 && `${criteria.filter(({ isMet }) => isMet).length}/${criteria.length} ticked`;
    const note = noteOn(task) || (isOptional ? "optional" : ticked || "");
    const room = COLUMNS - width - 4;
    const title = note === "" ? fitted(task.title, room).trimEnd() : `${fitted(task.title, room - NOTE - 2)}  `;
    const id = idCell(task.id, width);
    return ["  ", inColourOf(task.status, id), "  ", title, ["dim", fitted(note, NOTE).trimEnd()]];
  };
  const title: Piece[] = [
    ["bold", heading],
    ["dim", ` (${tasks.length})`],
  ];
  const more: Piece[][] = tasks.length > MOST_ROWS ? [[["dim", `  … and ${tasks.length - MOST_ROWS} more`]]] : [];
  return tasks.length === 0 ? [] : [[], title, ...tasks.slice(0, MOST_ROWS).map(row), ...more];
}

function groupsOf(
  { list, open, inProgress, ready, blocked, inReview, inDraft, blockersOf }: Board,
  suffix: string,
): Answer {
  const after = (lead: string) => (task: Task) => (blockersOf(task).length > 0 ? lead + someIds(blockersOf(task)) : "");
  const blockedBy = (task: Task) => {
    const [first = "", ...others] = blockersOf(task);
    const blocker = list.byId.get(first);
    return after("by ")(task) + (others.length === 0 ? ` (${blocker ? statusWord(blocker) : "unknown"})` : "");
  };
  const width = idWidth(open);
  const group = (heading: string, tasks: Task[], note: (task: Task) => string) =>
    section(heading + suffix, tasks, note, width);
  const briefly = (task: Task) => brief(list.format, task);
  return {
    lines: [
      ...group("In progress", inProgress, after("ahead of ")),
      ...group("Ready", ready, () => ""),
      ...group("Blocked", blocked, blockedBy),
      ...group("Waits for a person to review", inReview, after("after ")),
      ...(followsMethod(list)
        ? group("Waits for a person to confirm", inDraft, after("after "))
        : group("On hold", inDraft, statusWord)),
    ],
    data: {
      inProgress: inProgress.map(briefly),
      ready: ready.map(briefly),
      blocked: blocked.map((task) => briefly({ ...task, blockedBy: blockersOf(task) })),
      toReview: inReview.map(briefly),
      toConfirm: inDraft.map(briefly),
    },
  };
}

export async function statusOf(selection: Selection): Promise<Answer> {
  const { adapter, workspace, lists, list } = selection;
  if (lists.length === 1) requireReadable(list);
  const board = list && boardOf(list, adapter.compareTasks);
  const summary = summaryOf(selection);
  const groups = board && groupsOf(board, lists.length > 1 ? ` in ${shown(listName(board.list))}` : "");
  const common = { lines: [...summary.lines, ...(groups?.lines ?? [])], data: { ...summary.data, ...groups?.data } };
  const facts = { workspace, lists, list, ready: board?.ready ?? [], blocked: board?.blocked ?? [] };
  return (await adapter.status?.(common, facts)) ?? common;
}
