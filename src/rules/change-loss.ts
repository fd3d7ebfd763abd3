import { listed, quoted, shown } from "../base/text.js";
import { statusMoved } from "../model/compare.js";
import { isOpen } from "../model/status.js";
import { statusWord, type Task } from "../model/task.js";
import { type Conventions, taskName, taskNames } from "../model/task-list.js";
import { at, type ChangeFacts, type ChangeRule, type TaskProblem } from "./rule.js";

const MOST_NAMED = 30;
/** So many finished tasks at once are a slip, and no decision. */
const MASS = 10;

const severityOf = (format: Conventions, count: number) => (format.isLasting && count >= MASS ? "error" : undefined);

function lostTasks({ format, comparison, before, after, isRemoved, untracked }: ChangeFacts): TaskProblem | undefined {
  const lost = comparison.lost.filter(({ status }) => format.protects === "all" || status === "Done");
  // Where another task has the same id, the title tells which one is meant.
  const name = (task: Task) => taskName(format, task) + (after?.byId.has(task.id) ? ` (${quoted(task.title)})` : "");
  const names = listed(lost.map(name), format.protects === "all" ? MOST_NAMED : undefined);
  const file = after?.path ?? before?.path ?? "";
  const common = {
    task: lost.length === 1 ? lost[0]?.id : undefined,
    severity: severityOf(format, lost.length),
  } as const;
  const isLedger = format.traits.includes("method");
  if (isRemoved && (isLedger || lost.length > 0)) {
    const problem = { ...common, place: () => ({ file }) };
    if (untracked === "named") {
      const fix = "Keep a copy of it. From now on no commit shows what happens to its tasks.";
      return { ...problem, message: `${shown(file)} is no longer tracked`, fix, severity: "warning" };
    }
    return {
      ...problem,
      message: `${isLedger ? "the ledger" : shown(file, 200)} is gone${lost.length > 0 ? `, and with it ${names}` : ""}`,
      fix: `Restore ${shown(file, 200)} from the commit before, and keep it tracked.${isLedger && untracked ? ' To have git ignore it, name it under "ledger:" in dtask-lint.yaml.' : ""}`,
      severity: lost.length === 0 && !untracked ? "warning" : common.severity,
    };
  }
  if (lost.length === 0) return undefined;
  const verb = lost.length === 1 ? "is" : "are";
  return {
    ...common,
    message:
      format.protects === "all"
        ? `${names} ${verb} gone${isLedger ? ", and in no archive" : ""}`
        : `the finished ${names} ${verb} gone`,
    fix: `Put back what is missing.${isLedger ? " To drop a task, set it to Cancelled; to tidy up, run dtask-lint archive." : ""}`,
    place: () => ({ file, line: 1, column: 1 }),
  };
}

export const taskLost: ChangeRule = {
  id: "change/task-lost",
  level: "error",
  findsLoss: true,
  finds:
    "A task, or a whole list, that is gone and not archived; an open ledger task that was archived. A warning for a revert, an empty ledger, and one that the config names and git now ignores.",
  why: "One careless write can wipe a team's plan, and old commits then name tasks that nobody can look up.",
  example: {
    before: { tasks: [{ id: 1 }, { id: 2 }] },
    wrong: { tasks: [{ id: 1 }] },
    right: { tasks: [{ id: 1 }, { id: 2, status: "Cancelled" }] },
  },
  *check(change) {
    const { format, comparison } = change;
    const problem = lostTasks(change);
    if (problem) yield problem;
    const buried = comparison.changed
      .filter(({ before, after }) => after.archived && before?.archived === false && isOpen(after.status))
      .map(({ after }) => after);
    if (buried[0] && format.traits.includes("method")) {
      const message = `${taskNames(format, buried, MOST_NAMED)} went to an archive while still open`;
      const fix = "Move open tasks back to the ledger: only Done and Cancelled ones are archived.";
      yield { ...at(buried[0], "status"), message, fix };
    }
  },
};

export const reopened: ChangeRule = {
  id: "change/reopened",
  level: "error",
  findsLoss: true,
  finds: "A task that left Done. A warning for a revert.",
  why: "Other tasks were unblocked by it, and its evidence is on record. Done is final.",
  example: {
    before: { tasks: [{ id: 1, status: "Done" }] },
    wrong: { tasks: [{ id: 1, status: "InProgress" }] },
    right: {
      tasks: [
        { id: 1, status: "Done" },
        { id: 2, title: "Mend the login form" },
      ],
    },
  },
  *check({ format, comparison }) {
    const changes = comparison.changed.filter((change) => change.before?.status === "Done" && statusMoved(change));
    const fix = format.traits.includes("method")
      ? 'Set it back to Done and add a new task for what is left, or git revert the commit that finished it.\nA revert of several commits must name each of them: "This reverts commit <id>."'
      : "Mark it as finished again, unless the work is to be done anew.";
    for (const { before = changes[0]?.after as Task, after } of changes) {
      const message = `${taskName(format, after)} was ${statusWord(before)} and is now ${statusWord(after)}`;
      yield { ...at(after, "status"), message, fix, severity: severityOf(format, changes.length) };
    }
  },
};
