import type { Answer, Piece } from "../base/answer.js";
import { CannotCheck } from "../base/errors.js";
import { quoted, shown } from "../base/text.js";
import { describeEdges } from "../edit/work-log.js";
import type { Context } from "../facts/context.js";
import { idNamed } from "../formats/dtask/invalid-fields.js";
import type { Ledger } from "../formats/dtask/ledger.js";
import { draftMessage, EVIDENCE_PLACEHOLDER } from "../message/complete.js";
import { isConfirmed, STATUSES, STEPS, type Status, statusNamed } from "../model/status.js";
import type { Task } from "../model/task.js";
import { inColourOf, warningData, warningLines } from "./layout.js";
import type { ParsedLedger } from "./parsed-ledger.js";
import { Refusal } from "./refusal.js";
import { setStatus } from "./set-status.js";
import type { MoveRequest } from "./source.js";

const stepsFrom = (status: Status) => (status === "InSpec" ? [...STEPS.InSpec, "Cancelled"] : STEPS[status]);

function taskToMove(ledger: Ledger, id: number, to: Status, reason: string | undefined): Task {
  const task = ledger.byId.get(String(id));
  if (!task) throw new Refusal(`there is no Task#${id}`, "dtask-lint status lists the open tasks.");
  const from = task.status;
  if (ledger.collisions.has(task.id) || !from) {
    const fault = from ? `the id ${id} stands twice` : `Task#${id} has no valid status`;
    throw new Refusal(fault, "Run dtask-lint, and mend what it reports.");
  }
  if (task.archived || from === "Done") {
    const version = task.archived ? `${from} and archived` : "Done, which is final";
    throw new Refusal(`Task#${id} is ${version}`, "Add a new task for what is left: dtask-lint add --help");
  }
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

export async function moveTask(context: Context, previous: ParsedLedger, request: MoveRequest): Promise<Answer> {
  const [id, to] = [idNamed(request.target), statusNamed(request.status)];
  if (id === undefined)
    throw new CannotCheck(`${quoted(request.target)} is not a task id`, "For example: dtask-lint move 3 InProgress");
  if (!to) throw new CannotCheck(`unknown status ${quoted(request.status)}`, `Use one of: ${STATUSES.join(", ")}`);
  if (request.next !== undefined) throw new CannotCheck("--next goes with --plan control", "Use --reason for a note.");
  const reason = request.reason?.trim() || undefined;

  const choose = (ledger: Ledger) => [taskToMove(ledger, id, to, reason)];
  const { tasks, after, changes, warnings } = await setStatus(context, previous, choose, to, reason);
  const [from, task] = [tasks[0]?.status, after.ledger.byId.get(String(id)) as Task];
  const message = to === "Done" ? draftMessage(task, "completed", [], EVIDENCE_PLACEHOLDER) : undefined;

  let lines: Piece[][] = [
    [["bold", `Task#${id} `], inColourOf(from), " → ", inColourOf(to), `: ${shown(task.title ?? "")}`],
    ...describeEdges(changes).map((line) => [line]),
    ...warningLines(warnings),
  ];
  if (to === "Cancelled" && isConfirmed(from) && reason === undefined)
    lines.push(["No --reason was given, so say why in the body of the commit message."]);
  if (message !== undefined) {
    const indented = message.split("\n").map((line) => [line && `    ${shown(line, 1000)}`]);
    lines = [...lines, [], ["Commit it with this message, and your own evidence in it:"], [], ...indented];
  }
  return {
    lines,
    data: { id, from, to, task: task.data, cleared: changes.cleared, message, warnings: warningData(warnings) },
  };
}
