import { recall, remember } from "../base/cache.js";
import type { Source } from "../base/source.js";
import { once } from "../base/values.js";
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
function ceilingOf(source: Source | undefined): number {
  const text = source?.bytes.toString("latin1") ?? "";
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
  // Branches change seldom, so each blob's ceiling is kept.
  const known = recall<Record<string, number>>("id-ceilings", "") ?? {};
  const ceilings: Record<string, number> = {};
  const seen = new Set<unknown>();
  const candidates: { read: () => Promise<Source | undefined>; ceiling: number }[] = [];
  const survey = async (snapshot: Snapshot) => {
    for (const found of await ledgerFilesIn(snapshot, paths)) {
      const { id } = found.entry;
      if (seen.has(id ?? found)) continue;
      seen.add(id ?? found);
      const read = once(() => snapshot.read(found.path, found.entry));
      const ceiling = known[id ?? ""] ?? ceilingOf(await read());
      if (id !== undefined) ceilings[id] = ceiling;
      if (ceiling >= atLeast) candidates.push({ read, ceiling });
    }
  };
  await Promise.all(snapshots.map(survey));
  if (Object.keys(ceilings).some((id) => !(id in known))) remember("id-ceilings", "", () => ceilings);

  let free = atLeast;
  for (const { read, ceiling } of candidates.sort((a, b) => b.ceiling - a.ceiling)) {
    if (ceiling < free) break;
    const source = await read();
    if (!source) continue;
    const file = await readLedgerText(source, like);
    const isOurs = source.path === path || isArchiveName(source.path);
    // A file in the middle of a conflict still holds ids that are taken.
    if (isOurs && !file?.document) free = ceiling + 1;
    else if (file && (isOurs || !isForeign(file))) free = Math.max(free, new TaskSet(file.tasks).nextId);
  }
  return free;
}
