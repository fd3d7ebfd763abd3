// Auto-clear in a commit. Like a formatter, it edits the disk and the index together, so that the two still differ by
// the user's own hunks and no more.
import {
  blockerStatus,
  doneEdges,
  type EdgeChanges,
  edgeKey,
  edgesClearedBy,
  hasEdge,
  missingEdges,
  type PlacedEdge,
  placed,
} from "../formats/dtask/edges.js";
import { readNamedLedger } from "../formats/dtask/find.js";
import type { Ledger } from "../formats/dtask/ledger.js";
import { type IndexEntry, indexEntry, inLastingIndex, readBlob, stage, storeBlob } from "../git/index-file.js";
import { isIgnored, isReplaying } from "../git/repository.js";
import { isOpen } from "../model/status.js";
import type { Pending } from "../select/pending.js";
import { GitSnapshot } from "../snapshot/git.js";
import { findFile } from "../snapshot/snapshot.js";
import { isEmpty, ledgerOnDisk, ledgerTextWith, NO_CHANGES } from "./clear-on-disk.js";
import { CLEARS, rememberClears, reopenedEdges } from "./cleared-edges.js";
import { hasEditsSetAside } from "./set-aside.js";
import { type FileEdit, revertEdits, UNDO, type Undo } from "./undo-clear.js";
import { findWorkLog, withLogLines } from "./work-log.js";
import { updateFile, whileLocked, writablePath } from "./write.js";

/** The edges that may have to come back. An amended commit tells what it cleared, wherever it was made. */
async function edgesToReturn({ context, change, head }: Pending, ledger: Ledger): Promise<PlacedEdge[]> {
  const remembered = await reopenedEdges(context.repository, ledger);
  const [parent] = change.parents;
  const before = parent?.ledgers.find(({ path }) => path === ledger.path);
  if (head === undefined || !before || parent?.commit === head) return remembered;
  const amended = await readNamedLedger(GitSnapshot.of(context.repository.objects, head), ledger.path, ledger);
  const cleared = amended ? edgesClearedBy(amended, before) : [];
  return remembered.concat(cleared.filter((edge) => isOpen(blockerStatus(ledger, edge))));
}

/** A ledger that is no part of the commit is neither edited nor added. */
function mayEdit({ context: { repository }, change: { after, files } }: Pending, ledger: Ledger): boolean {
  if (after.untrackedIn === undefined) return files?.includes(ledger.file.path) ?? false;
  return (
    after.untrackedIn === repository.root &&
    isIgnored(repository, ledger.path) &&
    writablePath(repository.root, ledger.path) !== undefined
  );
}

/** If all that a commit does is to add Done ids to a `blocked_by`, clearing them would leave it empty. */
function emptiesCommit({ change: { parents, files } }: Pending, text: string): boolean {
  return files?.length === 1 && !!parents[0]?.ledgers.some(({ file }) => file.document?.source.text === text);
}

/** Writes files and index entries, and notes in `undo` how to take each back. */
function writerFor({ context }: Pending, undo: Undo) {
  const { repository } = context;
  const ids = new Map<string, string>();
  const idOf = (text: string) => ids.get(text) ?? (ids.set(text, storeBlob(repository, text)).get(text) as string);
  type Edited = Pick<FileEdit, "path" | "isLog" | "cleared" | "restored">;
  type Rewrite = (text: string | undefined) => Promise<[Edited, string] | undefined>;
  const staged: [IndexEntry, FileEdit][] = [];
  return {
    inIndex(edited: Edited, { mode, id }: Partial<IndexEntry>, before: string, after: string): void {
      if (!mode || !id || before === after) return;
      ids.set(before, id);
      const edit = { ...edited, isStaged: true, before: id, after: idOf(after) };
      staged.push([{ path: edit.path, mode, id: edit.after }, edit]);
    },
    async onDisk(path: string, change: Rewrite): Promise<void> {
      let edit: FileEdit | undefined;
      const isWritten = await updateFile(context, path, async (file) => {
        const [edited, text] = (file?.isUtf8 !== false && (await change(file?.text))) || [];
        if (!edited || text === undefined || text === (file?.text ?? "")) return undefined;
        edit = { ...edited, isStaged: false, before: file && idOf(file.text), after: idOf(text) };
        return text;
      });
      if (isWritten && edit) undo.edits.push(edit);
    },
    /** The index comes last: if the hook is killed before, the next commit finds the same work to do. */
    finish(): void {
      stage(
        repository,
        staged.map(([entry]) => entry),
      );
      undo.edits.push(...staged.map(([, edit]) => edit));
      inLastingIndex(repository, () => {
        const entries = staged.flatMap(([entry, edit]) => {
          // A log that is not among the commit's paths may have staged lines of its own.
          const own = edit.isLog ? indexEntry(repository, entry.path) : entry;
          if (!own || own === entry) return own ?? [];
          return { ...own, id: idOf(withLogLines(readBlob(repository, own.id), edit)) };
        });
        stage(repository, entries);
      });
    },
  };
}

