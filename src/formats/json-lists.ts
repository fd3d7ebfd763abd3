// Reading for the formats that keep their tasks in one JSON file.

import { checkTaskCount } from "../base/limits.js";
import type { Problem } from "../base/rule.js";
import type { Source } from "../base/source.js";
import { quoted } from "../base/text.js";
import { isRecord } from "../base/values.js";
import { type DataPath, type Document, ParseError, placeOf } from "../document/document.js";
import { parseDocument, syntaxProblem } from "../document/parse.js";
import type { FieldPath, Task } from "../model/task.js";
import { type Conventions, type ListParts, TaskList } from "../model/task-list.js";
import { cachedReader } from "./files.js";
import { idOf } from "./tasks.js";

export type Data = Record<string, unknown>;
/** The file's keys for each field that the model names otherwise. */
type Keys = ReadonlyMap<string | number, readonly string[]>;

/** Both keys are absent where the file does not parse. */
export interface JsonList extends TaskList {
  document?: Document;
  paths?: ReadonlyMap<Task, DataPath>;
}

/** `looksOurs` tells from the text alone whether a file that does not parse is the format's. */
export function jsonReader<Read>(
  format: Conventions,
  looksOurs: (source: Source) => boolean,
  read: (document: Document) => Read,
) {
  return cachedReader(async (source): Promise<Read | JsonList[]> => {
    const document = await parseDocument(source);
    if (!(document instanceof ParseError)) return read(document);
    const problem = syntaxProblem(source, document);
    const [path, isUncertain] = [source.path, !looksOurs(source)];
    return [new TaskList({ format, path, tasks: [], syntaxErrors: [problem], isUncertain, locate: problem.place })];
  });
}

/** The keys of a settings file. One that does not parse has none. */
export const readSettings = cachedReader(async (source): Promise<Data> => {
  const document = await parseDocument(source);
  return !(document instanceof ParseError) && isRecord(document.value) ? document.value : {};
});

function pathInTask({ data }: Task, [field, blocker]: FieldPath, keys: Keys): DataPath {
  if (field === undefined) return [];
  const present = (keys.get(field) ?? [String(field)]).filter((key) => key in data);
  for (const key of blocker === undefined ? [] : present) {
    const index = [data[key]].flat().map(idOf).indexOf(String(blocker));
    if (index >= 0) return [key, index];
  }
  return present.slice(0, 1);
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
  objectsIn(list: unknown, path: DataPath): { data: Data; path: DataPath }[] {
    if (list != null && !Array.isArray(list))
      this.report(path, { message: `"${path.at(-1)}" is not a list`, fix: "Put its tasks between [ and ]." });
    const items: unknown[] = Array.isArray(list) ? list : [];
    checkTaskCount(this.#paths.size + items.length, this.#document.source.path);
    const objects: { data: Data; path: DataPath }[] = [];
    items.forEach((data, index) => {
      if (isRecord(data)) objects.push({ data, path: [...path, index] });
      else this.report([...path, index], { message: `${quoted(data)} is not a task`, fix: "Delete it." });
    });
    return objects;
  }

  add(task: Task, path: DataPath): void {
    this.#paths.set(task, path);
  }

  report(path: DataPath, problem: Problem): void {
    this.#schemaErrors.push({ field: problem.message, ...problem, place: () => placeOf(this.#document, path) });
  }

  build(format: Conventions, keyNames: Record<string, readonly string[]>, more: Partial<ListParts> = {}): JsonList {
    const [document, paths, keys] = [this.#document, this.#paths, new Map(Object.entries(keyNames))];
    const list = new TaskList({
      format,
      path: document.source.path,
      tasks: [...paths.keys()],
      schemaErrors: this.#schemaErrors,
      locate: (task, field, part) =>
        placeOf(document, [...(paths.get(task) ?? []), ...pathInTask(task, field, keys)], part),
      ...more,
    });
    return Object.assign(list, { document, paths });
  }
}
