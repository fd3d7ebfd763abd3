import { type EdgeChanges, withEdges } from "../ledger/edges.js";
import { findLedger, type LedgerSearch } from "../ledger/find.js";
import type { Ledger } from "../ledger/ledger.js";
import { DiskSnapshot } from "../snapshot/disk.js";
import { withLogLines } from "./work-log.js";
import { updateFile, type Workplace } from "./write.js";

export const NO_CHANGES: EdgeChanges = { cleared: [], restored: [] };

/** Changes the edges that `choose` picks from the ledger as it is on disk at that moment. Call it inside `whileLocked`. */
export async function changeEdgesOnDisk(
  workplace: Workplace,
  path: string,
  choose: (ledger: Ledger) => EdgeChanges,
  like?: LedgerSearch,
): Promise<EdgeChanges> {
  let changes = NO_CHANGES;
  await updateFile(workplace, path, async () => {
    const { ledger } = await findLedger(new DiskSnapshot(workplace.root), { named: [path], orUsual: false }, like);
    changes = ledger?.isWhole ? choose(ledger) : NO_CHANGES;
    return ledger?.isWhole ? withEdges(ledger, changes) : undefined;
  });
  return changes;
}

export async function logOnDisk(
  workplace: Workplace,
  workLog: string | undefined,
  changes: EdgeChanges,
): Promise<void> {
  if (workLog === undefined) return;
  await updateFile(workplace, workLog, (log) =>
    (log?.isUtf8 ?? changes.cleared.length > 0) ? withLogLines(log?.text ?? "", changes) : undefined,
  );
}
