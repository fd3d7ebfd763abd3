// Archives grow for as long as a project lives, and most commits need only the ids, statuses and blockers in them.
// Those are cached by the file's object id. The file itself is read when anything else is asked for.

import { crc32 } from "node:zlib";
import { recall, remember } from "../../base/cache.js";
import type { Source } from "../../base/source.js";
import { once } from "../../base/values.js";
import { parserFor } from "../../document/parse.js";
import type { Status } from "../../model/status.js";
import { GitSnapshot } from "../../snapshot/git.js";
import type { FoundFile, Snapshot } from "../../snapshot/snapshot.js";
import { LIST_KEY } from "./fields.js";
import type { LedgerFile } from "./file.js";
import { type LedgerTask, readTask } from "./task.js";

interface Cached {
  checksum: string;
  listPath: string[];
  ids: string[];
  statuses: Status[];
  /** By a task's index, for the few that have any. */
  blockers: Record<number, string[]>;
}

const FEWEST_TASKS = 50;
const NONE: readonly never[] = [];

const cacheName = (path: string) => `archive-${crc32(path)}`;

export const checksumOf = ({ bytes }: Source) => `${bytes.length} ${crc32(bytes)}`;

class CachedTask implements LedgerTask {
  /** These are each task's own properties, unlike a class's getters, so that `{ ...task }` copies them. */
  static readonly #ON_DEMAND = (["title", "requirement", "files", "data"] as const).map((key) => ({
    key,
    enumerable: true,
    get(this: CachedTask) {
      this.#whole ??= readTask(this.#items()[this.#index] as Record<string, unknown>, true);
      return this.#whole[key];
    },
  }));

  readonly id: string;
  readonly status: Status | undefined;
  readonly blockedBy: readonly string[];
  readonly archived = true;
  readonly invalid = NONE;
  declare readonly title: LedgerTask["title"];
  declare readonly requirement: LedgerTask["requirement"];
  declare readonly files: LedgerTask["files"];
  declare readonly data: LedgerTask["data"];
  readonly #items: () => readonly unknown[];
  readonly #index: number;
  #whole: LedgerTask | undefined;

  constructor({ ids, statuses, blockers }: Cached, index: number, items: () => readonly unknown[]) {
    this.id = ids[index] as string;
    this.status = statuses[index];
    this.blockedBy = blockers[index] ?? NONE;
    this.#items = items;
    this.#index = index;
    for (const property of CachedTask.#ON_DEMAND) Object.defineProperty(this, property.key, property);
  }
}

/** Only an archive with nothing to report is cached. */
export function rememberArchive({ path, entry, document, listPath, items, tasks }: LedgerFile): void {
  const isValid =
    !document?.cutValues?.length && tasks.length === items.length && tasks.every(({ invalid }) => invalid.length === 0);
  if (!document || entry.id === undefined || tasks.length < FEWEST_TASKS || !isValid) return;
  remember(cacheName(path), entry.id, () => ({
    checksum: checksumOf(document.source),
    listPath,
    ids: tasks.map(({ id }) => id),
    statuses: tasks.map(({ status }) => status),
    blockers: Object.fromEntries(
      tasks.flatMap(({ blockedBy }, index) => (blockedBy.length > 0 ? [[index, blockedBy]] : [])),
    ),
  }));
}

export async function recallArchive(snapshot: Snapshot, found: FoundFile): Promise<LedgerFile | undefined> {
  const { path, entry } = found;
  const cached = entry.id !== undefined && snapshot instanceof GitSnapshot && recall<Cached>(cacheName(path), entry.id);
  if (!cached) return undefined;
  const { listPath, ids } = cached;
  const parse = await parserFor(path);
  const document = once(() => parse(snapshot.readSync(path, entry), { listKey: LIST_KEY }));
  const items = once(() => {
    const { value } = document();
    return listPath.length === 0 ? (value as unknown[]) : (value as { tasks: unknown[] }).tasks;
  });
  return {
    ...found,
    archived: true,
    cachedChecksum: cached.checksum,
    listPath,
    tasks: ids.map((_, index) => new CachedTask(cached, index, items)),
    get document() {
      return document();
    },
    get items() {
      return items();
    },
  };
}
