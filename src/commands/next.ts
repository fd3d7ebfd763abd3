import { type Answer, type Piece, rows } from "../base/answer.js";
import { clip, counted, numbered, shown } from "../base/text.js";
import { listName } from "../formats/list-names.js";
import { shortId } from "../git/commits.js";
import { idLabel, statusWord, type Task, textsOf } from "../model/task.js";
import { followsMethod, jsonId, type TaskList, taskName, taskNames } from "../model/task-list.js";
import { type Board, boardOf } from "./board.js";
import { type Choice, chooseNext, chooseParallel, waitsOf } from "./choose.js";
import { editPlan, noList, requireReadable, type Selection, selectLedger } from "./find-lists.js";
import { COLUMNS, fitted, idCell, idWidth, inColourOf, oneLine, warningLines } from "./layout.js";
import { startedElsewhere } from "./other-worktrees.js";

export interface NextRequest {
  name?: string;
  parallel?: boolean;
  start?: boolean;
}

const STEPS_WITHOUT_CHECKPOINT = 5;
const MOST_ROWS = 20;
const LONGEST_TEXT = 1000;
const FILES_WIDTH = 30;

const text = (value: unknown) => oneLine(clip(String(value), LONGEST_TEXT));
const bullet = (item: string) => `- ${item}`;

function listOf(heading: string, items: readonly string[]): Piece[][] {
  return items.length === 0 ? [] : [[["bold", heading]], ...rows(items.map(text), MOST_ROWS, LONGEST_TEXT)];
}

/** What a task asks for, under whichever of the usual keys its format keeps it. */
function details({ data, requirement, criteria, title, files }: Task): Piece[][] {
  const field = (...keys: string[]) => keys.map((key) => data[key] ?? requirement[key]).find((value) => value != null);
  const [description, notes] = [field("description"), field("details")];
  const boxes = criteria?.map(({ text, isMet }) => `[${isMet ? "x" : " "}] ${text}`);
  return [
    ...(typeof description === "string" && description !== title && description !== "" ? [[text(description)]] : []),
    ...(typeof data.reason === "string"
      ? [[["bold", "Reason for its last setback: "], text(data.reason)] as Piece[]]
      : []),
    ...listOf("Details", textsOf([notes].flat()).map(bullet)),
    ...listOf("Acceptance", boxes ?? textsOf([field("acceptance", "criteria", "testStrategy")].flat()).map(bullet)),
    ...listOf("Steps", numbered(textsOf(data.steps))),
    ...listOf("Files", files.map(bullet)),
  ];
}

/** A ledger's task as it is written. Any other also gets the keys that all formats share. */
function dataOf(list: TaskList, task: Task, isStarted: boolean) {
  if (followsMethod(list)) return { ...task.data, status: isStarted ? "InProgress" : task.status };
  const { file, line } = list.locate(task, []);
  return { title: task.title, ...task.data, id: task.id, status: task.status, file, line };
}

function describeTask(board: Board, { task, why, reason, waits }: Choice, isStarted: boolean): Answer {
  if (!task) return { lines: [[reason], ...rows(waits?.map(bullet) ?? [])], data: { task: null, why, reason, waits } };
  const { list } = board;
  const isMethod = followsMethod(list);
  const steps = textsOf(task.data.steps).length;
  const checkpoints = isMethod ? steps > STEPS_WITHOUT_CHECKPOINT : undefined;
  const advice = [
    checkpoints && `It has ${steps} steps, so commit checkpoints: [Task#${task.id}] <title> - checkpoint`,
    isMethod && !isStarted && task.status === "InSpec" && `To start: dtask-lint move ${task.id} InProgress`,
  ].filter((line) => typeof line === "string");
  const name = isMethod
    ? `Task#${task.id} ${shown(task.title ?? "")}`
    : `${idLabel(task.id)} ${text(task.title ?? "")}`;
  const status = isStarted ? inColourOf("InProgress") : inColourOf(task.status, shown(statusWord(task)));
  const { file = "", line } = isMethod ? {} : list.locate(task, []);
  const around = task.section ?? board.parentsOf(task).map(({ id, title = "" }) => `${idLabel(id)} ${title}`)[0];
  const where = `${around ? `Part of ${shown(around)}, in` : "In"} ${shown(file, 200)}:${line}`;
  const paragraphs = [details(task), advice.map((each) => [each])].filter(({ length }) => length > 0);
  return {
    lines: [
      [["bold", name.trim()], " (", status, ")"],
      ...(isMethod ? [] : [[["dim", where]] as Piece[]]),
      [["dim", reason]],
      ...paragraphs.flatMap((lines) => [[], ...lines]),
    ],
    data: { task: dataOf(list, task, isStarted), why, reason, checkpoints },
  };
}

