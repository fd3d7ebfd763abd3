import { atTop } from "../base/source.js";
import { counted, listed, quoted, shown } from "../base/text.js";
import type { Config } from "../config/config.js";
import { statusMoved } from "../model/compare.js";
import { isOpen } from "../model/status.js";
import { statusWord, type Task } from "../model/task.js";
import { type Conventions, taskName, taskNames } from "../model/task-list.js";
import { ledger } from "./examples.js";
import { at, type ChangeFacts, type ChangeRule, type TaskProblem } from "./rule.js";

const MOST_NAMED = 30;
/** So many finished tasks at once are a slip, and no decision. */
const MASS = 10;

const severityOf = (format: Conventions, count: number) => (format.isLasting && count >= MASS ? "error" : undefined);

const waiverHint = ({ waivers }: Config, { aliases }: Conventions, rule: string) =>
  waivers ? ` If you mean it, add "Waive: ${aliases?.[rule] ?? rule} <reason>" to the message.` : "";

/** Whoever reads of a loss cannot look the task up any more, so its title is given. */
function lostFinished({ format, config, comparison, before, isRemoved }: ChangeFacts): TaskProblem | undefined {
  const lost = comparison.lost.filter(({ status }) => status === "Done");
  const [first] = lost;
  if (!first || !before) return undefined;
  const names = lost.map(({ id, title = "" }) => `${id} "${shown(title, 50)}"`.trim());
  const what = `${counted(lost.length, "finished task")} ${lost.length === 1 ? "is" : "are"} gone`;
  return {
    message: `${what}${isRemoved ? " with the whole list" : ""}: ${listed(names, 3)}`,
    fix: `Put back what is missing.${waiverHint(config, format, "change/task-lost")}`,
    task: lost.length === 1 ? first.id || undefined : undefined,
    severity: severityOf(format, lost.length),
    place: () => ({ file: before.tasks.includes(first) ? before.locate(first, []).file : before.path }),
  };
}

function lostTasks({ format, comparison, before, after, isRemoved, untracked }: ChangeFacts): TaskProblem | undefined {
  const { lost } = comparison;
  // Where another task has the same id, the title tells which one is meant.
  const name = (task: Task) => taskName(format, task) + (after?.byId.has(task.id) ? ` (${quoted(task.title)})` : "");
  const names = listed(lost.map(name), MOST_NAMED);
  const file = after?.path ?? before?.path ?? "";
  const task = lost.length === 1 ? lost[0]?.id : undefined;
  const { isLedger } = format;
  if (isRemoved && (isLedger || lost.length > 0)) {
    const problem = { task, place: () => ({ file }) };
    if (untracked === "named") {
      const fix = "Keep a copy of it. From now on no commit shows what happens to its tasks.";
      return { ...problem, message: `${shown(file)} is no longer tracked`, fix, severity: "warning" };
    }
    return {
      ...problem,
      message: `${isLedger ? "the ledger" : shown(file, 200)} is gone${lost.length > 0 ? `, and with it ${names}` : ""}`,
      fix: `Restore ${shown(file, 200)} from the commit before, and keep it tracked.${isLedger && untracked ? ' To have git ignore it, name it under "ledger:" in dtask-lint.yaml.' : ""}`,
      severity: lost.length === 0 && !untracked ? "warning" : undefined,
    };
  }
  if (lost.length === 0) return undefined;
  return {
    task,
    message: `${names} ${lost.length === 1 ? "is" : "are"} gone${isLedger ? ", and in no archive" : ""}`,
    fix: `Put back what is missing.${isLedger ? " To drop a task, set it to Cancelled; to tidy up, run dtask-lint archive." : ""}`,
    ...atTop(file),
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
    before: ledger({}, {}),
    wrong: ledger({}),
    right: ledger({}, { status: "Cancelled" }),
  },
  *check(change) {
    const { format, comparison } = change;
    const problem = format.protects === "all" ? lostTasks(change) : lostFinished(change);
    if (problem) yield problem;
    const buried = comparison.changed
      .filter(({ before, after }) => after.archived && before?.archived === false && isOpen(after.status))
      .map(({ after }) => after);
    if (buried[0] && format.isLedger) {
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
    before: ledger({ status: "Done" }),
    wrong: ledger({ status: "InProgress" }),
    right: ledger({ status: "Done" }, { title: "Mend the login form" }),
  },
  *check({ format, config, comparison }) {
    const changes = comparison.changed.filter((change) => change.before?.status === "Done" && statusMoved(change));
    const fix = format.isLedger
      ? 'Set it back to Done and add a new task for what is left, or git revert the commit that finished it.\nA revert of several commits must name each of them: "This reverts commit <id>."'
      : `Mark it as finished again.${waiverHint(config, format, "change/reopened")}`;
    for (const { before = changes[0]?.after as Task, after } of changes) {
      const message = `${taskName(format, after)} was ${statusWord(before)} and is now ${statusWord(after)}`;
      // With other words or in another place, it may well be a new task.
      const isSame = before.title === after.title && (before.id === after.id || before.section === after.section);
      const severity = isSame || format.pairsBy === "id" ? severityOf(format, changes.length) : "warning";
      yield { ...at(after, "status"), message, fix, severity };
    }
  },
};
