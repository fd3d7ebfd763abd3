// Version 0.1.0 cleared the index alone, and left a marker from which its post-commit hook edited the disk.

import { blockerStatus, type EdgeChanges, missingEdges } from "../formats/dtask/edges.js";
import { commitId } from "../git/commits.js";
import { indexEntry, stage } from "../git/index-file.js";
import type { Repository } from "../git/repository.js";
import { changeEdgesOnDisk, logOnDisk } from "./clear-on-disk.js";
import { stateFile } from "./state-file.js";
import { whileLocked } from "./write.js";

interface Marker extends EdgeChanges {
  head: string | undefined;
  ledger: string;
  workLog: string | undefined;
  staged: { path: string; mode: string; before: string; after: string }[];
}

const MARKER = stateFile<Marker>("clear", ({ cleared, restored, staged }) =>
  [cleared, restored, staged].every(Array.isArray),
);

/** If the marker's commit was made, the disk and the index catch up with it. If not, the index is put back. */
export async function settleOldMarker(repository: Repository): Promise<void> {
  // `git commit <path>` hands us a temporary index, so the marker waits.
  if (process.env.GIT_INDEX_FILE?.includes("next-index-")) return;
  const marker = MARKER.read(repository);
  if (marker) {
    const inHead = await Promise.all(marker.staged.map(({ path }) => repository.objects.read(`HEAD:${path}`)));
    const isCommitted =
      (await commitId(repository, "HEAD")) !== marker.head &&
      marker.staged.every(({ after }, index) => inHead[index]?.id === after);
    const entries = marker.staged.flatMap(({ path, mode, before, after }) => {
      const [from, id] = isCommitted ? [before, after] : [after, before];
      return indexEntry(repository, path)?.id === from ? { path, mode, id } : [];
    });
    stage(repository, entries);
    const project = { root: repository.root, repository, config: {} };
    if (isCommitted)
      await whileLocked(project, async () => {
        await changeEdgesOnDisk(project, marker.ledger, (_, ledger) => ({
          cleared: marker.cleared.filter((edge) => blockerStatus(ledger, edge) === "Done"),
          restored: missingEdges(ledger, marker.restored),
        }));
        await logOnDisk(project, marker.workLog, marker);
      });
  }
  MARKER.remove(repository);
}
