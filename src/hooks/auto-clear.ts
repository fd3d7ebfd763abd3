// Auto-clear as the hooks run it, with what they say about it.

import { capped } from "../base/answer.js";
import { CannotCheck } from "../base/errors.js";
import { shown } from "../base/text.js";
import { NO_CHANGES } from "../edit/clear-on-disk.js";
import { clearStaged } from "../edit/clear-staged.js";
import { UNDO, undoClear } from "../edit/undo-clear.js";
import { describeEdges } from "../edit/work-log.js";
import { hasEdge } from "../formats/dtask/edges.js";
import type { Ledger } from "../formats/dtask/ledger.js";
import type { Repository } from "../git/repository.js";
import type { Terminal } from "../report/terminal.js";
import type { Pending } from "../select/pending.js";

const MOST_LINES = 20;

/** A correct commit goes ahead without auto-clear, so a failure is a note. */
export async function notingFailure<Value>(out: Terminal, step: Promise<Value>): Promise<Value | undefined> {
  try {
    return await step;
  } catch (error) {
    if (!(error instanceof CannotCheck || (error instanceof Error && "syscall" in error))) throw error;
    out.line(
      ["yellow", "dtask-lint: auto-clear stopped: "],
      `${error.message}. Nothing is lost; dtask-lint --fix finishes it.`,
    );
    return undefined;
  }
}

/**
 * Clears the tracked ledgers, which pre-commit does, or the untracked ones, which are left to commit-msg as pre-commit
 * may not start for them. Returns whether anything changed.
 */
export async function autoClear(pending: Pending, which: "tracked" | "untracked", out: Terminal): Promise<boolean> {
  const { ledgers, untrackedIn } = pending.change.after;
  if ((untrackedIn === undefined) !== (which === "tracked")) return false;
  let lines: string[] = [];
  for (const ledger of ledgers)
    lines = lines.concat(describeEdges((await notingFailure(out, clearStaged(pending, ledger))) ?? NO_CHANGES));
  if (lines.length > 0) out.page(capped(lines, MOST_LINES, (line) => [line]));
  return lines.length > 0;
}

/** Says so if the ledger that is about to be committed lacks what pre-commit did to it. */
export function noteUndoneClear({ context, change, head }: Pending, out: Terminal): void {
  const undo = UNDO.read(context.repository);
  if (!undo || undo.head !== head) return;
  const isUndone = (ledger: Ledger) =>
    undo.edits.some(
      ({ path, isStaged, cleared, restored }) =>
        isStaged &&
        path === ledger.file.path &&
        (cleared.some((edge) => hasEdge(ledger, edge)) || !restored.every((edge) => hasEdge(ledger, edge))),
    );
  for (const ledger of change.after.ledgers.filter(isUndone))
    out.line(
      ["yellow", `dtask-lint: another pre-commit step undid auto-clear in ${shown(ledger.path)}. `],
      "Run that step before dtask-lint's, and not beside it.",
    );
}

/** The end of commit-msg: a refusal leaves the disk and the index as they were before pre-commit. */
export async function endClear(repository: Repository, passes: boolean, out: Terminal): Promise<void> {
  if (passes) UNDO.remove(repository);
  else if (await notingFailure(out, undoClear(repository))) out.line(["dim", "The blockers are back as they were."]);
}
