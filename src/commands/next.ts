import type { Answer, Piece } from "../base/answer.js";
import { clip, counted, numbered, shown } from "../base/text.js";
import type { Config } from "../config/config.js";
import { DTASK } from "../formats/dtask/conventions.js";
import type { Ledger } from "../formats/dtask/ledger.js";
import { type Task, textsOf } from "../model/task.js";
import { taskNames } from "../model/task-list.js";
import { chooseNext, chooseParallel, waitsOf } from "./choose.js";
import { COLUMNS, fitted, inColourOf, oneLine } from "./layout.js";

const STEPS_WITHOUT_CHECKPOINT = 5;
const MOST_ROWS = 20;
const LONGEST_TEXT = 1000;
const FILES_WIDTH = 30;

const text = (value: unknown) => oneLine(clip(String(value), LONGEST_TEXT));
const bullet = (item: string) => `- ${item}`;
const bullets = (waits: readonly string[]) => waits.map((wait) => [`  ${bullet(wait)}`]);

function listOf(heading: string, items: readonly string[]): Piece[][] {
  const rows = items.slice(0, MOST_ROWS).map((item) => [`  ${text(item)}`]);
  const more = items.length > MOST_ROWS ? [[`  … and ${items.length - MOST_ROWS} more`]] : [];
  return items.length === 0 ? [] : [[["bold", heading]], ...rows, ...more];
}

function details({ data, files }: Task): Piece[][] {
  return [
    ...(typeof data.description === "string" ? [[text(data.description)]] : []),
    ...(typeof data.reason === "string"
      ? [[["bold", "Reason for its last setback: "], text(data.reason)] as Piece[]]
      : []),
    ...listOf("Acceptance", textsOf(data.acceptance).map(bullet)),
    ...listOf("Steps", numbered(textsOf(data.steps))),
    ...listOf("Files", files.map(bullet)),
  ];
}

/** With `started`, the ledger is the one from before the task was set to InProgress. */
export function nextTask(ledger: Ledger, config: Config, started = false): Answer {
  const { task, why, reason, waits } = chooseNext(ledger, config);
  if (!task) return { lines: [[reason], ...bullets(waits)], data: { task: null, why, reason, waits } };
  const status = started ? "InProgress" : task.status;
  const steps = textsOf(task.data.steps).length;
  const checkpoints = steps > STEPS_WITHOUT_CHECKPOINT;
  const advice = [
    checkpoints && `It has ${steps} steps, so commit checkpoints: [Task#${task.id}] <title> - checkpoint`,
    status === "InSpec" && `To start: dtask-lint move ${task.id} InProgress`,
  ].filter((line) => typeof line === "string");
  return {
    lines: [
      [["bold", `Task#${task.id} ${shown(task.title ?? "")}`], " (", inColourOf(status), ")"],
      [["dim", reason]],
      [],
      ...details(task),
      ...(advice.length > 0 ? [[], ...advice.map((line) => [line])] : []),
    ],
    data: { task: { ...task.data, status }, why, reason, checkpoints },
  };
}

export function parallelTasks(ledger: Ledger, config: Config, started = false): Answer {
  const tasks = chooseParallel(ledger);
  const all = tasks.map(({ data }) => (started ? { ...data, status: "InProgress" } : data));
  if (tasks.length === 0) {
    const waits = waitsOf(ledger, config);
    return { lines: [["No task is free to start now."], ...bullets(waits)], data: { task: null, tasks: [], waits } };
  }
  const idWidth = `#${tasks.at(-1)?.id}`.length;
  const row = ({ id, title, files }: Task): Piece[] => [
    ["bold", `#${id}`.padStart(idWidth + 2)],
    `  ${fitted(title, COLUMNS - FILES_WIDTH - idWidth - 6)}  `,
    ["dim", fitted(files.slice(0, MOST_ROWS).join(", ") || "?", FILES_WIDTH).trimEnd()],
  ];
  const unknown = tasks.filter(({ files }) => files.length === 0).map(({ id }) => id);
  const lines: Piece[][] = [
    [`${counted(tasks.length, "task")} ${started ? "set to InProgress" : "can run side by side"}:`],
    ...tasks.slice(0, MOST_ROWS).map(row),
  ];
  if (tasks.length > MOST_ROWS) lines.push([["dim", `  … and ${tasks.length - MOST_ROWS} more`]]);
  if (unknown.length > 0) lines.push([`No files_modified, so a clash cannot be seen: ${taskNames(DTASK, unknown, 2)}`]);
  return { lines, data: { task: all[0], tasks: all } };
}
