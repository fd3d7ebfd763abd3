import { quoted } from "../base/text.js";
import type { Config } from "../config/config.js";
import { DTASK } from "../formats/dtask/conventions.js";
import type { Ledger } from "../formats/dtask/ledger.js";
import { isOpen } from "../model/status.js";
import type { Task } from "../model/task.js";
import { taskNames } from "../model/task-list.js";
import { boardOf } from "./board.js";

export interface Choice {
  task?: Task;
  why: "in-progress" | "ready" | "ahead" | "waiting" | "finished";
  reason: string;
  /** With no task: what everything waits on. */
  waits: string[];
}

const MOST_NAMED = 5;
const names = (ids: readonly string[]) => taskNames(DTASK, ids, MOST_NAMED);
const idsOf = (tasks: readonly Task[]) => tasks.map(({ id }) => id);

/** What keeps the open tasks from starting. */
export function waitsOf(ledger: Ledger, { aheadLimit }: Config): string[] {
  const { inProgress, inReview, inDraft, ready, ahead, blocked, claims } = boardOf(ledger);
  const taken = claims();
  const [clash] = ready.flatMap((task) => [taken.clashWith(task) ?? []].flat().map((each) => ({ task, ...each })));
  const isDeadEnd = (task: Task, id: string) =>
    ledger.inOneCycle(task.id, id) || (ledger.statusOf(id) !== "Done" && !isOpen(ledger.statusOf(id)));
  const stuck = blocked.filter((task) => task.blockedBy.some((id) => isDeadEnd(task, id)));
  const count = ledger.builtAhead.length;
  return [
    inProgress.length > 0 && `In progress: ${names(idsOf(inProgress))}`,
    clash && `Task#${clash.task.id} shares ${quoted(clash.path)} with Task#${clash.other.id}`,
    inReview.length > 0 && `A person has to review ${names(idsOf(inReview))}`,
    ahead.length > 0 && count >= aheadLimit && `The limit on work ahead of review is reached (${count}/${aheadLimit})`,
    inDraft.length > 0 && `A person has to confirm ${names(idsOf(inDraft))}`,
    stuck.length > 0 && `A blocker of ${names(idsOf(stuck))} can never be done: run dtask-lint`,
  ].filter((wait) => typeof wait === "string");
}

function firstChoice(ledger: Ledger, { aheadLimit }: Config): Omit<Choice, "waits"> | undefined {
  const { inProgress, ready, ahead, blockersOf, claims } = boardOf(ledger);
  const goOn = (task: Task) => ({ task, why: "in-progress" as const, reason: "It is InProgress: finish it first." });
  // After a failed review, the blocker comes before what was built on it.
  const started = inProgress.find((task) => blockersOf(task).every((id) => ledger.statusOf(id) === "InReview"));
  if (started) return goOn(started);

  const taken = claims();
  const isFree = (task: Task) => !taken.clashWith(task);
  const free = ready.find(isFree);
  if (free) return { task: free, why: "ready", reason: "It is the lowest confirmed task with no open blocker." };
  const count = ledger.builtAhead.length;
  const early = count < aheadLimit ? ahead.find(isFree) : undefined;
  if (!early) return inProgress[0] && goOn(inProgress[0]);
  const reason = `It waits only for the review of ${names(blockersOf(early))}: build it ahead (${count + 1}/${aheadLimit}).`;
  return { task: early, why: "ahead", reason };
}

export function chooseNext(ledger: Ledger, config: Config): Choice {
  const choice = firstChoice(ledger, config);
  if (choice) return { ...choice, waits: [] };
  const waits = waitsOf(ledger, config);
  if (waits.length > 0) return { why: "waiting", reason: "No task can start now.", waits };
  return { why: "finished", reason: "No task is open. dtask-lint add makes a new one.", waits };
}

/** Ready tasks that share no file with each other, nor with a task in progress. */
export function chooseParallel(ledger: Ledger): Task[] {
  const { ready, claims } = boardOf(ledger);
  const taken = claims();
  const chosen: Task[] = [];
  for (const task of ready) {
    if (taken.clashWith(task)) continue;
    taken.add(task);
    chosen.push(task);
  }
  return chosen;
}
