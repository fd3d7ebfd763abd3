import { PastLimit } from "../../base/limits.js";
import type { Problem } from "../../base/rule.js";
import type { Source } from "../../base/source.js";
import { isRecord, once } from "../../base/values.js";
import { type DataPath, type Document, ParseError } from "../../document/document.js";
import { parseDocument, syntaxProblem } from "../../document/parse.js";
import type { FoundFile, Snapshot } from "../../snapshot/snapshot.js";
import { checksumOf, recallArchive, rememberArchive } from "./archive-cache.js";
import { CATEGORIES, type Category, LIST_KEY } from "./fields.js";
import { type LedgerTask, readTask } from "./task.js";

/** A ledger or an archive. */
export interface LedgerFile extends FoundFile {
  archived: boolean;
  /** Set for an archive from the cache. It has no problem, and `document` and `items` read it when first asked for. */
  cachedChecksum?: string;
  /** Absent when the file does not parse. */
  document?: Document;
  /** Its text, and the reason, when it does not. */
  source?: Source;
  error?: Problem | PastLimit;
  /** Where the task list is in the document; absent when there is none. */
  listPath?: DataPath;
  /** The list as it is written. */
  items: readonly unknown[];
  /** The items that are objects. */
  tasks: readonly LedgerTask[];
}

// Each takes memory, and a few megabytes of `{},` have millions.
const MOST_INVALID = 200_000;

/** An item that `previous` had too keeps its task. Most stand where they stood. */
function tasksIn(
  items: readonly unknown[],
  { path, archived }: Pick<LedgerFile, "path" | "archived">,
  previous: LedgerFile | undefined,
): LedgerTask[] {
  const isUsable = previous?.archived === archived && previous.items.length === previous.tasks.length;
  const { items: oldItems, tasks: oldTasks } = isUsable ? previous : { items: [], tasks: [] };
  const moved = once(() => new Map(oldItems.map((item, index) => [item, oldTasks[index]])));
  const tasks: LedgerTask[] = [];
  let invalid = 0;
  for (let index = 0; index < items.length; index++) {
    const item = items[index];
    const kept =
      item === oldItems[index] ? oldTasks[index] : items.length === oldItems.length ? undefined : moved().get(item);
    if (kept) tasks.push(kept);
    else if (isRecord(item)) tasks.push(readTask(item, archived));
    invalid += isRecord(item) ? (tasks.at(-1)?.invalid.length ?? 0) : 1;
    if (invalid > MOST_INVALID)
      throw new PastLimit(
        `${path} breaks the schema in more than ${MOST_INVALID} places`,
        "Check that it is a ledger.",
      );
  }
  return tasks;
}

function listIn(value: unknown): Pick<LedgerFile, "listPath" | "items"> {
  if (Array.isArray(value)) return { listPath: [], items: value };
  // `tasks:` with nothing below it is how people write an empty list in YAML.
  if (isRecord(value) && (Array.isArray(value.tasks) || value.tasks === null)) {
    return { listPath: [LIST_KEY], items: value.tasks ?? [] };
  }
  return { items: [] };
}

/** `previous` is another version of the file, whose work is reused. */
export async function readLedgerFile(
  snapshot: Snapshot,
  found: FoundFile,
  archived: boolean,
  previous?: LedgerFile,
): Promise<LedgerFile | undefined> {
  if (found.entry.id !== undefined && found.entry.id === previous?.entry.id) return previous;
  const usesCache = archived && !previous;
  const cached = usesCache && (await recallArchive(snapshot, found));
  if (cached) return cached;
  const unread = { ...found, archived, items: [], tasks: [] };
  try {
    const source = await snapshot.read(found.path, found.entry);
    if (!source) return undefined;
    if (!found.entry.id && previous?.cachedChecksum && previous.cachedChecksum === checksumOf(source)) return previous;
    // A file on disk has no id, and commands read it again under the lock.
    const isOnDisk = !found.entry.id && !previous?.entry.id && previous?.archived === archived;
    if (isOnDisk && previous.document?.source.bytes.equals(source.bytes)) return previous;
    const document = await parseDocument(source, { listKey: LIST_KEY, previous: previous?.document });
    if (document instanceof ParseError) {
      return { ...unread, source, error: { ...syntaxProblem(source, document), field: found.path } };
    }
    const list = listIn(document.value);
    const file = { ...found, archived, document, ...list, tasks: tasksIn(list.items, unread, previous) };
    if (usesCache) rememberArchive(file);
    return file;
  } catch (error) {
    // Kept, not thrown: the commit that mends such a file has it as its parent.
    if (error instanceof PastLimit) return { ...unread, error };
    throw error;
  }
}

const OUR_WORDS = /\b(?:acceptance|blocked_by|files_modified|InDraft|InSpec)\b/;

/** Other tools also write files named task.json, with statuses such as "Done" and "InProgress". */
function isOurs({ data, status, title }: LedgerTask): boolean {
  if (status === "InDraft" || status === "InSpec") return true;
  if ("acceptance" in data) return status !== undefined || ("steps" in data && "title" in data);
  const hasCategory = CATEGORIES.includes(data.category as Category);
  return status !== undefined && title !== undefined && (hasCategory || "blocked_by" in data);
}

/** Whose file it is, by what it holds. An empty list tells nothing, and a broken file only by its words. */
export function ownerOf({ source, document, listPath, items, tasks }: LedgerFile): "us" | "another tool" | "unknown" {
  if (!document) return OUR_WORDS.test(source?.text.replaceAll("\0", "") ?? "") ? "us" : "unknown";
  if (listPath ? items.length === 0 : document.value == null) return "unknown";
  return tasks.some(isOurs) ? "us" : "another tool";
}
