import type { Answer, Piece } from "../base/answer.js";
import { counted, shown } from "../base/text.js";
import type { Config } from "../config/config.js";
import type { Ledger } from "../formats/dtask/ledger.js";
import { listProblems } from "../judge/lists.js";
import { isError } from "../judge/problems.js";
import { STATUSES, type Status } from "../model/status.js";
import type { Task } from "../model/task.js";
import { boardOf } from "./board.js";
import { brief, COLUMNS, fitted, inColourOf, someIds } from "./layout.js";

const BAR = 24;
const NOTE = 26;
const MOST_ROWS = 10;

type Row = [task: Task, note: string];

function countsOf({ tasks }: Ledger): Record<Status, number> {
  const count = (status: Status) => [status, tasks.filter((task) => task.status === status).length];
  return Object.fromEntries(STATUSES.map(count));
}

/** Some excuses for these lie in the history, which only a check reads. */
function errorCount(ledger: Ledger, config: Config): number {
  return listProblems(config, ledger, []).filter((problem) => isError(problem, config) && !problem.isExcusedBy).length;
}

/** The lines above the lists: progress, the count in each state, and the ahead count. */
export function summaryOf(ledger: Ledger, config: Config): Answer {
  const counts = countsOf(ledger);
  const total = Object.values(counts).reduce((sum, count) => sum + count) - counts.Cancelled;
  const share = total === 0 ? 0 : counts.Done / total;
  const full = Math.floor(share * BAR);
  const ahead = { count: ledger.builtAhead.length, limit: config.aheadLimit };
  const errors = errorCount(ledger, config);
  const lines: Piece[][] = [
    [
      ["bold", `${shown(ledger.path, 24)}  `],
      ["green", "█".repeat(full)],
      ["dim", "░".repeat(BAR - full)],
      `  ${counts.Done} of ${total} done (${Math.floor((counts.Done * 100) / (total || 1))}%)`,
    ],
    STATUSES.flatMap((status, index) => [index > 0 ? "  " : "", inColourOf(status), ` ${counts[status]}`]),
    [`Built ahead of review: ${ahead.count}/${ahead.limit}`],
  ];
  if (errors > 0) lines.push([["red", `The ledger has ${counted(errors, "error")}`], "; run dtask-lint to see where."]);
  return { lines, data: { ledger: ledger.path, total, done: counts.Done, counts, ahead, errors } };
}

function section(heading: string, rows: Row[], idWidth: number): Piece[][] {
  if (rows.length === 0) return [];
  const row = ([task, note]: Row): Piece[] => {
    const room = COLUMNS - idWidth - 4;
    const title = note === "" ? fitted(task.title, room).trimEnd() : `${fitted(task.title, room - NOTE - 2)}  `;
    return [
      "  ",
      inColourOf(task.status, `#${task.id}`.padStart(idWidth)),
      "  ",
      title,
      ["dim", fitted(note, NOTE).trimEnd()],
    ];
  };
  const more: Piece[][] = rows.length > MOST_ROWS ? [[["dim", `  … and ${rows.length - MOST_ROWS} more`]]] : [];
  return [
    [],
    [
      ["bold", heading],
      ["dim", ` (${rows.length})`],
    ],
    ...rows.slice(0, MOST_ROWS).map(row),
    ...more,
  ];
}

export function statusOf(ledger: Ledger, config: Config): Answer {
  const { inProgress, ready, blocked, inReview, inDraft, blockersOf } = boardOf(ledger);
  const summary = summaryOf(ledger, config);
  const after = (task: Task, lead: string) => (blockersOf(task).length > 0 ? lead + someIds(blockersOf(task)) : "");
  const blockedBy = (task: Task) => {
    const [first = "", ...others] = blockersOf(task);
    return after(task, "by ") + (others.length === 0 ? ` (${ledger.statusOf(first) ?? "unknown"})` : "");
  };
  const rows = (tasks: Task[], note: (task: Task) => string) => tasks.map((task): Row => [task, note(task)]);
  const sections: [string, Row[]][] = [
    ["In progress", rows(inProgress, (task) => after(task, "ahead of "))],
    ["Ready", rows(ready, () => "")],
    ["Blocked", rows(blocked, blockedBy)],
    ["Waits for a person to review", rows(inReview, (task) => after(task, "after "))],
    ["Waits for a person to confirm", rows(inDraft, (task) => after(task, "after "))],
  ];
  const idWidth = `#${ledger.nextId - 1}`.length;
  return {
    lines: [...summary.lines, ...sections.flatMap(([heading, each]) => section(heading, each, idWidth))],
    data: {
      ...summary.data,
      inProgress: inProgress.map(brief),
      ready: ready.map(brief),
      blocked: blocked.map((task) => ({ ...brief(task), blocked_by: blockersOf(task).map(Number) })),
      toReview: inReview.map(brief),
      toConfirm: inDraft.map(brief),
    },
  };
}
