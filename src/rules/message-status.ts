import type { Problem } from "../base/rule.js";
import { listed, quoted, shown } from "../base/text.js";
import { groupBy } from "../base/values.js";
import { placeIn } from "../message/read.js";
import { trailerFor } from "../message/trailers.js";
import { claimedStatus, statusField } from "../message/values.js";
import { isClosed, isConfirmed } from "../model/status.js";
import { statusWord, type Task } from "../model/task.js";
import { taskName } from "../model/task-list.js";
import { checkpoint, completion, ledger, working } from "./examples.js";
import { backToReview, blockerOfUnstarted, type Fit, fitFor, movedHere, showFit } from "./fitting.js";
import { header, isUntagged, oneTask } from "./message-header.js";
import type { CommitFacts, CommitRule, ListedTask, TaskClaim, TaskProblem } from "./rule.js";

/** The statuses that a header allows, in words and as a test. */
function allowedBy(claim: TaskClaim): [words: string, allows: (status: Task["status"]) => boolean] {
  if (claim.kind === "checkpoint") return ["InSpec, InProgress or InReview", isConfirmed];
  if (claim.kind === "follow-up") return ["Done or Cancelled", isClosed];
  const claimed = claimedStatus(claim);
  return [claimed ?? "", (status) => status === claimed];
}

/** The header or trailer to write in place of this claim. */
function rewritten(commit: CommitFacts, { source }: TaskClaim, fit: Fit): string {
  return source === "header"
    ? showFit(commit, fit)
    : trailerFor({ id: fit.task.id, tag: commit.tagFor(fit.list) }, fit.kind);
}

function remedy(commit: CommitFacts, claim: TaskClaim, item: ListedTask): string {
  const { list, task } = item;
  const path = shown(list.path, 200);
  if (!list.format.isLedger) return `Bring ${path} up to date and stage it, or mend the line.`;
  if (claim.kind === "completed" && task.status === "InReview")
    return `If it waits for review, write "Status: InReview". If it is finished, set it to Done in ${path} and stage that.`;
  if (claim.kind === "completed" && task.status === "Done") return 'Write "Status: Done".';
  if (task.status === "InDraft")
    return `Have a person confirm Task#${task.id} (InSpec) before work on it is committed.`;
  const blocker = blockerOfUnstarted(commit, item);
  if (blocker !== undefined) return `Finish Task#${blocker} first, or name the task that this work belongs to.`;
  const fit = fitFor(commit, item);
  const other = fit ? `write: ${rewritten(commit, claim, fit)}` : "commit the ledger alone, as: [Plan] <subject>";
  const wanted = isClosed(task.status) ? undefined : claimedStatus(claim);
  return wanted
    ? `Set it to ${wanted} in ${path} and stage that; or, if it is not that far, ${other}`
    : `Instead, ${other}`;
}

function wrongKind(commit: CommitFacts, claim: TaskClaim, item: ListedTask): string | undefined {
  const { list, task } = item;
  const [words, allows] = allowedBy(claim);
  const [says, name] = [`the message says ${claim.kind}`, taskName(list.format, task)];
  if (!list.format.isLedger)
    return task.status && !allows(task.status) ? `${says}, but ${name} is ${statusWord(task)}` : undefined;
  if (task.status && !allows(task.status))
    return `${says}, which means ${words}, but ${name} is ${task.status} in the ledger`;
  if (claim.kind === "follow-up" && movedHere(commit, item)) return `${says}, but this commit is what closes ${name}`;
  const blocker = claim.kind === "checkpoint" && !commit.isSquash ? blockerOfUnstarted(commit, item) : undefined;
  return blocker && `${says}, but ${name} has not started, and cannot until Task#${blocker} is finished`;
}

function wrongAhead(
  { config, isSquash }: CommitFacts,
  claim: TaskClaim,
  { list, task }: ListedTask,
): Problem | undefined {
  const stranger = claim.blockers.find((id) => !task.blockedBy.includes(id) && list.statusOf(id) !== "Done");
  if (stranger !== undefined) {
    const blockers = listed(task.blockedBy.map((id) => `Task#${id}`));
    const fix = blockers === "" ? 'End the header with "- completed".' : `Name its blocker: ${blockers}.`;
    return { message: `the message says that Task#${stranger} blocks Task#${task.id}, but the ledger does not`, fix };
  }
  if (!claim.ahead || isSquash) return undefined;
  const { count, limit } = claim.ahead;
  const { builtAhead } = list;
  // After a rebase its blocker may be Done, and the count is then a thing of the past.
  const isStillAhead = builtAhead.includes(task);
  const isFalse = limit !== config.aheadLimit || count < 1 || count > (isStillAhead ? builtAhead.length : limit);
  if (!isFalse && (!isStillAhead || count === builtAhead.length)) return undefined;
  const truth = `${Math.max(1, builtAhead.length)}/${config.aheadLimit}`;
  const message = `the message says ahead ${count}/${limit}, but the ledger makes it ${truth}`;
  return { message, fix: `Write ${truth}.`, severity: isFalse ? undefined : "warning" };
}

