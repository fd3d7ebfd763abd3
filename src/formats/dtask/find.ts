import { findFile, folderOf, nameOf, pathIn, type Snapshot } from "../../snapshot/snapshot.js";
import { isForeign, type LedgerFile, readLedgerFile } from "./file.js";
import { Ledger } from "./ledger.js";

export const USUAL_PATHS = [
  "task.json",
  ".diwu/dtask.toml",
  ".diwu/dtask.json",
  ".diwu/task.json",
  ".claude/task.json",
  "task.yaml",
];

export interface LedgerSearch {
  ledger?: Ledger;
  /** Files with a ledger's name that belong to other tools. */
  foreign: string[];
  /** Every file that was read, for the next search to reuse. */
  read: ReadonlyMap<string, LedgerFile>;
}

export interface Whereabouts {
  /** Paths from a config, which are ours whatever they hold. */
  named: readonly string[];
  /** Whether to go on to the usual paths. */
  orUsual: boolean;
}

export function archiveFolder(ledgerPath: string): string {
  return pathIn(folderOf(ledgerPath), "archive");
}

export function isArchiveName(path: string): boolean {
  return /^task_archive_.*\.(?:json|toml|ya?ml)$/.test(nameOf(path));
}

/** A ledger as the search that found it. */
export function searchOf(ledger: Ledger | undefined): LedgerSearch | undefined {
  return ledger && { ledger, foreign: [], read: new Map(ledger.files.map((file) => [file.path, file])) };
}

const sameItems = <Item>(a: readonly Item[], b: readonly Item[]) =>
  a.length === b.length && a.every((item, index) => item === b[index]);

/** `previous` is the search of a similar snapshot: what has not changed since is not read again. */
export async function findLedger(
  snapshot: Snapshot,
  where: Whereabouts,
  previous?: LedgerSearch,
): Promise<LedgerSearch> {
  const read = new Map<string, LedgerFile>();
  const load = async (path: string, archived: boolean) => {
    const found = await findFile(snapshot, path);
    const file = found && (await readLedgerFile(snapshot, found, archived, previous?.read.get(found.path)));
    if (file) read.set(file.path, file);
    return file;
  };

  const foreign: string[] = [];
  const ours: [string, LedgerFile][] = [];
  const paths = [...new Set([...where.named, ...(where.orUsual ? USUAL_PATHS : [])])];
  for (const [index, file] of (await Promise.all(paths.map((path) => load(path, false)))).entries()) {
    const path = paths[index] as string;
    if (!file || ours.some(([, other]) => other.path === file.path)) continue;
    if (where.named.includes(path) || !isForeign(file)) ours.push([path, file]);
    else foreign.push(path);
  }
  const [first, ...others] = ours;
  if (!first) return { foreign, read };

  const [path, file] = first;
  const folder = archiveFolder(path);
  const names = [...(await snapshot.list(folder)).keys()].filter(isArchiveName).sort();
  const loaded = await Promise.all(names.map((name) => load(pathIn(folder, name), true)));
  const archives = loaded.filter((archive) => archive !== undefined);
  const shadowed = others.map(([other]) => other);
  const before = previous?.ledger;
  const isSame =
    before?.path === path && sameItems(before.files, [...archives, file]) && sameItems(before.shadowed, shadowed);
  return { ledger: isSame ? before : new Ledger(path, file, archives, shadowed), foreign, read };
}
