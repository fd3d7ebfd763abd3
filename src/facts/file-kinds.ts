import { PathSet } from "../base/path-set.js";
import { folderOf, isAtOrBelow, nameOf, pathIn } from "../base/paths.js";
import { ATTRIBUTES_FILE, CONFIG_FILE, type Config } from "../config/config.js";
import { archiveFolder, isArchiveName } from "../formats/dtask/find.js";
import { cachedReader } from "../formats/files.js";
import { isPlanFile } from "../formats/registry.js";
import type { TaskList } from "../model/task-list.js";
import type { Snapshot } from "../snapshot/snapshot.js";
import type { Version } from "./version.js";

const LOCK_FILE =
  /(?:\.lockb?|\.lockfile|[.-]lock\.(?:json|ya?ml|hcl)|^npm-shrinkwrap\.json|^go\.sum|^Package\.resolved)$/;
const GENERATED =
  /(?:^|\/)(?:dist|vendor|node_modules|(?:__)?generated(?:__)?)\/|(?:\.min\.(?:js|css)|\.map|\.snap|\.pb\.go|_pb2\.py|[._]gen(?:erated)?\.\w+)$/;

function ledgerPaths(config: Config, versions: readonly Version[]): string[] {
  const found = versions.flatMap(({ ledgers, shadowed }) => [
    ...ledgers.flatMap(({ path, file }) => [path, file.path]),
    ...shadowed,
  ]);
  return [...new Set([...(config.ledger ?? []), ...found])];
}

export function workLogTest(config: Config, versions: readonly Version[]): (path: string) => boolean {
  const usual = ledgerPaths(config, versions).flatMap((path) =>
    ["recording", "recording.md"].map((name) => pathIn(folderOf(path), name)),
  );
  return (path) =>
    path === config.workLog ||
    [config.workLog, ...usual].some((place) => place && path.endsWith(".md") && isAtOrBelow(place, path));
}

/** The ledgers with their archives and work logs, and the config. */
function ledgerRecordTest(config: Config, versions: readonly Version[]): (path: string) => boolean {
  const ledgers = ledgerPaths(config, versions);
  const archives = ledgers.map(archiveFolder);
  const isWorkLog = workLogTest(config, versions);
  return (path) =>
    path === CONFIG_FILE ||
    ledgers.includes(path) ||
    (archives.includes(folderOf(path)) && isArchiveName(path)) ||
    isWorkLog(path);
}

/** Files that may change without a task: the ledger and what belongs with it, plans, and the config. */
export function bookkeepingTest(config: Config, versions: readonly Version[]): (path: string) => boolean {
  const dotFolders = ledgerPaths(config, versions)
    .map(folderOf)
    .filter((folder) => nameOf(folder).startsWith("."));
  const isOfLedger = ledgerRecordTest(config, versions);
  return (path) =>
    isOfLedger(path) || dotFolders.some((folder) => isAtOrBelow(folder, path)) || isPlanFile(path, config);
}

/**
 * Files that surely only record the work on `lists`, so that no check depends on them. That is less than bookkeeping:
 * a ledger's dot-folder may hold scripts, and a prd.json may be the product's own data.
 */
export function recordTest(config: Config, versions: readonly Version[], lists: readonly TaskList[]) {
  const isOfLedger = ledgerRecordTest(config, versions);
  const own = new Set(lists.map(({ path }) => path));
  return (path: string) => isOfLedger(path) || own.has(path) || (path.endsWith(".md") && isPlanFile(path, config));
}

const readMarked = cachedReader(({ text }) => {
  const lines = text
    .split("\n")
    .filter((line) => /\slinguist-generated(?:=true)?(?:\s|$)/.test(line) && !line.startsWith("#"));
  const patterns = lines.map((line) => line.trim().split(/\s/)[0] ?? "");
  const globs = patterns.map((glob) => (glob.includes("/") ? glob.replace(/^\//, "") : `**/${glob}`));
  return { patterns, paths: PathSet.of(globs) };
});

/** The patterns that the root's .gitattributes marks as `linguist-generated`. */
export async function markedAsGenerated(snapshot: Snapshot): Promise<string[]> {
  return (await readMarked(snapshot, ATTRIBUTES_FILE))?.patterns ?? [];
}

/** Lock files, the usual build output, and what is marked as generated. */
export async function generatedTest(snapshot: Snapshot): Promise<(path: string) => boolean> {
  const marked = await readMarked(snapshot, ATTRIBUTES_FILE);
  return (path) => LOCK_FILE.test(nameOf(path)) || GENERATED.test(path) || (marked?.paths.covers(path) ?? false);
}
