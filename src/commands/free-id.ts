import { existsSync } from "node:fs";
import { join } from "node:path";
import { recall, remember } from "../base/cache.js";
import { pathIn } from "../base/paths.js";
import type { Source } from "../base/source.js";
import { once } from "../base/values.js";
import type { Context } from "../facts/context.js";
import { type LedgerFile, ownerOf } from "../formats/dtask/file.js";
import { archiveFolder, isArchiveName, USUAL_PATHS } from "../formats/dtask/find.js";
import { readLedgerText } from "../formats/dtask/whole-file.js";
import { branchTrees, otherWorktrees } from "../git/branches.js";
import { TaskSet } from "../model/task-set.js";
import { DiskSnapshot } from "../snapshot/disk.js";
import { GitSnapshot } from "../snapshot/git.js";
import { type FoundFile, findFile, type Snapshot } from "../snapshot/snapshot.js";

const ID = /\bid["']?\s*[:=]\s*["']?(?:[Tt]ask ?)?#?(\d{1,15})/g;

/** An upper bound on the ids in a text, found without parsing it. */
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

/** Kept between runs by the ids of git's objects, as branches seldom change. */
interface IdCache {
  /** The ledgers and archives in each tree. */
  files: Record<string, FoundFile[]>;
  highest: Record<string, Highest>;
}

interface Highest {
  id: number;
  /** The file was parsed. Until then `id` is a ceiling. */
  isExact?: true;
}

async function highestIn(source: Source | undefined, path: string, previous?: LedgerFile): Promise<number> {
  if (!source) return 0;
  const file = await readLedgerText(source, previous);
  const isOurs = source.path === path || isArchiveName(source.path);
  // A file in the middle of a conflict still holds ids that are taken.
  if (isOurs && !file?.document) return ceilingOf(source);
  return file && (isOurs || ownerOf(file) !== "another tool") ? new TaskSet(file.tasks).nextId - 1 : 0;
}

/**
 * The lowest id from `atLeast` that is above all those in the other worktrees and on any branch. Only files that may
 * hold a higher one are parsed; `previous` is the ledger here.
 */
export async function freeId(
  { repository }: Context,
  path: string,
  atLeast: number,
  previous?: LedgerFile,
): Promise<number> {
  if (!repository) return atLeast;
  // A usual path that is in use here is another ledger, with ids of its own.
  const paths = [path, ...USUAL_PATHS.filter((usual) => usual !== path && !existsSync(join(repository.root, usual)))];
  const cached = recall<IdCache>("ids", paths.join("\n")) ?? { files: {}, highest: {} };
  const inUse: IdCache = { files: {}, highest: {} };
  let isCacheStale = false;
  const seen = new Set<unknown>();
  const candidates: { read: () => Promise<Source | undefined>; highest: Highest }[] = [];

  const lookIn = async (snapshot: Snapshot, tree?: string) => {
    const files = cached.files[tree ?? ""] ?? (await ledgerFilesIn(snapshot, paths));
    if (tree !== undefined) inUse.files[tree] = files;
    isCacheStale ||= tree !== undefined && !(tree in cached.files);
    for (const found of files) {
      const key = found.entry.id && `${found.entry.id} ${found.path}`;
      if (seen.has(key ?? found)) continue;
      seen.add(key ?? found);
      const read = once(() => snapshot.read(found.path, found.entry));
      const highest = cached.highest[key ?? ""] ?? { id: ceilingOf(await read()) };
      if (key !== undefined) inUse.highest[key] = highest;
      if (highest.id >= atLeast) candidates.push({ read, highest });
    }
  };
  await Promise.all([
    ...branchTrees(repository).map((tree) => lookIn(GitSnapshot.of(repository.objects, tree), tree)),
    ...otherWorktrees(repository).map((root) => lookIn(new DiskSnapshot(root))),
  ]);

  let free = atLeast;
  for (const { read, highest } of candidates.sort((a, b) => b.highest.id - a.highest.id)) {
    if (highest.id < free) break;
    if (!highest.isExact) {
      Object.assign(highest, { id: await highestIn(await read(), path, previous), isExact: true });
      isCacheStale = true;
    }
    free = Math.max(free, highest.id + 1);
  }
  if (isCacheStale) remember("ids", paths.join("\n"), () => inUse);
  return free;
}
