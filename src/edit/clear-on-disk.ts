import type { Config } from "../config/config.js";
import { doneEdges, type EdgeChanges, hasEdge, missingEdges, withEdges } from "../formats/dtask/edges.js";
import { readNamedLedger } from "../formats/dtask/find.js";
import type { Ledger } from "../formats/dtask/ledger.js";
import type { Project } from "../git/repository.js";
import { overlay } from "../snapshot/overlay.js";
import { worktreeSnapshot } from "../snapshot/worktree.js";
import { rememberClears, reopenedEdges } from "./cleared-edges.js";
import { findWorkLog, withLogLines } from "./work-log.js";
import { updateFile } from "./write.js";

type LoggedProject = Project & { config: Pick<Config, "workLog"> };

export const NO_CHANGES: EdgeChanges = { cleared: [], restored: [] };

export const isEmpty = ({ cleared, restored }: EdgeChanges) => cleared.length + restored.length === 0;

/** A ledger file's text with those of the changes that it does not have yet. */
export async function textWithEdges(path: string, text: string, changes: EdgeChanges, similar?: Ledger) {
  let edited = text;
  // One kind at a time, as both may touch the same list.
  for (const kind of ["restored", "cleared"] as const) {
    if (changes[kind].length === 0) continue;
    const snapshot = overlay(undefined, new Map([[path, edited]]));
    const ledger =
      similar?.file.document?.source.text === edited ? similar : await readNamedLedger(snapshot, path, similar);
    if (!ledger?.isWhole) break;
    const edges = changes[kind].filter((edge) => hasEdge(ledger, edge) === (kind === "cleared"));
    edited = withEdges(ledger, { ...NO_CHANGES, [kind]: edges });
  }
  return edited;
}

export function ledgerTextWith(ledger: Ledger, changes: EdgeChanges): Promise<string> {
  return textWithEdges(ledger.file.path, ledger.file.document?.source.text ?? "", changes, ledger);
}

export function ledgerOnDisk(project: Project, path: string, previous?: Ledger) {
  return readNamedLedger(worktreeSnapshot(project), path, previous);
}

/** What auto-clear has to do to a ledger on disk. */
export async function dueEdgeChanges({ repository }: Project, ledger: Ledger): Promise<EdgeChanges> {
  return { cleared: doneEdges(ledger), restored: missingEdges(ledger, await reopenedEdges(repository, ledger)) };
}

/** Notes in the work log and in auto-clear's memory that these edges have changed. `ledger` still has the cleared ones. */
export async function recordEdgeChanges(project: LoggedProject, ledger: Ledger, changes: EdgeChanges): Promise<void> {
  if (isEmpty(changes)) return;
  await rememberClears(project.repository, ledger, changes);
  await logOnDisk(project, await findWorkLog(project.root, project.config.workLog), changes);
}

/** Changes the edges that `choose` picks from the ledger as it is on disk at that moment. Call it inside `whileLocked`. */
export async function changeEdgesOnDisk(
  project: LoggedProject,
  path: string,
  choose: (project: Project, ledger: Ledger) => EdgeChanges | Promise<EdgeChanges>,
  previous?: Ledger,
): Promise<EdgeChanges> {
  let changes = NO_CHANGES;
  let ledger: Ledger | undefined;
  await updateFile(project, path, async () => {
    ledger = await ledgerOnDisk(project, path, previous);
    changes = ledger?.isWhole ? await choose(project, ledger) : NO_CHANGES;
    return ledger && !isEmpty(changes) ? ledgerTextWith(ledger, changes) : undefined;
  });
  if (ledger) await recordEdgeChanges(project, ledger, changes);
  return changes;
}

export async function logOnDisk(project: Project, workLog: string | undefined, changes: EdgeChanges): Promise<void> {
  if (workLog === undefined) return;
  await updateFile(project, workLog, (log) => {
    // A log is made for cleared edges only, and one in another encoding is left alone.
    const mayWrite = log ? log.isUtf8 : changes.cleared.length > 0;
    return mayWrite ? withLogLines(log?.text ?? "", changes) : undefined;
  });
}