/** What auto-clear has to do to a ledger of the commit, if it has anything to do and that is safe. */
async function planClear(pending: Pending, ledger: Ledger) {
  const { repository } = pending.context;
  const done = pending.change.parents.length > 1 ? [] : doneEdges(ledger);
  const returning = await edgesToReturn(pending, ledger);
  if (done.length + returning.length === 0) return undefined;

  const cleared = done.length > 0 && isReplaying(repository) ? [] : placed(ledger, done);
  const changes = mayEdit(pending, ledger) ? { cleared, restored: missingEdges(ledger, returning) } : NO_CHANGES;
  const text = await ledgerTextWith(ledger, changes);
  if (changes.restored.length === 0 && changes.cleared.length > 0 && emptiesCommit(pending, text)) return undefined;
  const onDisk = await ledgerOnDisk(pending.context, ledger.path, ledger);
  if (onDisk?.isWhole === false || hasEditsSetAside(repository, ledger.file.path)) return undefined;
  return { changes, returning, text, onDisk };
}

async function clearLedger(pending: Pending, ledger: Ledger, undo: Undo): Promise<EdgeChanges> {
  const plan = await planClear(pending, ledger);
  if (!plan) return NO_CHANGES;
  const { changes, returning, text, onDisk } = plan;
  const [{ repository, config }, { after }, { path }] = [pending.context, pending.change, ledger.file];
  const workLog = await findWorkLog(repository.root, config.workLog);

  // An edge that git has already put back, as after git restore, still loses its line in the log.
  const returned = returning.filter((edge) => isOpen(blockerStatus(onDisk ?? ledger, edge)));
  const logged = { cleared: changes.cleared, restored: returned };
  const writer = writerFor(pending, undo);
  if (after.untrackedIn === undefined) {
    const before = ledger.file.document?.source.text ?? "";
    writer.inIndex({ path, isLog: false, ...changes }, ledger.file.entry, before, text);
  }
  await rememberClears(repository, ledger, { ...NO_CHANGES, cleared: changes.cleared });
  if (workLog !== undefined && !isEmpty(logged) && !hasEditsSetAside(repository, workLog)) {
    const tracked = await findFile(after.snapshot, workLog);
    const log = tracked && (await after.snapshot.read(tracked.path, tracked.entry));
    const edited = { path: tracked?.path ?? workLog, isLog: true, ...logged };
    if (tracked && log?.isUtf8) writer.inIndex(edited, tracked.entry, log.text, withLogLines(log.text, logged));
    await writer.onDisk(edited.path, async (now) => [edited, withLogLines(now ?? "", logged)]);
  }
  let restoredOnDisk: PlacedEdge[] = [];
  await writer.onDisk(path, async (now) => {
    const isSame = now === onDisk?.file.document?.source.text;
    const current = isSame ? onDisk : await ledgerOnDisk(pending.context, ledger.path, ledger);
    if (!current?.isWhole) return undefined;
    const stillDone = changes.cleared.filter((edge) => blockerStatus(current, edge) === "Done");
    restoredOnDisk = missingEdges(current, returning);
    const edges = { cleared: stillDone.filter((edge) => hasEdge(current, edge)), restored: restoredOnDisk };
    return [{ path, isLog: false, ...edges }, await ledgerTextWith(current, edges)];
  });
  writer.finish();
  await rememberClears(repository, ledger, { ...NO_CHANGES, restored: returned });
  const restored = new Map([...changes.restored, ...restoredOnDisk].map((edge) => [edgeKey(edge), edge]));
  return { cleared: changes.cleared, restored: [...restored.values()] };
}

/** Clears Done blockers from a ledger of the commit, and restores those that are open again. All is done, or nothing. */
export async function clearStaged(pending: Pending, ledger: Ledger): Promise<EdgeChanges> {
  const { repository, config } = pending.context;
  if (!config.autoClear || !ledger.isWhole) return NO_CHANGES;
  return whileLocked(pending.context, async () => {
    const undo: Undo = { head: pending.head, edits: [], clears: CLEARS.read(repository) ?? [] };
    try {
      const changes = await clearLedger(pending, ledger, undo);
      const earlier = UNDO.read(repository) ?? { ...undo, edits: [] };
      if (undo.edits.length > 0) UNDO.write(repository, { ...earlier, edits: [...earlier.edits, ...undo.edits] });
      return changes;
    } catch (error) {
      await revertEdits(repository, undo);
      throw error;
    }
  });
}
