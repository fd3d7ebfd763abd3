// Reading for the formats that keep their tasks in one JSON file.
import { checkTaskCount } from "../base/limits.js";
import type { Problem } from "../base/rule.js";
import type { Source } from "../base/source.js";
import { quoted } from "../base/text.js";
import { isRecord } from "../base/values.js";
import { type DataPath, type Document, type ParseError, placeOf } from "../document/document.js";
import { type FieldPath, type InvalidField, NO_ID, type Task } from "../model/task.js";
import { type Conventions, TaskList } from "../model/task-list.js";

/** Ids flip between number and text. */
export function idOf(value: unknown): string {
  return ["string", "number", "bigint"].includes(typeof value) ? String(value).trim() : NO_ID;
}

/** `expected` completes "it must be …". */
export function invalidField(field: string, key: string, value: unknown, expected: string): InvalidField {
  const message = value === undefined ? `"${key}" is missing` : `"${key}" is ${quoted(value)}`;
  return { field, path: [field], message, fix: `Make "${key}" ${expected}.` };
}

export function unparsedList(format: Conventions, source: Source, error: ParseError, isUncertain = false): TaskList {
  const { message, fix, offset } = error;
  const place = () => source.placeAt(offset);
  const syntaxErrors = [{ message, fix, field: "syntax", place }];
  return new TaskList({ format, path: source.path, tasks: [], syntaxErrors, isUncertain, locate: place });
}

/** Gathers the tasks of one list in a document, and remembers where each stands. */
export class JsonListBuilder {
  readonly #document: Document;
  readonly #paths = new Map<Task, DataPath>();
  readonly #schemaErrors: Problem[] = [];

  constructor(document: Document) {
    this.#document = document;
  }

  /** The objects in the list at `path`, each with its own path. Anything else there is reported. */
  objectsIn(list: unknown, path: DataPath): [Record<string, unknown>, DataPath][] {
    if (!Array.isArray(list)) {
      if (list != null) this.#report(path, `"${path.at(-1)}" is not a list`, "Put its tasks between [ and ].");
      return [];
    }
    checkTaskCount(this.#paths.size + list.length, this.#document.source.path);
    const stray = list.findIndex((item) => !isRecord(item));
    if (stray >= 0) this.#report([...path, stray], `${quoted(list[stray])} is not a task`, "Delete it.");
    return list.flatMap((item, index) => (isRecord(item) ? [[item, [...path, index]]] : []));
  }

  add(task: Task, path: DataPath): void {
    this.#paths.set(task, path);
  }

  /** `keys` gives the file's name for each field that the model names otherwise. */
  build(format: Conventions, keys: Readonly<Record<string, string>>, key?: string): TaskList {
    const document = this.#document;
    const locate = (task: Task, [field]: FieldPath, part?: "key") => {
      const inner = field === undefined ? [] : [keys[field] ?? field];
      return placeOf(document, [...(this.#paths.get(task) ?? []), ...inner], part);
    };
    const tasks = [...this.#paths.keys()];
    return new TaskList({ format, path: document.source.path, key, tasks, schemaErrors: this.#schemaErrors, locate });
  }

  #report(path: DataPath, message: string, fix: string): void {
    this.#schemaErrors.push({ message, fix, field: message, place: () => placeOf(this.#document, path) });
  }
}
