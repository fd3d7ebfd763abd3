import { readFileSync, writeFileSync } from "node:fs";
import { CannotCheck } from "../base/errors.js";
import { baselineOf } from "../facts/baseline.js";
import { bookkeepingTest } from "../facts/file-kinds.js";
import type { Repository } from "../git/repository.js";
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
  const { context, subject } = pending;
  const [task, ...others] = (await baselineOf(context, subject)).finished;
  if (!task || others.length > 0) return true;
  const isBookkeeping = bookkeepingTest(context.config, [subject.after, ...subject.parents]);
  const draft = draftMessage(task, "completed", subject.files?.filter((path) => !isBookkeeping(path)) ?? [], "");
  writeFileSync(file, Buffer.concat([Buffer.from(`${draft}\n`), readFileSync(file)]));
  return true;
}