function describeParallel(board: Board, { context }: Selection, isStarted: boolean): Answer {
  const { list } = board;
  const tasks = chooseParallel(board);
  if (tasks.length === 0) {
    const waits = waitsOf(board, context.config);
    return {
      lines: [["No task is free to start now."], ...rows(waits.map(bullet))],
      data: { task: null, tasks: [], waits },
    };
  }
  const isMethod = followsMethod(list);
  const width = idWidth(tasks);
  const row = ({ id, title, files }: Task): Piece[] => [
    ["bold", `  ${idCell(id, width)}`],
    `  ${isMethod ? `${fitted(title, COLUMNS - FILES_WIDTH - width - 6)}  ` : fitted(title, COLUMNS - width - 4).trimEnd()}`,
    ["dim", isMethod ? fitted(files.slice(0, MOST_ROWS).join(", ") || "?", FILES_WIDTH).trimEnd() : ""],
  ];
  const what = isStarted ? "set to InProgress" : isMethod ? "can run side by side" : "with no open blocker";
  const lines: Piece[][] = [[`${counted(tasks.length, "task")} ${what}:`], ...tasks.slice(0, MOST_ROWS).map(row)];
  if (tasks.length > MOST_ROWS) lines.push([["dim", `  … and ${tasks.length - MOST_ROWS} more`]]);
  const unknown = isMethod ? tasks.filter(({ files }) => files.length === 0) : [];
  if (unknown.length > 0)
    lines.push([`No files_modified, so a clash cannot be seen: ${taskNames(list.format, unknown, 2)}`]);
  const all = tasks.map((task) => dataOf(list, task, isStarted));
  return { lines, data: { task: all[0], tasks: all } };
}

async function boardFor({ context, version, adapter }: Selection, list: TaskList): Promise<Board> {
  return boardOf(list, adapter.compareTasks, await startedElsewhere(context, version, list));
}

/** Where the work on a task stopped. One that was never started has no checkpoint, so git is not asked. */
async function lastCheckpoint({ context, version, lists, ledger }: Selection, list: TaskList, task: Task) {
  if (ledger && task.status !== "InProgress" && task.data.reason === undefined) return undefined;
  const { commitsOfTask, proseOf } = await import("./task-commits.js");
  const commits = await commitsOfTask(context.repository, ledger ? version.ledgers : lists, list, task.id);
  const last = commits.find(({ claim }) => claim.kind === "checkpoint");
  return last && { commit: last.id, body: proseOf(last.message).join("\n") };
}

/** Adds what the commits and the other worktrees tell. */
async function withProgress({ lines, data }: Answer, selection: Selection, board: Board, task?: Task): Promise<Answer> {
  const checkpoint = task && (await lastCheckpoint(selection, board.list, task));
  const { format } = board.list;
  const taken = [...board.elsewhere].map(([each, root]) => `${taskName(format, each)} in ${root}`);
  const paragraphs = [
    checkpoint?.body ? listOf(`Last checkpoint (${shortId(checkpoint.commit)})`, checkpoint.body.split("\n")) : [],
    listOf("Started in other worktrees", taken),
  ];
  const elsewhere = [...board.elsewhere].map(([{ id }, worktree]) => ({ id: jsonId(format, id), worktree }));
  return {
    lines: [...lines, ...paragraphs.flatMap((each) => (each.length > 0 ? [[], ...each] : []))],
    data: { ...data, lastCheckpoint: checkpoint, elsewhere: elsewhere.length > 0 ? elsewhere : undefined },
  };
}

/** `started` is the board from which tasks were just set to InProgress. */
async function answer(
  selection: Selection,
  { parallel = false, start }: NextRequest,
  started?: Board,
): Promise<Answer> {
  const { context, format, adapter, workspace, lists, list, task: named } = selection;
  const board = started ?? (list && (await boardFor(selection, list)));
  const isStarted = started !== undefined;
  const choice: Choice | undefined = named
    ? { task: named, why: "named", reason: "You asked for it." }
    : board && chooseNext(board, context.config);
  const [ready, blocked] = [board?.ready ?? [], board?.blocked ?? []];
  const facts = { workspace, lists, list, ready, blocked, task: choice?.task, parallel };
  const readOnly = `Nothing is recorded: --start does not write ${format.name} lists.`;
  const note = start && (adapter.start ? await adapter.start(facts) : readOnly);
  requireReadable(list);
  let common: Answer = { lines: [[noList(selection)]], data: { task: null, why: "finished" } };
  if (board && choice)
    common = parallel ? describeParallel(board, selection, isStarted) : describeTask(board, choice, isStarted);
  if (!selection.ledger) Object.assign(common.data, { format: format.name, list: list && listName(list) });
  const own = (await adapter.next?.(common, facts)) ?? common;
  const { lines, data } = board ? await withProgress(own, selection, board, parallel ? undefined : choice?.task) : own;
  return { lines: note ? [...lines, [["dim", note]]] : lines, data };
}

export async function nextOf(selection: Selection, request: NextRequest = {}): Promise<Answer> {
  const { context, adapter, ledger } = selection;
  if (request.start && adapter.start) return editPlan(selection, (now) => answer(now, request), request.name);
  if (!request.start || !ledger) return answer(selection, request);
  // All worktrees share the lock, so two that start at the same moment get different tasks.
  let board: Board | undefined;
  const choose = async (list: TaskList) => {
    board = await boardFor(selection, list);
    return request.parallel ? chooseParallel(board) : [chooseNext(board, context.config).task ?? []].flat();
  };
  const { before, warnings } = await (await import("./set-status.js")).setStatus(context, ledger, choose, "InProgress");
  const { lines, data } = await answer(await selectLedger(context, before), { parallel: request.parallel }, board);
  return { lines: [...lines, ...warningLines(warnings)], data };
}
