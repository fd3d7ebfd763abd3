import type { Answer, Piece } from "../base/answer.js";
import { CannotCheck, Refusal } from "../base/errors.js";
import { quoted, shown } from "../base/text.js";
import { reopenedEdges } from "../edit/cleared-edges.js";
import { describeEdges } from "../edit/work-log.js";
import type { Context } from "../facts/context.js";
import type { MoveRequest } from "../formats/adapter.js";
import { edgesClearedBy } from "../formats/dtask/edges.js";
import type { Ledger } from "../formats/dtask/ledger.js";
import { draftMessage, EVIDENCE_PLACEHOLDER } from "../message/complete.js";
import { isConfirmed, STATUSES, STEPS, type Status, statusNamed } from "../model/status.js";
import type { Task } from "../model/task.js";
import { changeTasks, withFields } from "./change-tasks.js";
import { inColourOf, warningData, warningLines } from "./layout.js";
import type { ParsedLedger } from "./parsed-ledger.js";
import { setStatus } from "./set-status.js";
import { finalRefusal, taskId, taskToChange } from "./which-task.js";

const stepsFrom = (status: Status) => (status === "InSpec" ? [...STEPS.InSpec, "Cancelled"] : STEPS[status]);

function taskToMove(ledger: Ledger, id: number, to: Status, reason: string | undefined): Task {
  const task = taskToChange(ledger, id);
  const from = task.status;
  if (from === "Done") throw finalRefusal(id, "Done already");
  if (!stepsFrom(from).includes(to)) {
    const fault = from === to ? `is ${from} already` : `is ${from}, and ${to} is not one step from there`;
    throw new Refusal(`Task#${id} ${fault}`, `The steps open: ${stepsFrom(from).join(", ")}`);
  }
  if (from !== "Cancelled" && STATUSES.indexOf(to) < STATUSES.indexOf(from) && reason === undefined) {
    throw new Refusal(
      `Task#${id} goes back from ${from} to ${to}, which needs a reason`,
      `dtask-lint move ${id} ${to} --reason "<why>"`,
    );
  }
  return task;
}

/** A Done that no commit holds yet goes back to InReview, and the edges that it cleared come back. */
function takeDoneBack(context: Context, previous: ParsedLedger, id: number, to: Status, reason: string | undefined) {
  const edit = async (version: ParsedLedger) => {
    const { committedLedger, isFinal } = await import("./committed.js");
    const { ledger } = version;
    const task = taskToChange(ledger, id);
    if (task.status !== "Done") throw new Refusal(`Task#${id} has just become ${task.status}`, "Look at it again.");
    if (await isFinal(context, version, ledger, task.id)) throw finalRefusal(id, "Done, which is final");
    if (to !== "InReview") {
      const fix = `Until that is committed, it can go back one step: dtask-lint move ${id} InReview`;
      throw new Refusal(`Task#${id} is Done${to === "Done" ? " already" : ""}`, fix);
    }
    const after = await withFields(context, version, [[task, { status: to, reason }]]);
    const committed = await committedLedger(context, version, ledger);
    const edges = [
      ...(committed ? edgesClearedBy(ledger, committed) : []),
      ...(await reopenedEdges(context.repository, after.ledger)),
    ];
    const returning = edges.filter(({ blocker }) => blocker === id);
    const finished = returning.find((edge) => ledger.statusOf(String(edge.task)) === "Done")?.task;
    if (finished === undefined) return { tasks: [task], after, returning };
    const fix = `Take that back first: dtask-lint move ${finished} InReview`;
    throw new Refusal(`Task#${finished} waited for Task#${id}, and is Done too`, fix);
  };
  // The rules would take this for the reopening of a finished task.
  return changeTasks(context, previous, edit, async () => []);
}

export async function moveTask(context: Context, previous: ParsedLedger, request: MoveRequest): Promise<Answer> {
  const [id, to] = [taskId(request.target, "dtask-lint move 3 InProgress"), statusNamed(request.status)];
  if (!to) throw new CannotCheck(`unknown status ${quoted(request.status)}`, `Use one of: ${STATUSES.join(", ")}`);
  if (request.next !== undefined) throw new CannotCheck("--next goes with --plan control", "Use --reason for a note.");
  const reason = request.reason?.trim() || undefined;

  const { tasks, after, changes, warnings } =
    previous.ledger.statusOf(String(id)) === "Done"
      ? await takeDoneBack(context, previous, id, to, reason)
      : await setStatus(context, previous, (ledger) => [taskToMove(ledger, id, to, reason)], to, reason);
  const [from, task] = [tasks[0]?.status, after.ledger.byId.get(String(id)) as Task];
  const message = to === "Done" ? draftMessage(task, "completed", [], EVIDENCE_PLACEHOLDER) : undefined;
  const commit =
    to === "InSpec" && !isConfirmed(from)
      ? await (await import("./confirm.js")).commitAfterConfirming(context, after, tasks)
      : undefined;

  let lines: Piece[][] = [
    [["bold", `Task#${id} `], inColourOf(from), " → ", inColourOf(to), `: ${shown(task.title ?? "")}`],
    ...describeEdges(changes).map((line) => [line]),
    ...warningLines(warnings),
    ...(commit?.needsApproval ? commit.lines : []),
  ];
  if (to === "Cancelled" && isConfirmed(from) && reason === undefined)
    lines.push(["No --reason was given, so say why in the body of the commit message."]);
  if (message !== undefined) {
    const indented = message.split("\n").map((line) => [line && `    ${shown(line, 1000)}`]);
    const advice = `Commit it with dtask-lint done ${id}, or with this message and your own evidence in it:`;
    lines = [...lines, [], [advice], [], ...indented];
  }
  const { cleared } = changes;
  const restored = changes.restored.map(({ task, blocker }) => ({ task, blocker }));
  return {
    lines,
    data: {
      id,
      from,
      to,
      task: task.data,
      cleared,
      restored,
      message,
      commit: commit?.command,
      warnings: warningData(warnings),
    },
  };
}
