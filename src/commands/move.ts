import type { Answer, Piece } from "../base/answer.js";
import { CannotCheck, Refusal } from "../base/errors.js";
import { quoted, shown } from "../base/text.js";
import { reopenedEdges } from "../edit/cleared-edges.js";
import type { Context } from "../facts/context.js";
import type { MoveRequest } from "../formats/adapter.js";
import { edgesClearedBy } from "../formats/dtask/edges.js";
import { draftMessage, EVIDENCE_PLACEHOLDER } from "../message/complete.js";
import { isConfirmed, STATUSES, STEPS, type Status, statusNamed } from "../model/status.js";
import type { Task } from "../model/task.js";
import { changeTasks, type LedgerEdit, withStatusSet } from "./edit-ledger.js";
import { inColourOf } from "./layout.js";
import type { LedgerVersion } from "./ledger-version.js";
import { closedTask, taskId, taskToChange } from "./which-task.js";

const stepsFrom = (status: Status) => (status === "InSpec" ? [...STEPS.InSpec, "Cancelled"] : STEPS[status]);

function expectOneStep({ repository }: Context, id: number, from: Status, to: Status, reason: string | undefined) {
  if (!stepsFrom(from).includes(to)) {
    const problem = from === to ? `is ${from} already` : `is ${from}, and ${to} is not one step from there`;
    const canFinish = to === "Done" && isConfirmed(from) && repository;
    const shorterWay = canFinish ? `\nTo finish and commit it at once: dtask-lint done ${id}` : "";
    throw new Refusal(`Task#${id} ${problem}`, `The steps open: ${stepsFrom(from).join(", ")}${shorterWay}`);
  }
  if (from !== "Cancelled" && STATUSES.indexOf(to) < STATUSES.indexOf(from) && reason === undefined) {
    throw new Refusal(
      `Task#${id} goes back from ${from} to ${to}, which needs a reason`,
      `dtask-lint move ${id} ${to} --reason "<why>"`,
    );
  }
}

/** A Done that no commit holds yet goes back to InReview, and the edges that it cleared come back. */
async function takeDoneBack(context: Context, version: LedgerVersion, task: Task, to: Status, reason?: string) {
  const { committedLedger, isFinal } = await import("./committed.js");
  const [{ ledger }, id] = [version, Number(task.id)];
  if (await isFinal(context, version, ledger, task.id)) throw closedTask(id, "Done, which is final");
  if (to !== "InReview") {
    const fix = `Until that is committed, it can go back one step: dtask-lint move ${id} InReview`;
    throw new Refusal(`Task#${id} is Done${to === "Done" ? " already" : ""}`, fix);
  }
  const { after } = await withStatusSet(context, version, [task], to, reason);
  const committed = await committedLedger(context, version, ledger);
  const edges = [
    ...(committed ? edgesClearedBy(ledger, committed) : []),
    ...(await reopenedEdges(context.repository, after.ledger)),
  ];
  const returning = edges.filter(({ blocker }) => blocker === id);
  const finished = returning.find((edge) => ledger.statusOf(String(edge.task)) === "Done")?.task;
  // It has no `action`, as the rules would take it for the reopening of a finished task.
  if (finished === undefined) return { tasks: [task], after, returning };
  const fix = `Take that back first: dtask-lint move ${finished} InReview`;
  throw new Refusal(`Task#${finished} waited for Task#${id}, and is Done too`, fix);
}

export async function moveTask(context: Context, previous: LedgerVersion, request: MoveRequest): Promise<Answer> {
  const [id, to] = [taskId(request.target, "dtask-lint move 3 InProgress"), statusNamed(request.status)];
  if (!to) throw new CannotCheck(`unknown status ${quoted(request.status)}`, `Use one of: ${STATUSES.join(", ")}`);
  if (request.next !== undefined) throw new CannotCheck("--next goes with --plan control", "Use --reason for a note.");
  const reason = request.reason?.trim() || undefined;

  const move = async (version: LedgerVersion): Promise<LedgerEdit & { tasks: Task[] }> => {
    const task = taskToChange(version.ledger, id);
    if (task.status === "Done" && previous.ledger.statusOf(task.id) !== "Done") throw closedTask(id, "Done already");
    if (task.status === "Done") return takeDoneBack(context, version, task, to, reason);
    expectOneStep(context, id, task.status, to, reason);
    return withStatusSet(context, version, [task], to, reason);
  };
  const { tasks, after, edges, notes, warnings } = await changeTasks(context, previous, move);
  const [from, task] = [tasks[0]?.status, after.ledger.byId.get(String(id)) as Task];
  const message = to === "Done" ? draftMessage(task, "completed", [], EVIDENCE_PLACEHOLDER) : undefined;
  const confirms = to === "InSpec" && !isConfirmed(from);
  const commit = confirms
    ? await (await import("./confirm.js")).commitAfterConfirming(context, after, tasks)
    : undefined;

  const lines: Piece[][] = [
    [["bold", `Task#${id} `], inColourOf(from), " → ", inColourOf(to), `: ${shown(task.title ?? "")}`],
    ...notes,
    ...(commit?.needsApproval ? commit.lines : []),
  ];
  if (to === "Cancelled" && isConfirmed(from) && reason === undefined)
    lines.push(["No --reason was given, so say why in the body of the commit message."]);
  if (message !== undefined && context.repository) {
    const advice = `Commit it with dtask-lint done ${id}, or with this message and your own evidence in it:`;
    lines.push([], [advice], [], ...message.split("\n").map((line) => [line && `    ${shown(line, 1000)}`]));
  }
  const [{ cleared }, restored] = [edges, edges.restored.map(({ task, blocker }) => ({ task, blocker }))];
  return {
    lines,
    data: { id, from, to, task: task.data, cleared, restored, message, commit: commit?.command, warnings },
  };
}
