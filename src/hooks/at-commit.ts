import type { Subject } from "../facts/subject.js";
import { isOpen } from "../formats/dtask/states.js";
import type { Caller } from "../git/caller.js";
import type { Repository } from "../git/repository.js";
import { judge, type Verdict } from "../judge/judge.js";
import { hasErrors } from "../judge/report.js";
import type { Message } from "../message/read.js";
import { type Pending, pendingCommit } from "../select/pending.js";

export interface Judged {
  pending: Pending;
  verdict: Verdict;
}

export function isRefused({ verdict }: Judged): boolean {
  return hasErrors({ findings: [...verdict.ofFiles, ...verdict.ofStep] });
}

function takesDoneBack({ parents: [head], after }: Subject): boolean {
  return head?.ledger?.tasks.some(({ id, status }) => status === "Done" && isOpen(after.ledger?.statusOf(id))) ?? false;
}

/** Judges the commit being made. Where nothing tells whether it amends, only what is wrong both ways is refused. */
export async function judgePending(repository: Repository, { amends }: Caller, message?: Message): Promise<Judged> {
  const attempt = async (asAmend: boolean): Promise<Judged> => {
    const pending = await pendingCommit(repository, { amends: asAmend, message });
    const verdict = await judge(pending.context, pending.subject, { filesOnly: !message });
    // The hook is about to add what this rule misses.
    return { pending, verdict: { ...verdict, ofStep: verdict.ofStep.filter(({ rule }) => rule !== "message/fields") } };
  };
  const judged = await attempt(amends === true);
  const { head, subject } = judged.pending;
  if (amends !== undefined || head === undefined || subject.parents.length > 1) return judged;
  // Only an amend may take a Done back, and pre-commit must know, to put back the blockers that it cleared.
  if (!isRefused(judged) && (message || !takesDoneBack(subject))) return judged;
  const asAmend = await attempt(true);
  return isRefused(asAmend) ? judged : asAmend;
}
