import { type EdgeChanges, withEdges } from "../formats/dtask/edges.js";
import { findLedger, type LedgerSearch } from "../formats/dtask/find.js";
import type { Ledger } from "../formats/dtask/ledger.js";
import { DiskSnapshot } from "../snapshot/disk.js";
import { withLogLines } from "./work-log.js";
import { type Project, updateFile } from "./write.js";

export const NO_CHANGES: EdgeChanges = { cleared: [], restored: [] };

/** Changes the edges that `choose` picks from the ledger as it is on disk at that moment. Call it inside `whileLocked`. */
export async function changeEdgesOnDisk(
  project: Project,
  path: string,
  choose: (ledger: Ledger) => EdgeChanges,
  previous?: LedgerSearch,
): Promise<EdgeChanges> {
  let changes = NO_CHANGES;
  await updateFile(project, path, async () => {
    const { ledger } = await findLedger(new DiskSnapshot(project.root), { named: [path], orUsual: false }, previous);
    changes = ledger?.isWhole ? choose(ledger) : NO_CHANGES;
    return ledger?.isWhole ? withEdges(ledger, changes) : undefined;
  });
  return changes;
}

export async function logOnDisk(project: Project, workLog: string | undefined, changes: EdgeChanges): Promise<void> {
  if (workLog === undefined) return;
  await updateFile(project, workLog, (log) =>
    (log?.isUtf8 ?? changes.cleared.length > 0) ? withLogLines(log?.text ?? "", changes) : undefined,
  );
}
