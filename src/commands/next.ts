import { type Answer, capped, type Piece, paragraphs, rows } from "../base/answer.js";
import { counted, numbered, shown } from "../base/text.js";
import type { Config } from "../config/config.js";
import { listName } from "../formats/list-names.js";
import { shortId } from "../git/commits.js";
import { idLabel, type Task, textsOf } from "../model/task.js";
import { jsonId, type TaskList, taskName, taskNames } from "../model/task-list.js";
import { type Board, boardOf } from "./board.js";
import { type Choice, chooseNext, chooseParallel, waitsOf } from "./choose.js";
import { editPlan, isOnLedger, noList, requireReadable, type Selection } from "./find-lists.js";
import { idWidth, labelled, shownLine, taskRow, withStatus } from "./layout.js";
import { startedElsewhere } from "./other-worktrees.js";
import { lastCheckpoint } from "./task-commits.js";
import { boxesOf } from "./task-text.js";

interface NextRequest {
  name?: string;
  parallel?: boolean;
  start?: boolean;
}

const STEPS_WITHOUT_CHECKPOINT = 5;
const MOST_ROWS = 20;
const LONGEST_TEXT = 1000;
const FILES_WIDTH = 30;

const bullet = (item: string) => `- ${item}`;

function listOf(heading: string, items: readonly string[]): Piece[][] {
  return items.length === 0
    ? []
    : [
        [["bold", heading]],
        ...rows(
          items.map((item) => shownLine(item)),
          MOST_ROWS,
          LONGEST_TEXT,
        ),
      ];
}

/** What a task asks for, under whichever of the usual keys its format keeps it. */
function details(task: Task): Piece[][] {
  const { data, requirement, title, files } = task;
  const field = (...keys: string[]) => keys.map((key) => data[key] ?? requirement[key]).find((value) => value != null);
  const textsUnder = (...keys: string[]) => textsOf([field(...keys)].flat());
  const description = field("description");
  const hasDescription = typeof description === "string" && description !== title && description !== "";
  return [
    ...(hasDescription ? [[shownLine(description, LONGEST_TEXT)]] : []),
    ...labelled("Reason for its last setback", data.reason, LONGEST_TEXT),
    ...listOf("Details", textsUnder("details").map(bullet)),
    ...listOf("Acceptance", boxesOf(task) ?? textsUnder("acceptance", "criteria", "testStrategy").map(bullet)),
    ...listOf("Steps", numbered(textsOf(data.steps))),
    ...labelled("Check", requirement.verify, LONGEST_TEXT),
    ...listOf("Check", numbered(textsOf(requirement.verify))),
    ...listOf("Files", files.map(bullet)),
  ];
}

/** A ledger's task as it is written. Any other also gets the keys that all formats share. */
function taskData(list: TaskList, task: Task) {
  if (list.format.isLedger) return { ...task.data, status: task.status };
  const { file, line } = list.locate(task, []);
  return { title: task.title, ...task.data, id: task.id, status: task.status, file, line };
}

function placeLine({ list, parentsOf }: Board, task: Task): Piece[] {
  const { file = "", line } = list.locate(task, []);
  const whole = task.section ?? parentsOf(task).map(({ id, title = "" }) => `${idLabel(id)} ${title}`)[0];
  return [["dim", `${whole ? `Part of ${shown(whole)}, in` : "In"} ${shown(file, 200)}:${line}`]];
}

function describeTask(board: Board, { task, why, reason, waits }: Choice): Answer {
  if (!task) return { lines: [[reason], ...rows(waits?.map(bullet) ?? [])], data: { task: null, why, reason, waits } };
  const { id, title = "", status, data } = task;
  const { isLedger } = board.list.format;
  const steps = textsOf(data.steps).length;
  const checkpoints = isLedger ? steps > STEPS_WITHOUT_CHECKPOINT : undefined;
  const advice: Piece[][] = [];
  if (checkpoints) advice.push([`It has ${steps} steps, so commit checkpoints: [Task#${id}] <title> - checkpoint`]);
  if (isLedger && status === "InSpec") advice.push([`To start: dtask-lint move ${id} InProgress`]);
  const name = isLedger ? `Task#${id} ${shown(title)}` : `${idLabel(id)} ${shownLine(title, LONGEST_TEXT)}`;
  const head = [withStatus(["bold", name.trim()], task), ...(isLedger ? [] : [placeLine(board, task)])];
  return {
    lines: paragraphs([...head, [["dim", reason]]], details(task), advice),
    data: { task: taskData(board.list, task), why, reason, checkpoints },
  };
}

