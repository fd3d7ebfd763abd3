import type { Answer, Piece } from "../base/answer.js";
import { CannotCheck, Refusal } from "../base/errors.js";
import { printable, quoted, shellWord } from "../base/text.js";
import type { Context } from "../facts/context.js";
import { DTASK } from "../formats/dtask/conventions.js";
import { idNamed } from "../formats/dtask/invalid-fields.js";
import type { Ledger } from "../formats/dtask/ledger.js";
import { askGit } from "../git/run.js";
import { compareTasks } from "../model/compare.js";
import { isConfirmed } from "../model/status.js";
import type { Task } from "../model/task.js";
import { taskNames } from "../model/task-list.js";
import { committedLedger, taskVersions } from "./committed.js";
import { changeTasks, withStatusSet } from "./edit-ledger.js";
import { labelled, section, shownLine } from "./layout.js";
import type { LedgerVersion } from "./ledger-version.js";
import { changesSince, requirementLines, titleOf } from "./task-text.js";
import { changesLock, splitIds, taskToChange } from "./which-task.js";

const RANGE_MARK = /[-–~]|\.\./;
const MOST_BLOCKERS = 100;

/** The tasks that `3 5-8,10` means. A range takes the drafts in it, and passes over the rest. */
export function tasksToConfirm(ledger: Ledger, typed: readonly string[]): Task[] {
  const words = splitIds(typed);
  const tasks = words.flatMap((word) => {
    const [from, to, ...more] = word.split(RANGE_MARK).map(idNamed);
    if (from === undefined || more.length > 0 || (RANGE_MARK.test(word) && (to === undefined || to < from)))
      throw new CannotCheck(`${quoted(word)} is not a task id or a range`, "For example: dtask-lint confirm 3 5-8");
    if (to !== undefined) {
      const drafts = ledger.tasks.filter(({ id, status }) => status === "InDraft" && +id >= from && +id <= to);
      return drafts.map(({ id }) => taskToChange(ledger, Number(id)));
    }
    const task = taskToChange(ledger, from);
    if (task.status === "InDraft" || task.status === "Cancelled") return task;
    throw new Refusal(`Task#${from} is ${task.status}, so it is confirmed already`, "Leave it out.");
  });
  if (tasks.length > 0) return [...new Set(tasks)];
  throw new Refusal(
    `no task of ${quoted(words.join(" "))} is InDraft`,
    "dtask-lint status lists the tasks to confirm.",
  );
}

/** What a person confirms: each task's text, or what has changed in it since it was last confirmed. */
export async function describeConfirmation(context: Context, version: LedgerVersion, tasks: readonly Task[]) {
  const { ledger } = version;
  const history = await taskVersions(context, version, ledger, tasks, (all) => isConfirmed(all.at(-1)?.task.status));
  const blockersOf = ({ blockedBy }: Task) =>
    taskNames(
      DTASK,
      blockedBy.filter((id) => ledger.statusOf(id) !== "Done"),
      MOST_BLOCKERS,
    );
  return tasks.map((task) => {
    const earlier = history.get(task)?.find((each) => isConfirmed(each.task.status))?.task;
    const changes = earlier && changesSince(earlier, task);
    const summaries = changes?.map(({ summary }) => summary) ?? [];
    const hasOtherBlockers = blockersOf(task) !== (earlier ? blockersOf(earlier) : "");
    const lines: Piece[][] = [
      [["bold", titleOf(DTASK, task)]],
      ...(summaries.length > 0 ? section("Changed since it was confirmed", summaries) : requirementLines(task)),
      ...(hasOtherBlockers ? labelled("Blocked by", blockersOf(task) || "nothing now") : []),
      ...labelled("Reason", task.data.reason),
    ];
    return { id: Number(task.id), title: task.title, changes, lines };
  });
}

/**
 * The command that commits a confirmation. If the draft was never committed, the commit changes a locked requirement,
 * and so must name the person who confirmed it. It also takes over the reasons that have left the ledger.
 */
export async function commitAfterConfirming(context: Context, version: LedgerVersion, drafts: readonly Task[]) {
  const committed = await committedLedger(context, version, version.ledger);
  if (!committed) return undefined;
  const ids = new Set(drafts.map(({ id }) => id));
  const comparison = compareTasks(DTASK, committed, version.ledger);
  const needsApproval = comparison.changed.some(
    ({ before, after }) => ids.has(after.id) && before && changesLock(before, after, comparison),
  );
  const reasons = drafts.flatMap(({ id, data: { reason } }) =>
    typeof reason === "string" && isConfirmed(committed.statusOf(id)) ? `Task#${id}: ${shownLine(reason)}` : [],
  );
  const name = needsApproval ? askGit(context.root, ["var", "GIT_AUTHOR_IDENT"])?.replace(/ <.*/, "") : undefined;
  const paragraphs = [
    `[Plan] Confirm ${taskNames(DTASK, drafts, 5)}`,
    ...reasons,
    ...(needsApproval ? [`Approved-by: ${name ?? "<your name>"}`] : []),
  ];
  // `:/` makes git read the path from the root, so that it names this ledger in whichever folder it is run.
  const path = (context.folder || version.ledgers.length > 1 ? ":/" : "") + version.ledger.file.path;
  const words = [...paragraphs.flatMap((paragraph) => ["-m", paragraph]), "--", path];
  const command = printable(`git commit ${words.map(shellWord).join(" ")}`);
  const why = needsApproval
    ? "The last commit has the old requirement as confirmed, so this one must say who approved the change:"
    : "Commit this before work starts:";
  return { command, needsApproval, lines: [[], [why], [`  ${command}`]] as Piece[][] };
}

export async function confirmTasks(context: Context, previous: LedgerVersion, typed: string[]): Promise<Answer> {
  const { tasks, before, after, notes, warnings } = await changeTasks(context, previous, (version) =>
    withStatusSet(context, version, tasksToConfirm(version.ledger, typed), "InSpec"),
  );
  const described = await describeConfirmation(context, before, tasks);
  const commit = await commitAfterConfirming(context, after, tasks);
  return {
    lines: [
      ...described.flatMap(({ lines }) => [...lines, []]),
      [["green", "Confirmed"], ` and now InSpec: ${taskNames(DTASK, tasks)}`],
      ...notes,
      ...(commit?.lines ?? []),
    ],
    data: { confirmed: described.map(({ lines, ...task }) => task), commit: commit?.command, warnings },
  };
}
