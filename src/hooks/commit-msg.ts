import { writeFileSync } from "node:fs";
import { CannotCheck } from "../base/errors.js";
import { findCaller } from "../git/caller.js";
import type { Repository } from "../git/repository.js";
import type { Verdict } from "../judge/judge.js";
import { newReport } from "../judge/report.js";
import { suggestMessage } from "../judge/suggest.js";
import { additionsFor, withAdditions } from "../message/complete.js";
import type { Terminal } from "../report/terminal.js";
import { TextReporter } from "../report/text.js";
import { type MessageFile, readMessageFile } from "../select/message-file.js";
import { isRefused, judgePending } from "./at-commit.js";
import { autoClear, endClear, noteUndoneClear } from "./auto-clear.js";
import { keepForRetry } from "./retry.js";

function complete(file: string, { message, rest }: MessageFile, { commit }: Verdict): void {
  const claim = commit?.isSquash ? undefined : commit?.claims[0];
  if (!commit || !claim) return;
  const text = withAdditions(message, claim, additionsFor(message, claim, claim.task, commit.workFiles));
  if (text !== message.text) writeFileSync(file, Buffer.concat([Buffer.from(text), rest]));
}

async function judgeMessage(repository: Repository, file: string, out: Terminal): Promise<boolean> {
  const caller = findCaller();
  const read = readMessageFile(repository, file, caller.options);
  let judged = await judgePending(repository, caller, read.message);
  if (!isRefused(judged) && (await autoClear(judged.pending, "untracked", out)))
    judged = await judgePending(repository, caller, read.message);
  const { verdict, pending } = judged;
  const refused = isRefused(judged);
  if (refused && read.message.subject === "") {
    out.line("dtask-lint: the message is empty; nothing was committed");
    return false;
  }

  noteUndoneClear(pending, out);
  const { older, notes } = verdict;
  const findings = [...verdict.ofFiles, ...verdict.ofStep];
  const checked = refused
    ? ["this commit; nothing was committed"]
    : pending.subject.after.ledger || findings.length > 0
      ? ["this commit"]
      : [];
  new TextReporter(out).end(newReport({ findings, older, notes, checked, suggestion: suggestMessage(verdict) }));
  if (!refused) complete(file, read, verdict);
  else out.line(["dim", keepForRetry(repository, caller, file, read.message.text)]);
  return !refused;
}

export async function commitMsg(repository: Repository, [file]: string[], out: Terminal): Promise<boolean> {
  if (file === undefined)
    throw new CannotCheck(
      "commit-msg needs the message's file",
      'Pass on git\'s argument: dtask-lint hook commit-msg "$1"',
    );
  let passes = false;
  try {
    passes = await judgeMessage(repository, file, out);
    return passes;
  } finally {
    await endClear(repository, passes, out);
  }
}