function describeParallel(board: Board, tasks: Task[], config: Config): Answer {
  if (tasks.length === 0) {
    const waits = waitsOf(board, config);
    const lines = [["No task is free to start now."], ...rows(waits.map(bullet))];
    return { lines, data: { task: null, tasks: [], waits } };
  }
  const { list } = board;
  const [isLedger, width] = [list.format.isLedger, idWidth(tasks)];
  const filesOf = ({ files }: Task) => (isLedger ? files.slice(0, MOST_ROWS).join(", ") || "?" : "");
  const isStarted = tasks[0]?.status === "InProgress";
  const what = isStarted ? "set to InProgress" : isLedger ? "can run side by side" : "with no open blocker";
  const lines = [
    [`${counted(tasks.length, "task")} ${what}:`],
    ...capped(tasks, MOST_ROWS, (task) => taskRow(task, width, filesOf(task), FILES_WIDTH), "  "),
  ];
  const unknown = isLedger ? tasks.filter(({ files }) => files.length === 0) : [];
  if (unknown.length > 0)
    lines.push([`No files_modified, so a clash cannot be seen: ${taskNames(list.format, unknown, 2)}`]);
  const all = tasks.map((task) => taskData(list, task));
  return { lines, data: { task: all[0], tasks: all } };
}

async function boardFor({ context, version, adapter }: Selection, list: TaskList): Promise<Board> {
  return boardOf(list, adapter.compareTasks, await startedElsewhere(context, version, list));
}

/** Adds what the commits and the other worktrees tell. */
async function withProgress({ lines, data }: Answer, selection: Selection, board: Board, task?: Task): Promise<Answer> {
  const { list } = board;
  const lists = isOnLedger(selection) ? selection.version.ledgers : selection.lists;
  const checkpoint = task && (await lastCheckpoint(selection.context.repository, lists, list, task.id));
  const started = [...board.elsewhere];
  const elsewhere = started.map(([{ id }, worktree]) => ({ id: jsonId(list.format, id), worktree }));
  return {
    lines: paragraphs(
      lines,
      checkpoint?.body ? listOf(`Last checkpoint (${shortId(checkpoint.commit)})`, checkpoint.body.split("\n")) : [],
      listOf(
        "Started in other worktrees",
        started.map(([each, root]) => `${taskName(list.format, each)} in ${root}`),
      ),
    ),
    data: { ...data, lastCheckpoint: checkpoint, elsewhere: elsewhere.length > 0 ? elsewhere : undefined },
  };
}

/** The answer for a format besides the ledger, to which its adapter may add. */
async function nextInPlan(selection: Selection, { parallel = false, start }: NextRequest): Promise<Answer> {
  const { context, format, adapter, workspace, lists, list, task: named } = selection;
  const board = list && (await boardFor(selection, list));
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
    common = parallel ? describeParallel(board, chooseParallel(board), context.config) : describeTask(board, choice);
  Object.assign(common.data, { format: format.name, list: list && listName(list) });
  const own = (await adapter.next?.(common, facts)) ?? common;
  const { lines, data } = board ? await withProgress(own, selection, board, parallel ? undefined : choice?.task) : own;
  return { lines: note ? [...lines, [["dim", note]]] : lines, data };
}

/** The tasks to work on in a ledger, and the answer as it reads once they are started, if they are to be. */
async function nextInLedger(selection: Selection, ledger: TaskList, { parallel, start }: NextRequest) {
  const { config } = selection.context;
  const board = await boardFor(selection, ledger);
  const choice = parallel ? undefined : chooseNext(board, config);
  const tasks = choice ? [choice.task ?? []].flat() : chooseParallel(board);
  const after = tasks.map((task): Task => (start ? { ...task, status: "InProgress" } : task));
  const answer = choice ? describeTask(board, { ...choice, task: after[0] }) : describeParallel(board, after, config);
  return { tasks, answer: () => withProgress(answer, selection, board, choice?.task) };
}

export async function nextOf(selection: Selection, request: NextRequest = {}): Promise<Answer> {
  const { context, adapter, list } = selection;
  if (request.start && adapter.start) return editPlan(selection, (now) => nextInPlan(now, request), request.name);
  if (!isOnLedger(selection) || !list) return nextInPlan(selection, request);
  if (!request.start) return (await nextInLedger(selection, list, request)).answer();
  // All worktrees share the lock, so two that start at the same moment get different tasks.
  const { changeTasks, withStatusSet } = await import("./edit-ledger.js");
  const { answer, notes } = await changeTasks(context, selection.version, async (version) => {
    const { tasks, answer } = await nextInLedger(selection, version.ledger, request);
    return { answer, ...(await withStatusSet(context, version, tasks, "InProgress")) };
  });
  const { lines, data } = await answer();
  return { lines: [...lines, ...notes], data };
}
