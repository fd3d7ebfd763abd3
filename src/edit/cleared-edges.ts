// Auto-clear remembers the edges that it removed, and puts them back when their blocker is open again.

import {
  blockerStatus,
  type Edge,
  type EdgeChanges,
  edgeKey,
  hasEdge,
  type PlacedEdge,
  placed,
} from "../formats/dtask/edges.js";
import { readNamedLedger } from "../formats/dtask/find.js";
import type { Ledger } from "../formats/dtask/ledger.js";
import { currentBranch } from "../git/branches.js";
import { commitId } from "../git/commits.js";
import { isIgnored, type Repository } from "../git/repository.js";
import { isOpen } from "../model/status.js";
import { GitSnapshot } from "../snapshot/git.js";
import { stateFile } from "./state-file.js";

/** One run of auto-clear, and where HEAD was at the time. */
export interface Clear {
  ledger: string;
  head: string | undefined;
  branch: string | undefined;
  edges: PlacedEdge[];
}

const MOST_CLEARS = 200;

export const CLEARS = stateFile<Clear[]>("cleared.json", (clears) => clears.every(({ edges }) => edges.every(Boolean)));

/** Remembers the edges that `changes` clears from `ledger`, and forgets those that it restores. Call it inside `whileLocked`. */
export async function rememberClears(repository: Repository | undefined, ledger: Ledger, changes: EdgeChanges) {
  const changed = new Set([...changes.cleared, ...changes.restored].map(edgeKey));
  if (!repository || changed.size === 0) return;
  const clears = (CLEARS.read(repository) ?? []).map((clear) => ({
    ...clear,
    edges: clear.edges.filter((edge) => clear.ledger !== ledger.path || !changed.has(edgeKey(edge))),
  }));
  if (changes.cleared.length > 0) {
    const [head, branch] = [await commitId(repository, "HEAD"), currentBranch(repository)];
    clears.push({ ledger: ledger.path, head, branch, edges: placed(ledger, changes.cleared) });
  }
  CLEARS.write(repository, clears.filter(({ edges }) => edges.length > 0).slice(-MOST_CLEARS));
}

/** The remembered edges whose blocker is open in `ledger` because its Done was taken back, whether they are back or not. */
export async function reopenedEdges(repository: Repository | undefined, ledger: Ledger): Promise<PlacedEdge[]> {
  const isReopened = (edge: Edge) => isOpen(blockerStatus(ledger, edge));
  const clears = (repository && CLEARS.read(repository))?.filter(
    (clear) => clear.ledger === ledger.path && clear.edges.some(isReopened),
  );
  if (!repository || !clears?.length) return [];
  const [head, branch] = [await commitId(repository, "HEAD"), currentBranch(repository)];
  const committed = await readNamedLedger(GitSnapshot.of(repository.objects, head), ledger.path, ledger);
  const isUntracked = !committed && isIgnored(repository, ledger.path);

  // On another branch the blocker was never Done, and an edge that is missing there was removed on purpose.
  const found: PlacedEdge[][] = [];
  for (const clear of clears) {
    // The work may have been carried to a new branch before it was committed.
    const isHere = clear.branch === branch || (await commitId(repository, `refs/heads/${clear.branch}`)) === clear.head;
    const isTakenBack = (edge: Edge) =>
      isUntracked ||
      blockerStatus(committed, edge) === "Done" ||
      (isHere && (clear.head === head || (committed && hasEdge(committed, edge))));
    found.push(clear.edges.filter((edge) => isReopened(edge) && isTakenBack(edge)));
  }
  return found.flat();
}
