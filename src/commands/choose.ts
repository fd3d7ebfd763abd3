import { quoted } from "../base/text.js";
import type { Config } from "../config/config.js";
import { isOpen } from "../model/status.js";
import { statusWord, type Task } from "../model/task.js";
import { taskName, taskNames } from "../model/task-list.js";
import type { Board } from "./board.js";

export interface Choice {
  task?: Task;
  why: "in-progress" | "ready" | "ahead" | "named" | "waiting" | "finished";
  reason: string;
  /** With no task: what everything waits on. */
  waits?: string[];
}

const MOST_NAMED = 5;

/** What keeps the open tasks from starting. */
export function waitsOf(board: Board, { aheadLimit }: Config): string[] {
  const { list, inProgress, inReview, inDraft, ready, ahead, blocked } = board;
  const names = (tasks: Task[]) => taskNames(list.format, tasks, MOST_NAMED);
  const taken = board.claims();
  const [clash] = ready.flatMap((task) => [taken.clashWith(task) ?? []].flat().map((each) => ({ task, ...each })));
  const isDeadEnd = (task: Task, id: string) =>
    list.inOneCycle(task.id, id) || (list.statusOf(id) !== "Done" && !isOpen(list.statusOf(id)));
  const stuck = blocked.filter((task) => task.blockedBy.some((id) => isDeadEnd(task, id)));
  const count = list.builtAhead.length;
  return [
    inProgress.length > 0 && `In progress: ${names(inProgress)}`,
    clash &&
      `${taskName(list.format, clash.task)} shares ${quoted(clash.path)} with ${taskName(list.format, clash.other)}`,
    inReview.length > 0 && `A person has to review ${names(inReview)}`,
    ahead.length > 0 && count >= aheadLimit && `The limit on work ahead of review is reached (${count}/${aheadLimit})`,
    inDraft.length > 0 && `${list.format.isLedger ? "A person has to confirm" : "On hold:"} ${names(inDraft)}`,
    stuck.length > 0 && `A blocker of ${names(stuck)} can never be done: run dtask-lint`,
  ].filter((wait) => typeof wait === "string");
}

function firstChoice(board: Board, { aheadLimit }: Config): Choice | undefined {
  const { list, ready, ahead, blockersOf } = board;
  const inProgress = board.inProgress.filter((task) => !board.hasOpenParts(task));
  const goOn = (task: Task): Choice => ({
    task,
    why: "in-progress",
    reason: `It is ${statusWord(task)}: finish it first.`,
  });
  // After a failed review, the blocker comes before what was built on it.
  const started = inProgress.find((task) => blockersOf(task).every((id) => list.statusOf(id) === "InReview"));
  if (started) return goOn(started);

  const taken = board.claims();
  const isFree = (task: Task) => !taken.clashWith(task);
  const free = ready.find(isFree);
  const which = list.format.isLedger ? "lowest confirmed" : free?.isOptional ? "first optional" : "first";
  if (free) return { task: free, why: "ready", reason: `It is the ${which} task with no open blocker.` };
  const count = list.builtAhead.length;
  const early = count < aheadLimit ? ahead.find(isFree) : undefined;
  if (!early) return inProgress[0] && goOn(inProgress[0]);
  const blockers = taskNames(list.format, blockersOf(early), MOST_NAMED);
  const reason = `It waits only for the review of ${blockers}: build it ahead (${count + 1}/${aheadLimit}).`;
  return { task: early, why: "ahead", reason };
}

export function chooseNext(board: Board, config: Config): Choice {
  const choice = firstChoice(board, config);
  if (choice) return choice;
  const waits = waitsOf(board, config);
  if (board.open.length > 0) return { why: "waiting", reason: "No task can start now.", waits };
  const advice = board.list.format.isLedger ? " dtask-lint add makes a new one." : "";
  return { why: "finished", reason: `No task is open.${advice}`, waits };
}

/** Ready tasks that share no file with each other, nor with a task in progress. */
export function chooseParallel({ ready, claims }: Board): Task[] {
  const taken = claims();
  const chosen: Task[] = [];
  for (const task of ready) {
    if (taken.clashWith(task)) continue;
    taken.add(task);
    chosen.push(task);
  }
  return chosen;
}
