import { CannotCheck, Refusal } from "../base/errors.js";
import { shellWord, shown } from "../base/text.js";
import { NO_CHANGES, recordEdgeChanges } from "../edit/clear-on-disk.js";
import { reopenedEdges } from "../edit/cleared-edges.js";
import { describeEdges } from "../edit/work-log.js";
import { updateFile, whileLocked } from "../edit/write.js";
import type { Context } from "../facts/context.js";
import type { Version } from "../facts/version.js";
import { DTASK } from "../formats/dtask/conventions.js";
import { doneEdges, missingEdges, type PlacedEdge } from "../formats/dtask/edges.js";
import type { Status } from "../model/status.js";
import type { Task } from "../model/task.js";
import { taskNames } from "../model/task-list.js";
import { readDisk } from "./context.js";
import { judgeDraft, withEdgeChanges, withFields } from "./draft.js";
import { warningLines } from "./findings.js";
import { type LedgerVersion, requireLedger } from "./ledger-version.js";

/** The version on disk now, if this worktree may write it. */
export async function writableVersion(context: Context, previous: Version): Promise<LedgerVersion> {
  const version = requireLedger(context, await readDisk(context, previous));
  const { untrackedIn = context.root, ledger } = version;
  if (untrackedIn === context.root) return version;
  throw new Refusal(
    `${shown(ledger.path)} is not tracked and belongs to the main checkout, so this worktree only reads it`,
    `Run the command there: add --cwd ${shown(shellWord(untrackedIn), 300)}`,
  );
}

/** Writes the ledger of the version that `change` gives. It may run again on a newer file. Call it inside `whileLocked`. */
export async function writeLedger<Result extends { after: LedgerVersion }>(
  context: Context,
  previous: LedgerVersion,
  change: (version: LedgerVersion) => Promise<Result>,
): Promise<Result> {
  let result: Result | undefined;
  await updateFile(context, previous.ledger.file.path, async () => {
    const version = await writableVersion(context, previous);
    if (version.ledger.file.path !== previous.ledger.file.path)
      throw new CannotCheck("the ledger has just been moved", "Run the command again.");
    result = await change(version);
    return result.after.ledger.file.document.source.bytes;
  });
  return result as Result;
}

export interface LedgerEdit {
  after: LedgerVersion;
  /** What a refusal calls it. Without this it is not judged. */
  action?: string;
  /** It finishes a task, so Done ids leave every `blocked_by`. */
  clears?: boolean;
  /** Present if it takes a Done back: the edges to put back besides those that auto-clear remembers. */
  returning?: PlacedEdge[];
}

/**
 * Writes what `edit` makes of the ledger as it is under the lock, with auto-clear around it: an edge whose blocker is
 * open again, by an earlier hand edit or by this one, comes back. The result's `notes` tell of edges and warnings.
 */
export function changeTasks<Change extends LedgerEdit>(
  context: Context,
  previous: LedgerVersion,
  edit: (version: LedgerVersion) => Promise<Change>,
) {
  const restore = async (version: LedgerVersion, others: PlacedEdge[] = []) => {
    const edges = (await reopenedEdges(context.repository, version.ledger)).concat(others);
    const restored = missingEdges(version.ledger, edges);
    return { edges, restored, version: await withEdgeChanges(context, version, { cleared: [], restored }) };
  };
  const draft = async (onDisk: LedgerVersion) => {
    const first = await restore(onDisk);
    const before = first.version;
    const change = await edit(before);
    const second = change.returning && (await restore(change.after, change.returning));
    const edited = second?.version ?? change.after;
    const cleared = change.clears && context.config.autoClear ? doneEdges(edited.ledger) : [];
    const after = await withEdgeChanges(context, edited, { ...NO_CHANGES, cleared });
    const warnings = change.action === undefined ? [] : await judgeDraft(context, before, after, change.action);
    const edges = { cleared, restored: first.restored.concat(second?.restored ?? []) };
    // An edge that git has put back already is forgotten too.
    const record = () =>
      recordEdgeChanges(context, edited.ledger, { cleared, restored: first.edges.concat(second?.edges ?? []) });
    return { ...change, before, after, edges, warnings, record };
  };
  return whileLocked(context, async () => {
    const { record, ...result } = await writeLedger(context, previous, draft);
    await record();
    // Each command shows the old and the new text itself, which is all that the warning on a rewording says.
    const warnings = result.warnings.filter(({ rewording }) => !rewording);
    const notes = [...describeEdges(result.edges).map((line) => [line]), ...warningLines(warnings)];
    return {
      ...result,
      notes,
      warnings: warnings.map(({ rule, message, fix, task }) => ({ rule, message, fix, task })),
    };
  });
}

/** The change that moves these tasks. A `reason` explains one status, so an earlier one goes. */
export async function withStatusSet(
  context: Context,
  version: LedgerVersion,
  tasks: Task[],
  status: Status,
  reason?: string,
) {
  const moving = tasks.filter((task) => task.status !== status);
  const after = await withFields(
    context,
    version,
    moving.map((task) => [task, { status, reason }]),
  );
  return { tasks, after, clears: status === "Done", action: `move ${taskNames(DTASK, tasks)} to ${status}` };
}
