import { readCommitState } from "../facts/state.js";
import { doneEdges, type EdgeChanges, edgesTakenBack, withEdges } from "../formats/dtask/edges.js";
import type { Ledger } from "../formats/dtask/ledger.js";
import { stage, storeBlob } from "../git/index-file.js";
import { isIgnored, isReplaying } from "../git/repository.js";
import type { Pending } from "../select/pending.js";
import { type FoundFile, findFile } from "../snapshot/snapshot.js";
import { type Marker, removeMarker, writeMarker } from "./marker.js";
import { findWorkLog, withLogLines } from "./work-log.js";
import { writablePath } from "./write.js";

/** An amend that takes a Done back gets the edges back that the amended commit cleared. */
async function takenBack({ context, subject, head }: Pending, ledger: Ledger): Promise<EdgeChanges["restored"]> {
  const [parent] = subject.parents;
  if (head === undefined || !parent?.ledger || parent.commit === head) return [];
  const { ledger: amended } = await readCommitState(context, head, subject.after);
  return amended ? edgesTakenBack(parent.ledger, amended, ledger) : [];
}

function mayEdit({ context: { repository }, subject: { after, files } }: Pending, ledger: Ledger): boolean {
  if (after.untrackedIn === undefined) return files?.includes(ledger.file.path) ?? false;
  return (
    after.untrackedIn === repository.root &&
    isIgnored(repository, ledger.path) &&
    writablePath(repository.root, ledger.path) !== undefined
  );
}

/** A commit that only adds Done ids would be left empty. */
function undoesCommit({ subject: { parents, files } }: Pending, text: string): boolean {
  return files?.length === 1 && parents[0]?.ledger?.file.document?.source.text === text;
}

/**
 * Auto-clear, first half: edits the staged ledger and work log, and nothing on disk, as the commit may still be refused.
 * Returns whether it took care of the Done ids.
 */
export async function clearStaged(pending: Pending): Promise<boolean> {
  const { repository, config } = pending.context;
  const { ledger, snapshot, untrackedIn } = pending.subject.after;
  if (!config.autoClear || !ledger?.isWhole) return false;
  const isMerge = pending.subject.parents.length > 1;
  const done = isMerge ? [] : doneEdges(ledger);
  const changes = {
    cleared: done.length > 0 && isReplaying(repository) ? [] : done,
    restored: await takenBack(pending, ledger),
  };
  if (changes.cleared.length + changes.restored.length === 0 || !mayEdit(pending, ledger)) return false;
  const edited = untrackedIn === undefined ? withEdges(ledger, changes) : undefined;
  if (edited !== undefined && changes.restored.length === 0 && undoesCommit(pending, edited)) return false;

  const staged: Marker["staged"] = [];
  const add = ({ path, entry: { mode, id } }: FoundFile, text: string) => {
    if (mode && id) staged.push({ path, mode, before: id, after: storeBlob(repository, text) });
  };
  if (edited !== undefined) add(ledger.file, edited);
  const workLog = await findWorkLog(repository.root, config.workLog);
  const trackedLog = workLog === undefined ? undefined : await findFile(snapshot, workLog);
  const log = trackedLog && (await snapshot.read(trackedLog.path, trackedLog.entry));
  if (trackedLog && log?.isUtf8) add(trackedLog, withLogLines(log.text, changes));

  // The marker comes first: an edited index without one could not be put back.
  writeMarker(repository, {
    ...changes,
    head: pending.head,
    ledger: ledger.path,
    isUntracked: untrackedIn !== undefined,
    workLog,
    staged,
  });
  try {
    stage(
      repository,
      staged.map(({ path, mode, after }) => ({ path, mode, id: after })),
    );
  } catch (error) {
    removeMarker(repository);
    throw error;
  }
  return changes.cleared.length > 0;
}
