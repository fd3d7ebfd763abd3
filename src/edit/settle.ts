import { type EdgeChanges, hasEdge } from "../formats/dtask/edges.js";
import { findLedger, type LedgerSearch } from "../formats/dtask/find.js";
import type { Ledger } from "../formats/dtask/ledger.js";
import { findCommit } from "../git/commits.js";
import { stage } from "../git/index-file.js";
import type { Repository } from "../git/repository.js";
import { GitSnapshot } from "../snapshot/git.js";
import { changeEdgesOnDisk, logOnDisk, NO_CHANGES } from "./clear-on-disk.js";
import { type Marker, readMarker, removeMarker } from "./marker.js";
import { type Project, updateFile, whileLocked } from "./write.js";

/** The changes whose cause still holds in this ledger, and that it has (`made`) or has yet to get. */
function holding(ledger: Ledger, { cleared, restored }: EdgeChanges, made: boolean): EdgeChanges {
  return {
    cleared: cleared.filter((edge) => ledger.statusOf(edge.blocker) === "Done" && hasEdge(ledger, edge) !== made),
    restored: restored.filter((edge) => ledger.statusOf(edge.blocker) !== "Done" && hasEdge(ledger, edge) === made),
  };
}

/** Each index entry that pre-commit left goes back; each that `git commit <path>` left behind HEAD catches up. */
async function settleIndex(repository: Repository, { staged }: Marker, headMoved: boolean): Promise<void> {
  const idOf = async (name: string) => (await repository.objects.read(name))?.id;
  const entries = await Promise.all(
    staged.map(async ({ path, mode, before, after }) => {
      const [inIndex, inHead] = await Promise.all([idOf(`:0:${path}`), idOf(`HEAD:${path}`)]);
      const [from, id] = headMoved && inHead === after ? [before, after] : [after, before];
      return inIndex === from && from !== id ? { path, mode, id } : [];
    }),
  );
  stage(repository, entries.flat());
}

/** The usual case needs no parsing: the file on disk is what was staged, and the commit holds what pre-commit made of it. */
async function copyCommitted(project: Project, { objects }: Repository, marker: Marker): Promise<boolean> {
  const staged = marker.staged.find(({ path }) => path === marker.ledger);
  if (!staged) return false;
  const [before, committed] = await Promise.all([objects.read(staged.before), objects.read(`HEAD:${staged.path}`)]);
  if (!before || committed?.id !== staged.after) return false;
  return updateFile(project, staged.path, (file) => (file?.bytes.equals(before.bytes) ? committed.bytes : undefined));
}

async function repeatEdit(project: Project, { objects }: Repository, marker: Marker): Promise<EdgeChanges> {
  const change = (wanted: EdgeChanges, previous?: LedgerSearch) =>
    changeEdgesOnDisk(project, marker.ledger, (ledger) => holding(ledger, wanted, false), previous);
  if (marker.isUntracked) return change(marker);
  const committed = await findLedger(GitSnapshot.of(objects, "HEAD"), { named: [marker.ledger], orUsual: false });
  const landed = committed.ledger ? holding(committed.ledger, marker, true) : NO_CHANGES;
  await change(landed, committed);
  return landed;
}

function settleDisk(repository: Repository, marker: Marker): Promise<EdgeChanges> {
  const project = { root: repository.root, repository };
  return whileLocked(project, async () => {
    const changes = (await copyCommitted(project, repository, marker))
      ? marker
      : await repeatEdit(project, repository, marker);
    await logOnDisk(project, marker.workLog, changes);
    return changes;
  });
}

/**
 * Auto-clear, second half. If the commit was made, the same edit is made on disk; if not, the index is put back.
 * Returns what the commit changed.
 */
export async function settleClear(repository: Repository): Promise<EdgeChanges> {
  const marker = readMarker(repository);
  if (!marker) return NO_CHANGES;
  const head = (await findCommit(repository, "HEAD"))?.id;
  const headMoved = head !== undefined && head !== marker.head;
  const changes = headMoved ? await settleDisk(repository, marker) : NO_CHANGES;
  await settleIndex(repository, marker, headMoved);
  removeMarker(repository);
  return changes;
}
