import type { Source } from "../base/source.js";
import { branchTrees, otherWorktrees } from "../git/branches.js";
import { isForeign, type LedgerFile } from "../ledger/file.js";
import { archiveFolder, isArchiveName, USUAL_PATHS } from "../ledger/find.js";
import { TaskSet } from "../ledger/ledger.js";
import { readLedgerText } from "../ledger/whole-file.js";
import { DiskSnapshot } from "../snapshot/disk.js";
import { GitSnapshot } from "../snapshot/git.js";
import { type FoundFile, findFile, pathIn, type Snapshot } from "../snapshot/snapshot.js";
import type { Site } from "./site.js";

const ID = /\bid["']?\s*[:=]\s*["']?(?:[Tt]ask ?)?#?(\d{1,15})/g;

/** No task in this text has a higher id, though the number may be something else's. */
function ceilingOf({ bytes }: Source): number {
  const text = bytes.toString("latin1");
  let ceiling = 0;
  for (let match = ID.exec(text); match; match = ID.exec(text)) ceiling = Math.max(ceiling, Number(match[1]));
  return ceiling;
}

/** Another branch may keep its ledger where this one used to. */
async function ledgerFilesIn(snapshot: Snapshot, paths: readonly string[]): Promise<FoundFile[]> {
  const files: FoundFile[] = [];
  for (const path of paths) {
    const ledger = await findFile(snapshot, path);
    if (!ledger) continue;
    files.push(ledger);
    for (const name of [...(await snapshot.list(archiveFolder(path))).keys()].filter(isArchiveName)) {
      const archive = await findFile(snapshot, pathIn(archiveFolder(path), name));
      if (archive) files.push(archive);
    }
  }
  return files;
}

/**
 * The lowest id from `atLeast` that is above all those in the other worktrees and on any branch. Only files that may
 * hold a higher one are parsed; `like` is the ledger here.
 */
export async function freeId({ repository }: Site, path: string, atLeast: number, like?: LedgerFile): Promise<number> {
  if (!repository) return atLeast;
  const paths = [...new Set([path, ...USUAL_PATHS])];
  const snapshots: Snapshot[] = [
    ...otherWorktrees(repository).map((root) => new DiskSnapshot(root)),
    ...branchTrees(repository).map((tree) => GitSnapshot.of(repository.objects, tree)),
  ];
  const seen = new Set<unknown>();
  const candidates: { source: Source; ceiling: number }[] = [];
  const survey = async (snapshot: Snapshot) => {
    for (const found of await ledgerFilesIn(snapshot, paths)) {
      if (seen.has(found.entry.id ?? found)) continue;
      seen.add(found.entry.id ?? found);
      const source = await snapshot.read(found.path, found.entry);
      const ceiling = source ? ceilingOf(source) : 0;
      if (source && ceiling >= atLeast) candidates.push({ source, ceiling });
    }
  };
  await Promise.all(snapshots.map(survey));

  let free = atLeast;
  for (const { source, ceiling } of candidates.sort((a, b) => b.ceiling - a.ceiling)) {
    if (ceiling < free) break;
    const file = await readLedgerText(source, like);
    const isOurs = source.path === path || isArchiveName(source.path);
    // A file in the middle of a conflict still holds ids that are taken.
    if (isOurs && !file?.document) free = ceiling + 1;
    else if (file && (isOurs || !isForeign(file))) free = Math.max(free, new TaskSet(file.tasks).nextId);
  }
  return free;
}
