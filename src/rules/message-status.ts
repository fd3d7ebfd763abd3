import type { Problem } from "../base/rule.js";
import { listed, quoted, shown } from "../base/text.js";
import { isClosed, isConfirmed } from "../formats/dtask/states.js";
import { type Task, taskNames } from "../formats/dtask/task.js";
import { placeIn } from "../message/read.js";
import { claimedStatus, statusField } from "../message/values.js";
import { checkpoint, completion, working } from "./examples.js";
import { fitFor, movedHere, showFit } from "./fitting.js";
import type { CommitChange, CommitRule, TaskClaim } from "./rule.js";

/** The statuses that a header allows, in words and as a test. */
function allowedBy(claim: TaskClaim): [words: string, allows: (status: Task["status"]) => boolean] {
  if (claim.kind === "checkpoint") return ["InSpec, InProgress or InReview", isConfirmed];
  if (claim.kind === "follow-up") return ["Done or Cancelled", isClosed];
  const claimed = claimedStatus(claim);
  return [claimed ?? "", (status) => status === claimed];
}

function remedy(commit: CommitChange, claim: TaskClaim, task: Task): string {
  const ledger = shown(commit.ledger?.file.path ?? "the ledger");
  if (claim.kind === "completed" && task.status === "InReview") {
    return `If it waits for review, write "Status: InReview". If it is finished, set it to Done in ${ledger} and stage that.`;
  }
  const fit = fitFor(commit, task);
  const otherHeader = fit ? `write: ${showFit(fit)}` : "commit the ledger alone, as: [Plan] <subject>";
  if (task.status === "InDraft")
    return `Have a person confirm Task#${task.id} (InSpec) before work on it is committed.`;
  const wanted = isClosed(task.status) ? undefined : claimedStatus(claim);
  return wanted
    ? `Set it to ${wanted} in ${ledger} and stage that; or, if it is not that far, ${otherHeader}`
    : `Instead, ${otherHeader}`;
}

function disagreement(commit: CommitChange, claim: TaskClaim): Problem | undefined {
  const { id, task, kind } = claim;
  const [words, allows] = allowedBy(claim);
  const place = placeIn(commit.message, claim.line);
  if (task?.status && !allows(task.status)) {
    const message = `the message says ${kind}, which means ${words}, but Task#${id} is ${task.status} in the ledger`;
    return { message, fix: remedy(commit, claim, task), place };
  }
  if (task && kind === "follow-up" && movedHere(commit, task)) {
    return {
      message: `the message says follow-up, but this commit is what closes Task#${id}`,
      fix: remedy(commit, claim, task),
      place,
    };
  }
  const stranger =
    task &&
    claim.blockers.find((blocker) => !task.blockedBy.includes(blocker) && commit.ledger?.statusOf(blocker) !== "Done");
  if (task && stranger !== undefined) {
    const fix =
      task.blockedBy.length > 0
        ? `Name its blocker: ${listed(taskNames(task.blockedBy))}.`
        : 'End the header with "- completed".';
    return { message: `the message says that Task#${stranger} blocks Task#${id}, but the ledger does not`, fix, place };
  }
  const written = statusField(claim);
  if (!written || (task?.status ? written.status === task.status : allows(written.status))) return undefined;
  const truth = task?.status ? `Task#${id} is ${task.status} in the ledger` : `${kind} means ${words}`;
  const message = `"Status:" says ${quoted(written.field.value)}, but ${truth}`;
  return { message, fix: `Write "Status: ${task?.status ?? words}".`, place: placeIn(commit.message, written.field) };
}

export const status: CommitRule = {
  id: "message/status",
  level: "error",
  readsMessageAlone: true,
  finds: "A header or Status: line that disagrees with the ledger in that commit.",
  why: "The next worker trusts the ledger and the reviewer trusts the message. They must say the same.",
  example: { before: working, wrong: { ...completion(), ...working }, right: completion() },
  *check(commit) {
    for (const claim of commit.claims) {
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
    before: { tasks: [{ id: 1, status: "Done" }] },
    wrong: completion(),
    right: { ...checkpoint, message: "[Task#1] Add login form - follow-up" },
  },
  *check({ message, claims, comparison }) {
    for (const claim of claims) {
      const { id, task, line } = claim;
      if (task?.status !== "Done" || claimedStatus(claim) !== "Done" || comparison?.earlier.statusOf(id) !== "Done")
        continue;
      const fix = `Check the id. For a later change to it, write: ${showFit({ task, kind: "follow-up" })}`;
      yield { task: id, message: `Task#${id} was Done before this commit`, fix, place: placeIn(message, line) };
    }
  },
};

export const unnamedCompletion: CommitRule = {
  id: "message/unnamed-completion",
  level: "error",
  ignoresExemptions: true,
  finds: "A task that became Done and that the header does not name. A first import of a ledger passes.",
  why: "A task that is closed in passing has no evidence and no commit of its own.",
  example: {
    before: working,
    wrong: { tasks: [{ id: 1, status: "Done" }], message: "[Plan] Tidy up" },
    right: completion(),
  },
  *check({ message, claims, finished, isSquash, ledger }) {
    // A header that names the task in another way gets message/status or message/header instead.
    const completes = claims.filter(({ kind }) => kind === "completed").map(({ id }) => id);
    const named = new Set(isSquash ? completes : message.claim?.tasks);
    const unnamed = finished.filter(({ id }) => !named.has(id));
    const [first] = unnamed;
    if (!first || !ledger) return;
    const header = showFit({ task: first, kind: "completed" });
    yield {
      task: first.id,
      message: `${listed(taskNames(unnamed.map(({ id }) => id)), 20)} became Done, which the message does not say`,
      fix:
        finished.length === 1 && named.size === 0 && !isSquash
          ? `Undo that status change, or finish the task in a commit of its own: ${header}`
          : `Undo those status changes here, and finish each task in a commit of its own, such as: ${header}`,
      place: () => ledger.placeOf(first, ["status"]),
    };
  },
};
