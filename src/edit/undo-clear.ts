import { join } from "node:path";
import { removeFile } from "../base/files.js";
import type { EdgeChanges, PlacedEdge } from "../formats/dtask/edges.js";
import { commitId } from "../git/commits.js";
import { indexEntry, readBlob, stage, storeBlob } from "../git/index-file.js";
import type { Repository } from "../git/repository.js";
import { textWithEdges } from "./clear-on-disk.js";
import { CLEARS, type Clear } from "./cleared-edges.js";
import { hasEditsSetAside } from "./set-aside.js";
import { stateFile } from "./state-file.js";
import { withLogLines } from "./work-log.js";
import { updateFile, whileLocked } from "./write.js";

/** One edit of a ledger or a work log, on disk or in the index. */
export interface FileEdit extends EdgeChanges {
  path: string;
  isLog: boolean;
  isStaged: boolean;
  cleared: PlacedEdge[];
  /** The ids of git blobs with the two texts. A log that did not exist had none before. */
  before: string | undefined;
  after: string;
}

/** What auto-clear did for the commit that is being made. */
export interface Undo {
  head: string | undefined;
  edits: FileEdit[];
  /** What was remembered before. */
  clears: Clear[];
}

/** hooks/pre-commit looks for this file: after an abandoned commit it is still there. */
export const UNDO = stateFile<Undo>("undo-clear.json", ({ edits, clears }) => [edits, clears].every(Array.isArray));

/** Another tool, such as a formatter, may have changed the text since. Its changes stay. */
async function textWithout(repository: Repository, edit: FileEdit, text: string): Promise<string> {
  if (text === readBlob(repository, edit.after)) return edit.before ? readBlob(repository, edit.before) : "";
  const inverse = { cleared: edit.restored, restored: edit.cleared };
  return edit.isLog ? withLogLines(text, inverse) : textWithEdges(edit.path, text, inverse);
}

/** Call it inside `whileLocked`. */
export async function revertEdits(repository: Repository, { edits, clears }: Undo): Promise<void> {
  const project = { root: repository.root, repository };
  for (const edit of [...edits].reverse()) {
    const entry = edit.isStaged ? indexEntry(repository, edit.path) : undefined;
    if (entry) {
      const text = await textWithout(repository, edit, readBlob(repository, entry.id));
      stage(repository, [{ ...entry, id: storeBlob(repository, text) }]);
    }
    if (edit.isStaged) continue;
    let text: string | undefined;
    await updateFile(project, edit.path, async (file) => {
      text = file?.isUtf8 ? await textWithout(repository, edit, file.text) : undefined;
      return text;
    });
    if (text === "" && edit.before === undefined) removeFile(join(repository.root, edit.path));
  }
  CLEARS.write(repository, clears);
}

/** For a commit that we refuse. Returns whether there was anything to undo. */
export async function undoClear(repository: Repository): Promise<boolean> {
  const undo = UNDO.read(repository);
  if (!undo || undo.head !== (await commitId(repository, "HEAD"))) return false;
  if (undo.edits.some(({ path }) => hasEditsSetAside(repository, path))) return false;
  await whileLocked({ root: repository.root, repository }, () => revertEdits(repository, undo));
  UNDO.remove(repository);
  return undo.edits.length > 0;
}
