import { folderOf, nameOf, pathIn } from "../../base/paths.js";
import { shown } from "../../base/text.js";
import { findFile, type Snapshot } from "../../snapshot/snapshot.js";
import type { Skipped } from "../adapter.js";
import { type LedgerFile, ownerOf, readLedgerFile } from "./file.js";
import { Ledger } from "./ledger.js";

export const USUAL_PATHS = [
  "task.json",
  ".diwu/dtask.toml",
  ".diwu/dtask.json",
  ".diwu/task.json",
  ".claude/task.json",
  "task.yaml",
];

/** Whether a path is one of the usual ones, from any folder. */
export function hasLedgerName(path: string): boolean {
  return /(?:^|\/)(?:task\.(?:json|yaml)|\.diwu\/dtask\.(?:toml|json))$/.test(path);
}

export function archiveFolder(ledgerPath: string): string {
  return pathIn(folderOf(ledgerPath), "archive");
}

export function isArchiveName(path: string): boolean {
  return /^task_archive_.*\.(?:json|toml|ya?ml)$/.test(nameOf(path));
}

export function anotherToolsFile(path: string): Skipped {
  return { note: `${shown(path)} holds no dtask tasks, so it is passed over as another tool's file` };
}

const sameItems = <Item>(a: readonly Item[], b: readonly Item[]) =>
  a.length === b.length && a.every((item, index) => item === b[index]);

/**
 * The ledger at a path, with its archives. One that `isNamed`, by the config or the user, is ours whatever it holds.
 * `previous` is a similar version: what has not changed since is not read again.
 */
export async function readLedger(
  snapshot: Snapshot,
  path: string,
  { isNamed, previous }: { isNamed: boolean; previous?: Ledger },
): Promise<Ledger | Skipped | undefined> {
  const load = async (each: string, archived: boolean): Promise<LedgerFile | undefined> => {
    const found = await findFile(snapshot, each);
    return (
      found &&
      readLedgerFile(
        snapshot,
        found,
        archived,
        previous?.files.find((file) => file.path === found.path),
      )
    );
  };
  const file = await load(path, false);
  if (!file) return undefined;
  // No other tool writes into the method's own folder.
  const owner = isNamed || nameOf(folderOf(path)) === ".diwu" ? "us" : ownerOf(file);
  if (owner === "another tool") return anotherToolsFile(path);

  const folder = archiveFolder(path);
  const names = [...(await snapshot.list(folder)).keys()].filter(isArchiveName).sort();
  const loaded = await Promise.all(names.map((name) => load(pathIn(folder, name), true)));
  const archives = loaded.filter((archive) => archive !== undefined);
  const isUncertain = owner === "unknown" && archives.length === 0;
  const isSame =
    previous?.path === path && previous.isUncertain === isUncertain && sameItems(previous.files, [...archives, file]);
  return isSame ? previous : new Ledger(path, file, archives, isUncertain);
}

/** The same for a path that is known to be a ledger's. */
export async function readNamedLedger(
  snapshot: Snapshot,
  path: string,
  previous?: Ledger,
): Promise<Ledger | undefined> {
  return (await readLedger(snapshot, path, { isNamed: true, previous })) as Ledger | undefined;
}

export const usualPathsIn = (folder: string) => USUAL_PATHS.map((path) => pathIn(folder, path));
