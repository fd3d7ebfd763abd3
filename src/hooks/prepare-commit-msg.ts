import { readFileSync, writeFileSync } from "node:fs";
import { CannotCheck } from "../base/errors.js";
import { bookkeepingTest } from "../facts/file-kinds.js";
import { finishedIn, listChanges } from "../facts/list-changes.js";
import type { Repository } from "../git/repository.js";
import { configFor } from "../judge/judge.js";
import { draftMessage } from "../message/complete.js";
import { pendingCommit } from "../select/pending.js";

/** When git opens an editor on no message and the staged ledger finishes one task, writes all but the evidence. */
export async function prepareCommitMsg(repository: Repository, [file, source]: string[]): Promise<boolean> {
  if (file === undefined || (source ?? process.env.PRE_COMMIT_COMMIT_MSG_SOURCE)) return true;
  // `--no-verify` does not skip this hook, so it never refuses.
  const pending = await pendingCommit(repository).catch((error) => {
    if (!(error instanceof CannotCheck)) throw error;
  });
  if (!pending) return true;
  const { context, change } = pending;
  // Under another mode the header is the team's, and commit-msg adds the task.
  if (configFor(context, change).untagged !== "reject") return true;
  const { changes } = await listChanges(context, change);
  const [task, ...others] = finishedIn(changes).flatMap(({ list, task }) => (list.format.isLedger ? task : []));
  if (!task || others.length > 0) return true;
  const isBookkeeping = bookkeepingTest(context.config, [change.after, ...change.parents]);
  const draft = draftMessage(task, "completed", change.files?.filter((path) => !isBookkeeping(path)) ?? [], "");
  writeFileSync(file, Buffer.concat([Buffer.from(`${draft}\n`), readFileSync(file)]));
  return true;
}
