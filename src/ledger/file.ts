import { PastLimit } from "../base/limits.js";
import type { Problem } from "../base/rule.js";
import { isRecord } from "../base/values.js";
import { type DataPath, type Document, SyntaxFault } from "../document/document.js";
import { parseDocument } from "../document/parse.js";
import type { FoundFile, Snapshot } from "../snapshot/snapshot.js";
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

const readTasks = new WeakMap<object, Task>();

function tasksIn(items: readonly unknown[], archived: boolean): Task[] {
  const tasks: Task[] = [];
  for (const item of items) {
    let task = readTasks.get(item as object);
    if (task?.archived !== archived) {
      if (!isRecord(item)) continue;
      task = readTask(item, archived);
      readTasks.set(item, task);
    }
    tasks.push(task);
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
    const document = await parseDocument(source, previous?.document);
    if (document instanceof SyntaxFault) {
      const { message, fix, offset } = document;
      return { ...unread, fault: { message, fix, field: found.path, place: () => source.placeAt(offset) } };
    }
    const list = listIn(document.value);
    return { ...found, archived, document, ...list, tasks: tasksIn(list.items, archived) };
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
