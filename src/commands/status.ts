import { type Answer, capped, moreLine, type Piece } from "../base/answer.js";
import { counted, shown } from "../base/text.js";
import type { Config } from "../config/config.js";
import { listName } from "../formats/list-names.js";
import { listProblems } from "../judge/lists.js";
import { isError } from "../judge/problems.js";
import { isOpen, STATUSES } from "../model/status.js";
import { statusWord, type Task } from "../model/task.js";
import type { TaskList } from "../model/task-list.js";
import { type Board, boardOf } from "./board.js";
import { isOnLedger, noList, requireReadable, type Selection } from "./find-lists.js";
import { COLUMNS, fitted, idWidth, inColourOf, someIds, taskRow, taskSummary } from "./layout.js";

const BAR_WIDTH = 24;
const LABEL_WIDTH = 30;
const NOTE_WIDTH = 26;
const MOST_ROWS = 10;

/** Cancelled tasks do not count, and neither do optional ones or the parts of a closed task while they are open. */
function progressOf(list: TaskList): { done: number; total: number } {
  const done = list.tasks.filter(({ status }) => status === "Done").length;
  if (list.format.isLedger) return { done, total: done + list.tasks.filter(({ status }) => isOpen(status)).length };
  const unknown = list.tasks.filter(({ status }) => status === undefined);
  return { done, total: done + unknown.length + boardOf(list).open.filter(({ isOptional }) => !isOptional).length };
}

function progressLine(label: string, list: TaskList, barWidth: number): Piece[] {
  const name: Piece = ["bold", `${label}  `];
  if (!list.isWhole) return [name, ["red", "cannot be read"]];
  const { done, total } = progressOf(list);
  const shareOf = (whole: number) => Math.floor((done * whole) / (total || 1));
  const count = total === 0 && !list.format.isLedger ? "no tasks" : `${done} of ${total} done (${shareOf(100)}%)`;
  const full = shareOf(barWidth);
  return [name, ["green", "█".repeat(full)], ["dim", "░".repeat(barWidth - full)], `  ${count}`];
}

/** One line for each list: the one to work on, then those that are unfinished. */
function progressLines(lists: TaskList[], list: TaskList): Piece[][] {
  const label = list.path.length > LABEL_WIDTH && !list.format.isLedger ? listName(list) : list.path;
  if (lists.length === 1) return [progressLine(shown(label, LABEL_WIDTH), list, BAR_WIDTH)];
  const isFinished = ({ done, total }: { done: number; total: number }) => done === total;
  const unfinished = lists.filter((each) => !each.isWhole || !isFinished(progressOf(each)));
  const first = [...new Set([list, ...unfinished, ...lists])].slice(0, MOST_ROWS);
  const width = Math.min(COLUMNS / 2, Math.max(...first.map((each) => listName(each).length)));
  const [leftOut, hidden] = [lists.length - first.length, unfinished.filter((each) => !first.includes(each)).length];
  return [
    ...first.map((each) => progressLine(fitted(listName(each), width), each, BAR_WIDTH / 2)),
    ...moreLine(leftOut, "", `more ${leftOut === 1 ? "list" : "lists"}, ${hidden} of them unfinished`),
  ];
}

/** Leaves out the errors that an earlier commit may excuse, as only a check reads the history. */
function errorCount(list: TaskList, config: Config): number {
  return listProblems(config, list, []).filter((problem) => isError(problem, config) && !problem.isExcusedBy).length;
}

/** The lines above the groups: progress and errors, and for a ledger the count of each status and the ahead count. */
export function summaryOf(selection: Selection): Answer {
  const { context, format, lists, list } = selection;
  const all = lists.map((each) => ({ name: listName(each), file: each.path, ...progressOf(each) }));
  const ofPlan = { format: format.name, lists: all, list: list && listName(list), file: list?.path };
  if (!list) return { lines: [[noList(selection)]], data: ofPlan };
  const count = (status: string) => list.tasks.filter((task) => task.status === status).length;
  const counts = Object.fromEntries(STATUSES.map((status) => [status, count(status)]));
  const ahead = { count: list.builtAhead.length, limit: context.config.aheadLimit };
  const errors = errorCount(isOnLedger(selection) ? selection.version.ledger : list, context.config);
  const { isLedger } = list.format;
  const lines = progressLines(lists, list);
  if (isLedger) {
    lines.push(STATUSES.flatMap((status, index) => [index > 0 ? "  " : "", inColourOf(status), ` ${counts[status]}`]));
    lines.push([`Built ahead of review: ${ahead.count}/${ahead.limit}`]);
  }
  const name = isLedger ? "The ledger" : shown(list.path, 200);
  if (errors > 0) lines.push([["red", `${name} has ${counted(errors, "error")}`], "; run dtask-lint to see where."]);
  return {
    lines,
    data: { ...(isLedger ? { ledger: list.path, ahead } : ofPlan), ...progressOf(list), counts, errors },
  };
}

/** The note beside a task that waits for nothing. */
function ownNote({ criteria = [], isOptional }: Task): string {
  if (isOptional) return "optional";
  return criteria.length > 0 ? `${criteria.filter(({ isMet }) => isMet).length}/${criteria.length} ticked` : "";
}

function groupsOf(board: Board, suffix: string): Answer {
  const { list, open, inProgress, ready, blocked, inReview, inDraft, blockersOf } = board;
  const after = (lead: string) => (task: Task) => (blockersOf(task).length > 0 ? lead + someIds(blockersOf(task)) : "");
  const blockedBy = (task: Task) => {
    const [first = "", ...others] = blockersOf(task);
    const blocker = list.byId.get(first);
    return after("by ")(task) + (others.length === 0 ? ` (${blocker ? statusWord(blocker) : "unknown"})` : "");
  };
  const width = idWidth(open);
  const group = (heading: string, tasks: Task[], noteOn?: (task: Task) => string): Piece[][] => {
    const rows = capped(
      tasks,
      MOST_ROWS,
      (task) => taskRow(task, width, noteOn?.(task) || ownNote(task), NOTE_WIDTH),
      "  ",
    );
    return tasks.length === 0
      ? []
      : [
          [],
          [
            ["bold", heading + suffix],
            ["dim", ` (${tasks.length})`],
          ],
          ...rows,
        ];
  };
  const summary = (task: Task) => taskSummary(list.format, task);
  return {
    lines: [
      ...group("In progress", inProgress, after("ahead of ")),
      ...group("Ready", ready),
      ...group("Blocked", blocked, blockedBy),
      ...group("Waits for a person to review", inReview, after("after ")),
      ...(list.format.isLedger
        ? group("Waits for a person to confirm", inDraft, after("after "))
        : group("On hold", inDraft, statusWord)),
    ],
    data: {
      inProgress: inProgress.map(summary),
      ready: ready.map(summary),
      blocked: blocked.map((task) => summary({ ...task, blockedBy: blockersOf(task) })),
      toReview: inReview.map(summary),
      toConfirm: inDraft.map(summary),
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
