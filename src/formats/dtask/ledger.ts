import { PastLimit } from "../../base/limits.js";
import { folderOf, nameOf } from "../../base/paths.js";
import type { Problem } from "../../base/rule.js";
import { quoted } from "../../base/text.js";
import { isRecord, memoized } from "../../base/values.js";
import { cutValueProblems } from "../../document/cut-values.js";
import { type DataPath, type Document, placeOf } from "../../document/document.js";
import type { FieldPath, Task } from "../../model/task.js";
import { TaskList } from "../../model/task-list.js";
import { DTASK } from "./conventions.js";
import type { LedgerFile } from "./file.js";

export interface TaskAddress {
  file: LedgerFile;
  document: Document;
  path: DataPath;
}

const ONE_WORD = ["id", "status", "category", "blocked_by"];

function syntaxErrorsIn({ error, document }: LedgerFile): Problem[] {
  if (!document) return error && !(error instanceof PastLimit) ? [error] : [];
  const cut = cutValueProblems(document).filter(({ path }) => !path.some((key) => ONE_WORD.includes(String(key))));
  return cut.map((problem) => ({ ...problem, field: problem.message }));
}

function schemaErrorsIn({ document, listPath, items, tasks, path: field }: LedgerFile): Problem[] {
  if (!document || (listPath && items.length === tasks.length)) return [];
  if (!listPath) {
    const fix = 'Put the tasks in a list under the key "tasks".';
    return [{ message: "the file has no task list", fix, field, place: () => placeOf(document, ["tasks"]) }];
  }
  const fix = "Delete it, or write the task's fields.";
  return items.flatMap((item, index) => {
    const place = () => placeOf(document, [...listPath, index]);
    return isRecord(item) ? [] : { message: `${quoted(item)} is not a task`, fix, field, place };
  });
}

/** The folder of the project that a ledger plans: its own, or the one around a dot-folder such as `.diwu`. */
export function projectFolder(ledgerPath: string): string {
  const folder = folderOf(ledgerPath);
  return nameOf(folder).startsWith(".") ? folderOf(folder) : folder;
}

const taskSetOf = memoized(({ tasks }: LedgerFile) => new Set<Task>(tasks));

/** Where each task stands in its file's list, which may hold other items too. */
const indexesIn = memoized(({ items, tasks }: LedgerFile) => {
  const indexes = [...items.keys()].filter((index) => isRecord(items[index]));
  return new Map<Task, number | undefined>(tasks.map((task, at) => [task, indexes[at]]));
});

/** A ledger file with its archives. `path` is the one that it was found by, and `file.path` differs for a link. */
export class Ledger extends TaskList {
  readonly file: LedgerFile;
  /** The archives, then the ledger. */
  readonly files: readonly LedgerFile[];

  constructor(path: string, file: LedgerFile, archives: readonly LedgerFile[], isUncertain = false) {
    const files = [...archives, file];
    const unchecked = files.filter(({ cachedChecksum }) => !cachedChecksum);
    super({
      format: DTASK,
      path,
      tasks: archives.length === 0 ? file.tasks : ([] as Task[]).concat(...files.map(({ tasks }) => tasks)),
      filePaths: files.map((each) => each.path),
      syntaxErrors: unchecked.flatMap(syntaxErrorsIn),
      pastLimit: files.map(({ error }) => error).find((error) => error instanceof PastLimit),
      schemaErrors: unchecked.flatMap(schemaErrorsIn),
      // An archive by itself lacks the tasks of its ledger.
      isWhole: !file.archived && files.every(({ listPath }) => listPath !== undefined),
      isUncertain,
      locate: (task, fieldPath, part) => this.#locate(task, fieldPath, part),
    });
    this.file = file;
    this.files = files;
  }

  addressOf(task: Task): TaskAddress | undefined {
    const file = task.archived ? this.files.findLast((each) => taskSetOf(each).has(task)) : this.file;
    const index = file && indexesIn(file).get(task);
    if (!file?.document || index === undefined) return undefined;
    return { file, document: file.document, path: [...(file.listPath ?? []), index] };
  }

  #locate(task: Task, path: FieldPath, part?: "key") {
    const address = this.addressOf(task);
    const [field, blocker] = path;
    const isBlocker = field === "blocked_by" && typeof blocker === "string";
    const inTask = isBlocker ? [field, (task.data.blocked_by as unknown[]).indexOf(Number(blocker))] : path;
    return address ? placeOf(address.document, [...address.path, ...inTask], part) : { file: this.file.path };
  }
}