function disagreement(commit: CommitFacts, claim: TaskClaim): Problem | undefined {
  const { id, list, task, kind } = claim;
  const place = placeIn(commit.message, claim.line);
  if (list && task) {
    const message = wrongKind(commit, claim, { list, task });
    if (message) return { message, fix: remedy(commit, claim, { list, task }), place };
    if (!list.format.isLedger) return undefined;
  }
  const [words, allows] = allowedBy(claim);
  const written = statusField(claim);
  // Several trailers share one "Status:" line, which can be true of one of them only.
  const isShared = claim.source !== "header" && commit.allClaims.length > 1;
  if (!written || isShared || (task?.status ? written.status === task.status : allows(written.status))) {
    const ahead = list && task && wrongAhead(commit, claim, { list, task });
    return ahead && { ...ahead, place };
  }
  const truth = task?.status ? `Task#${id} is ${task.status} in the ledger` : `${kind} means ${words}`;
  const message = `"Status:" says ${quoted(written.field.value)}, but ${truth}`;
  return { message, fix: `Write "Status: ${task?.status ?? words}".`, place: placeIn(commit.message, written.field) };
}

export const status: CommitRule = {
  id: "message/status",
  level: "error",
  readsMessageAlone: true,
  finds:
    "A header, Task: line or Status: line that disagrees with the ledger in that commit; a checkpoint of a task that is blocked and has not started.",
  why: "The next worker trusts the ledger and the reviewer trusts the message. They must say the same.",
  example: { before: working, wrong: { ...completion(), ...working }, right: completion() },
  *check(commit) {
    for (const claim of commit.allClaims) {
      const problem = disagreement(commit, claim);
      if (problem) yield { ...problem, task: claim.id };
    }
  },
};

export const alreadyDone: CommitRule = {
  id: "message/already-done",
  level: "error",
  finds: "A completion of a task that was Done in the parent.",
  why: "A task is finished once. A second completion usually has the wrong id.",
  example: {
    before: ledger({ status: "Done" }),
    wrong: completion(),
    right: { ...checkpoint, message: "[Task#1] Add login form - follow-up" },
  },
  *check(commit) {
    for (const claim of commit.allClaims) {
      const { id, list, task, line } = claim;
      if (!list || task?.status !== "Done" || claimedStatus(claim) !== "Done") continue;
      const comparison = commit.comparisonOf(list);
      if (!comparison || movedHere(commit, { list, task }) || (commit.isMerge && !commit.claims.includes(claim)))
        continue;
      yield {
        task: id,
        message: `${taskName(list.format, task)} was ${statusWord(task)} before this commit`,
        fix: `Check the id. For a later change to it, write: ${rewritten(commit, claim, { list, task, kind: "follow-up" })}`,
        place: placeIn(commit.message, line),
      };
    }
  },
};

/** The finished tasks that no claim says are Done. */
function unnamedTasks(commit: CommitFacts): ListedTask[] {
  const { claims, finished, config, isPending } = commit;
  const counts = ({ source, hasOtherEvidence }: TaskClaim) =>
    source === "implied"
      ? isPending || hasOtherEvidence
      : // A header of ours speaks for the whole commit, unless the team's headers are free.
        source === "header" || config.untagged !== "reject" || isUntagged(commit) || commit.isExempt();
  const named = groupBy(
    claims.filter((claim) => claimedStatus(claim) === "Done" && counts(claim)),
    ({ id }) => id,
  );
  return finished.filter(({ list, task }) => !named.get(task.id)?.some((claim) => (claim.list ?? list) === list));
}

function howToName(commit: CommitFacts, { list, task }: ListedTask, last: ListedTask): string {
  const finish = showFit(commit, { list, task, kind: "completed" });
  if (commit.claims.some(({ source }) => source === "implied"))
    return `Add a line for each, such as "${trailerFor({ id: task.id, tag: commit.tagFor(list) }, "completed")}". The commit-msg hook does it.`;
  if (commit.isSquash) return `List each completion in the body, with its "Evidence:" line below it: * ${finish}`;
  return commit.finished.length === 1
    ? `Undo that status change, or finish the task in a commit of its own: ${finish}`
    : `Finish each task in a commit of its own. Take the others back for now (${backToReview(commit, last.list, last.task.id)}), and stage that.`;
}

function unnamedProblem(commit: CommitFacts, unnamed: ListedTask[]): TaskProblem {
  const [first, last] = [unnamed[0], unnamed.at(-1)] as [ListedTask, ListedTask];
  const names = listed(
    unnamed.map(({ task }) => `Task#${task.id}`),
    20,
  );
  const common = { task: first.task.id, place: () => first.list.locate(first.task, ["status"]) };
  if (unnamed.every(({ task }) => commit.isReverted(task)))
    return { ...common, message: `${names} became Done again, as this commit undoes a revert`, severity: "warning" };
  const fix = howToName(commit, first, last);
  return { ...common, message: `${names} became Done, which the message does not say`, fix };
}

export const unnamedCompletion: CommitRule = {
  id: "message/unnamed-completion",
  level: "error",
  finds: "A task that became Done and that the message does not name. A first import of a ledger passes.",
  why: "A task that is closed in passing has no evidence and no commit of its own.",
  example: {
    before: working,
    wrong: { tasks: [{ id: 1, status: "Done" }], message: "[Plan] Tidy up" },
    right: completion(),
  },
  *check(commit) {
    if (commit.finished.length === 0) return;
    const { message, claims, isSquash } = commit;
    const misnamed = claims.filter((claim) => claim.task && claimedStatus(claim) !== "Done").map(({ id }) => id);
    const mentioned = new Set([...(isSquash ? [] : (message.claim?.tasks ?? [])), ...misnamed]);
    for (const [isMentioned, tasks] of groupBy(unnamedTasks(commit), ({ task }) => mentioned.has(task.id)))
      yield { ...unnamedProblem(commit, tasks), yieldsTo: isMentioned ? [header, oneTask, status] : undefined };
  },
};
