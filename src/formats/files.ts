import { pathIn } from "../base/paths.js";
import type { Source } from "../base/source.js";
import { shown } from "../base/text.js";
import { memoized } from "../base/values.js";
import { compareIds } from "../model/task.js";
import { findFile, type Snapshot } from "../snapshot/snapshot.js";
import type { Skipped } from "./adapter.js";

/** Ends a search through links that lead in a circle. */
export const MOST_LEVELS = 10;
const MOST_CACHED_BYTES = 16 * 1024 * 1024;
/** What a parsed file is taken to cost beside its text. */
const ENTRY_BYTES = 512;

export async function foldersIn(snapshot: Snapshot, folder: string): Promise<string[]> {
  const entries = [...(await snapshot.list(folder))].filter(([, { kind }]) => kind === "folder");
  return entries.map(([name]) => name).sort(compareIds);
}

/** Git knows no empty folder, so none counts on disk either. */
export async function holdsFiles(snapshot: Snapshot, folder: string, level = 0): Promise<boolean> {
  for (const [name, { kind }] of level < MOST_LEVELS ? await snapshot.list(folder) : []) {
    if (kind !== "folder" || (await holdsFiles(snapshot, pathIn(folder, name), level + 1))) return true;
  }
  return false;
}

/** Computes once for each path of a snapshot, and forgets it with the snapshot. */
export function perPath<Value>(compute: (snapshot: Snapshot, path: string) => Value) {
  const bySnapshot = memoized((_: Snapshot) => new Map<string, Value>());
  return (snapshot: Snapshot, path: string): Value => {
    const known = bySnapshot(snapshot);
    if (!known.has(path)) known.set(path, compute(snapshot, path));
    return known.get(path) as Value;
  };
}

interface Parsed<Value> {
  value: Value;
  size: number;
}

/**
 * A reader that parses each file once. Files in git are known by their object id, so that the commits of a walk share
 * them; those on disk are remembered for as long as their snapshot. Callers share the value, and must not change it.
 */
export function cachedReader<Value>(parse: (source: Source) => Value | Promise<Value>) {
  /** The least recently used first. */
  const byObject = new Map<string, Parsed<Value>>();
  let cachedBytes = 0;

  return perPath(async (snapshot, path): Promise<Value | undefined> => {
    const file = await findFile(snapshot, path);
    const key = file?.entry.id && `${file.entry.id} ${file.path}`;
    let parsed = key ? byObject.get(key) : undefined;
    if (!parsed) {
      const source = file && (await snapshot.read(file.path, file.entry));
      if (!source) return undefined;
      parsed = { value: await parse(source), size: source.bytes.length + ENTRY_BYTES };
    }
    if (!key) return parsed.value;
    if (!byObject.delete(key)) cachedBytes += parsed.size;
    byObject.set(key, parsed);
    for (const [oldest, { size }] of byObject) {
      if (cachedBytes <= MOST_CACHED_BYTES || byObject.size <= 2) break;
      byObject.delete(oldest);
      cachedBytes -= size;
    }
    return parsed.value;
  });
}

export function anotherTools(path: string, sign: string): Skipped {
  return { note: `${shown(path, 200)} has ${sign}, so it is passed over as another tool's file` };
}
