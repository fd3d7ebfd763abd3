import { PastLimit } from "../../base/limits.js";
import type { Problem } from "../../base/rule.js";
import { isRecord, once } from "../../base/values.js";
import { type DataPath, type Document, ParseError } from "../../document/document.js";
import { parseDocument } from "../../document/parse.js";
import type { FoundFile, Snapshot } from "../../snapshot/snapshot.js";
import { statusNamed } from "./states.js";
import { readTask, type Task } from "./task.js";

/** A ledger or an archive. */
export interface LedgerFile extends FoundFile {
  archived: boolean;
  /** Absent when the file does not parse. */
  document?: Document;
  /** Why it does not. */
  fault?: Problem | PastLimit;
  /** Where the task list is in the document; absent when there is none. */
  listPath?: DataPath;
  /** The list as it is written. */
  items: readonly unknown[];
  /** The items that are objects. */
  tasks: readonly Task[];
}

/** An item that `previous` had too keeps its task. Most stand where they stood. */
function tasksIn(items: readonly unknown[], archived: boolean, previous: LedgerFile | undefined): Task[] {
  const isUsable = previous?.archived === archived && previous.items.length === previous.tasks.length;
  const { items: oldItems, tasks: oldTasks } = isUsable ? previous : { items: [], tasks: [] };
  const moved = once(() => new Map(oldItems.map((item, index) => [item, oldTasks[index]])));
  const tasks: Task[] = [];
  for (let index = 0; index < items.length; index++) {
    const item = items[index];
    const kept =
      item === oldItems[index] ? oldTasks[index] : items.length === oldItems.length ? undefined : moved().get(item);
    if (kept) tasks.push(kept);
    else if (isRecord(item)) tasks.push(readTask(item, archived));
  }
  return tasks;
}

function listIn(value: unknown): Pick<LedgerFile, "listPath" | "items"> {
  if (Array.isArray(value)) return { listPath: [], items: value };
  // `tasks:` with nothing below it is how people write an empty list in YAML.
  if (isRecord(value) && (Array.isArray(value.tasks) || value.tasks === null)) {
    return { listPath: ["tasks"], items: value.tasks ?? [] };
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
  const unread = { ...found, archived, items: [], tasks: [] };
  try {
    const source = await snapshot.read(found.path, found.entry);
    if (!source) return undefined;
    // A file on disk has no id, and commands read it again under the lock.
    const isOnDisk = !found.entry.id && !previous?.entry.id && previous?.archived === archived;
    if (isOnDisk && previous.document?.source.bytes.equals(source.bytes)) return previous;
    const document = await parseDocument(source, previous?.document);
    if (document instanceof ParseError) {
      const { message, fix, offset } = document;
      return { ...unread, fault: { message, fix, field: found.path, place: () => source.placeAt(offset) } };
    }
    const list = listIn(document.value);
    return { ...found, archived, document, ...list, tasks: tasksIn(list.items, archived, previous) };
  } catch (error) {
    // Kept, not thrown: the commit that mends such a file has it as its parent.
    if (error instanceof PastLimit) return { ...unread, fault: error };
    throw error;
  }
}

/** Other tools also write files named task.json. */
export function isForeign({ document, listPath, items, tasks }: LedgerFile): boolean {
  if (!document || (listPath && items.length === 0)) return false;
  // Their statuses may include "done" or "in-progress", so a loose spelling counts only beside our other fields.
  const isOurs = ({ data, faults }: Task) =>
    "acceptance" in data ||
    (statusNamed(data.status) !== undefined && ("category" in data || !faults.some(({ field }) => field === "status")));
  return !tasks.some(isOurs);
}
