import type { RuleInfo } from "../base/rule.js";
import type { Source } from "../base/source.js";
import { shown } from "../base/text.js";
import { folderOf, nameOf, pathIn, readFile, type Snapshot } from "../snapshot/snapshot.js";
import type { Change, Fault, PassedOver } from "./format.js";

/** Ends a search through links that lead in a circle. */
export const MOST_LEVELS = 10;

const padded = (text: string) => text.replace(/\d+/g, (digits) => digits.padStart(20, "0"));

/** FEAT-2 before FEAT-10, the same in every locale. */
export function inNaturalOrder(a: string, b: string): number {
  const [left, right] = [padded(a), padded(b)];
  return left < right ? -1 : Number(left > right);
}

export async function foldersIn(snapshot: Snapshot, folder: string): Promise<string[]> {
  const entries = [...(await snapshot.list(folder))].filter(([, { kind }]) => kind === "folder");
  return entries.map(([name]) => name).sort(inNaturalOrder);
}

/** Git knows no empty folder, so none counts on disk either. */
export async function holdsFiles(snapshot: Snapshot, folder: string, level = 0): Promise<boolean> {
  for (const [name, { kind }] of level < MOST_LEVELS ? await snapshot.list(folder) : []) {
    if (kind !== "folder" || (await holdsFiles(snapshot, pathIn(folder, name), level + 1))) return true;
  }
  return false;
}

/** The files with the name of `path` that a change adds: where it may have moved to. */
export async function arrivals({ before, now, paths }: Change, path: string): Promise<string[]> {
  const has = async (snapshot: Snapshot, file: string) => (await snapshot.list(folderOf(file))).has(nameOf(file));
  const found: string[] = [];
  for (const each of paths.filter((other) => nameOf(other) === nameOf(path))) {
    if ((await has(now.snapshot, each)) && !(await has(before.snapshot, each))) found.push(each);
  }
  return found;
}

/** Archives put a date or a number around a folder's name. */
export function isNamedAfter(path: string, original: string): boolean {
  return nameOf(folderOf(path)).includes(nameOf(folderOf(original)));
}

/** Reads each file of a snapshot once, however many plans ask for it. */
export function cachedReader<Value>(parse: (source: Source) => Value | Promise<Value>) {
  const caches = new WeakMap<Snapshot, Map<string, Promise<Value | undefined>>>();
  return (snapshot: Snapshot, path: string): Promise<Value | undefined> => {
    const cache = caches.get(snapshot) ?? new Map<string, Promise<Value | undefined>>();
    const value = cache.get(path) ?? readFile(snapshot, path).then((source) => source && parse(source));
    caches.set(snapshot, cache.set(path, value));
    return value;
  };
}

export function atTop(file: string): Pick<Fault, "place"> {
  return { place: () => ({ file, line: 1, column: 1 }) };
}

export function notUtf8(rule: RuleInfo, { path }: Source): Fault {
  const fix = "Save it with the UTF-8 encoding.";
  return { rule, message: `${shown(nameOf(path))} is not UTF-8`, fix, field: `${path} encoding`, ...atTop(path) };
}

export function anotherTools(path: string, sign: string): PassedOver {
  return { note: `${shown(path, 200)} has ${sign}, so it is passed over as another tool's file` };
}
