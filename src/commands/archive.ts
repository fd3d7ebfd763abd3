import { extname } from "node:path";
import type { Answer } from "../base/answer.js";
import { Refusal } from "../base/errors.js";
import { pathIn } from "../base/paths.js";
import { Source } from "../base/source.js";
import { counted, shown } from "../base/text.js";
import { sameData } from "../base/values.js";
import { lineBreakOf } from "../document/edit.js";
import type { Entry } from "../document/entries.js";
import { endOfList, entriesOf, withEntries, withEntriesAdded } from "../document/list-entries.js";
import { indentUnitOf } from "../document/style.js";
import { updateFile, whileLocked } from "../edit/write.js";
import type { Context } from "../facts/context.js";
import { DTASK } from "../formats/dtask/conventions.js";
import { archiveFolder } from "../formats/dtask/find.js";
import type { Ledger } from "../formats/dtask/ledger.js";
import { readLedgerText, type WholeFile } from "../formats/dtask/whole-file.js";
import { isIgnored } from "../git/repository.js";
import { isClosed } from "../model/status.js";
import { NO_ID, type Task } from "../model/task.js";
import { taskNames } from "../model/task-list.js";
import { drafted, fileAt, indexOf, judgeDraft } from "./draft.js";
import { writableVersion, writeLedger } from "./edit-ledger.js";
import type { LedgerVersion } from "./ledger-version.js";
import { brokenList } from "./which-task.js";

const closedIn = ({ file }: Ledger) => file.tasks.filter(({ id, status }) => id !== NO_ID && isClosed(status));

function isInAnArchive({ collisions }: Ledger, task: Task): boolean {
  return collisions.get(task.id)?.some((other) => other.archived && sameData(other.data, task.data)) ?? false;
}

interface Removal {
  from: LedgerVersion;
  /** The closed tasks that an archive holds too. */
  tasks: Task[];
  /** With these out of the ledger. */
  after: LedgerVersion;
}

async function withoutCopies(context: Context, from: LedgerVersion): Promise<Removal> {
  const { ledger } = from;
  const { file } = ledger;
  const tasks = closedIn(ledger).filter((task) => isInAnArchive(ledger, task));
  if (tasks.length === 0) return { from, tasks, after: from };
  const gone = new Set(tasks.map((task) => indexOf(ledger, task)));
  const stays = (_: unknown, index: number) => !gone.has(index);
  const text = withEntries(file, entriesOf(file).filter(stays));
  return { from, tasks, after: await drafted(context, from, file, text, file.items.filter(stays)) };
}

/** The second half of archiving, which loses nothing whenever it runs. `draft` is used if the files are as it expects. */
async function removeArchivedCopies(context: Context, previous: LedgerVersion, draft?: Removal): Promise<Task[]> {
  const remove = async (version: LedgerVersion) =>
    version.ledger === draft?.from.ledger ? draft : withoutCopies(context, version);
  return (await writeLedger(context, draft?.from ?? previous, remove)).tasks;
}

/** This month's archive. Tasks move as text, so if its list is written in another style than the ledger's, a second one. */
function archivePath({ ledger }: LedgerVersion): string {
  const now = new Date();
  const month = `${now.getFullYear()}-${String(now.getMonth() + 1).padStart(2, "0")}`;
  const extension = ledger.file.document.syntax === "json" ? ".json" : extname(ledger.file.path).toLowerCase();
  const hasCommas = endOfList(ledger.file)?.hasCommas;
  for (let count = 1; ; count++) {
    const path = pathIn(archiveFolder(ledger.path), `task_archive_${month}${count > 1 ? `_${count}` : ""}${extension}`);
    const file = ledger.files.find((each) => each.path === path) as WholeFile | undefined;
    if (((file && endOfList(file)?.hasCommas) ?? hasCommas) === hasCommas) return path;
  }
}

async function emptyArchive({ document, listPath }: WholeFile, path: string): Promise<WholeFile> {
  const { text } = document.source;
  const json = /^\s*\{[ \t]*"/.test(text) ? '{"tasks": []}\n' : `{\n${indentUnitOf(text)}"tasks": []\n}\n`;
  const keyed = { json, yaml: "tasks: []\n", toml: "tasks = []\n" };
  const empty = (listPath.length > 0 ? keyed[document.syntax] : "[]\n").replaceAll("\n", lineBreakOf(text));
  return (await readLedgerText(new Source(path, empty))) as WholeFile;
}

/** Drafts and judges the whole move. */
async function draftMove(context: Context, version: LedgerVersion, path: string): Promise<Removal | undefined> {
  const { ledger } = version;
  const tasks = closedIn(ledger);
  const twice = tasks.find(({ id }) => ledger.collisions.has(id));
  if (twice) throw brokenList(`the id ${twice.id} stands twice`);
  if (tasks.length === 0) return undefined;
  if (context.repository && isIgnored(context.repository, path) && !isIgnored(context.repository, ledger.path))
    throw new Refusal(`git ignores ${shown(path)}, so a commit would lose the tasks`, "Mend the rule in .gitignore.");

  const archive = (fileAt(version, path) as WholeFile | undefined) ?? (await emptyArchive(ledger.file, path));
  const [entries, indexes] = [entriesOf(ledger.file), tasks.map((task) => indexOf(ledger, task))];
  const text = withEntriesAdded(
    archive,
    indexes.map((index) => entries[index] as Entry),
  );
  const items = archive.items.concat(indexes.map((index) => ledger.file.items[index]));
  const removal = await withoutCopies(context, await drafted(context, version, archive, text, items));
  await judgeDraft(context, version, removal.after, "archive the closed tasks");
  return removal;
}

/** The archive is written first, so an interruption leaves a task twice, which the next run mends, and never not at all. */
export async function archiveTasks(context: Context, previous: LedgerVersion): Promise<Answer> {
  const path = archivePath(previous);
  const tasks = await whileLocked(context, async () => {
    const leftOver = previous.ledger.collisions.size > 0 ? await removeArchivedCopies(context, previous) : [];
    let draft: Removal | undefined;
    await updateFile(context, path, async () => {
      draft = await draftMove(context, await writableVersion(context, previous), path);
      return draft && fileAt(draft.from, path)?.document?.source.bytes;
    });
    return leftOver.concat(await removeArchivedCopies(context, previous, draft));
  });
  const ids = tasks.map(({ id }) => id);
  if (ids.length === 0)
    return { lines: [["No task is closed, so there is nothing to archive."]], data: { archived: [] } };
  return {
    lines: [
      [`Moved ${counted(ids.length, "task")} to `, ["bold", shown(path, 200)]],
      [`  ${taskNames(DTASK, ids, 6)}`],
    ],
    data: { archived: ids.map(Number), file: path },
  };
}
