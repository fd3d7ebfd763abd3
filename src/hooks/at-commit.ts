import type { Change } from "../facts/change.js";
import type { Caller } from "../git/caller.js";
import type { Repository } from "../git/repository.js";
import { type JudgeOptions, judge, type Verdict } from "../judge/judge.js";
import { hasErrors } from "../judge/report.js";
import type { Message } from "../message/read.js";
import { isOpen } from "../model/status.js";
import { mayRunChecks, type Pending, pendingCommit } from "../select/pending.js";

export interface Judged {
  pending: Pending;
  verdict: Verdict;
  options: JudgeOptions;
}

function takesDoneBack({ parents: [head], after }: Change): boolean {
  return after.ledgers.some((ledger) =>
    head?.ledgers
      .find(({ path }) => path === ledger.path)
      ?.tasks.some(({ id, status }) => status === "Done" && isOpen(ledger.statusOf(id))),
  );
}

/** Judges the commit being made. Where nothing tells whether it amends, only what is wrong both ways is refused. */
export async function judgePending(repository: Repository, { amends }: Caller, message?: Message): Promise<Judged> {
  const attempt = async (asAmend: boolean): Promise<Judged> => {
    const pending = await pendingCommit(repository, { amends: asAmend, message });
    const options = { filesOnly: !message, isInHook: true, runsChecks: message && mayRunChecks(repository) };
    return { pending, verdict: await judge(pending.context, pending.change, options), options };
  };
  const judged = await attempt(amends === true);
  const { head, change } = judged.pending;
  if (amends !== undefined || head === undefined || change.parents.length > 1) return judged;
  // Only an amend may take a Done back, and pre-commit must know, to put back the blockers that it cleared.
  if (!hasErrors(judged.verdict) && (message || !takesDoneBack(change))) return judged;
  const asAmend = await attempt(true);
  return hasErrors(asAmend.verdict) ? judged : asAmend;
}
