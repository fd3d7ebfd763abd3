import { settleOldMarker } from "../edit/old-marker.js";
import { UNDO } from "../edit/undo-clear.js";
import { findCaller } from "../git/caller.js";
import type { Repository } from "../git/repository.js";
import { hasErrors, newReport } from "../judge/report.js";
import { waysOut } from "../judge/suggest.js";
import type { Terminal } from "../report/terminal.js";
import { TextReporter } from "../report/text.js";
import { judgePending } from "./at-commit.js";
import { autoClear, notingFailure } from "./auto-clear.js";

/** Refuses broken files before a message is written, and clears Done blockers. Warnings are left to commit-msg. */
export async function preCommit(repository: Repository, _args: string[], out: Terminal): Promise<boolean> {
  await notingFailure(out, settleOldMarker(repository));
  // What an abandoned commit cleared is by now part of the user's files.
  UNDO.remove(repository);

  const judged = await judgePending(repository, findCaller());
  if (!hasErrors(judged.verdict)) {
    await autoClear(judged.pending, "tracked", out);
    return true;
  }
  const { pending, verdict, options } = judged;
  const { findings, older } = verdict;
  const notes = [...verdict.notes, ...(await waysOut(pending.context, pending.change, verdict, options)).notes];
  const checked = ["the staged files; nothing was committed"];
  new TextReporter(out).end(newReport({ findings, older, notes, checked }));
  return false;
}
