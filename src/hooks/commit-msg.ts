import { writeFileSync } from "node:fs";
import { CannotCheck } from "../base/errors.js";
import { findCaller } from "../git/caller.js";
import type { Repository } from "../git/repository.js";
import type { Verdict } from "../judge/judge.js";
import { hasErrors, newReport } from "../judge/report.js";
import { waysOut } from "../judge/suggest.js";
import { additionsFor, withAdditions, withTrailers } from "../message/complete.js";
import { withProof } from "../message/proof.js";
import { trailerFor } from "../message/trailers.js";
import type { Proof } from "../proof/at-commit.js";
import type { Terminal } from "../report/terminal.js";
import { TextReporter } from "../report/text.js";
import type { CommitFacts } from "../rules/rule.js";
import { type MessageFile, readMessageFile } from "../select/message-file.js";
import { type Judged, judgePending } from "./at-commit.js";
import { autoClear, endClear, noteUndoneClear } from "./auto-clear.js";
import { keepForRetry } from "./retry.js";

/** The message with what it lacks: the fields under a task header, or a `Task:` line for each task that it finishes. */
function completed({ message, claims, isSquash, isMerge, workFiles, tagFor }: CommitFacts): string {
  const [claim] = claims;
  if (claim?.source === "header" && !isSquash && !isMerge)
    return withAdditions(message, claim, additionsFor(message, claim, claim.task, workFiles));
  const implied = claims.filter(({ source }) => source === "implied");
  return withTrailers(
    message,
    implied.map(({ id, list }) => trailerFor({ id, tag: list && tagFor(list) }, "completed")),
  );
}

function complete(
  file: string,
  { message, rest, encode, reread }: MessageFile,
  { commit }: Verdict,
  proof?: Proof,
): void {
  if (message.isFixup) return;
  let text = commit ? completed(commit) : message.text;
  if (proof?.fields) text = withProof(reread(text), proof.fields);
  if (text !== message.text) writeFileSync(file, Buffer.concat([encode(text), rest]));
}

/** Runs the finished tasks' checks, once every other rule has passed. */
async function prove(judged: Judged, out: Terminal): Promise<Proof | undefined> {
  const { pending, verdict, options } = judged;
  const finishes = verdict.finished.length > 0 || verdict.commit?.claims.some(({ checks }) => checks);
  if (!finishes || !options.runsChecks || hasErrors(judged.verdict)) return undefined;
  return (await import("../proof/at-commit.js")).proveCommit(pending, verdict, options, out);
}

async function judgeMessage(repository: Repository, file: string, out: Terminal): Promise<boolean> {
  const caller = findCaller();
  const read = readMessageFile(repository, file, caller.options);
  let judged = await judgePending(repository, caller, read.message);
  if (!hasErrors(judged.verdict) && (await autoClear(judged.pending, "untracked", out)))
    judged = await judgePending(repository, caller, read.message);
  const { verdict, pending } = judged;
  const proof = await prove(judged, out).catch((error) => {
    out.line(["dim", keepForRetry(repository, caller, file, read.message.text)]);
    throw error;
  });
  const findings = [...verdict.findings, ...(proof?.findings ?? [])];
  const refused = hasErrors({ findings });
  if (refused && read.message.subject === "") {
    out.line("dtask-lint: the message is empty; nothing was committed");
    return false;
  }

  noteUndoneClear(pending, out);
  const { suggestion, notes } = await waysOut(pending.context, pending.change, verdict, judged.options);
  const checked = refused
    ? ["this commit; nothing was committed"]
    : verdict.commit || findings.length > 0
      ? ["this commit"]
      : [];
  new TextReporter(out).end(
    newReport({ findings, older: verdict.older, notes: [...verdict.notes, ...notes], checked, suggestion }),
  );
  if (!refused) complete(file, read, verdict, proof);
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
