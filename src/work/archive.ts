import { extname } from "node:path";
import type { Answer } from "../base/answer.js";
import { Source } from "../base/source.js";
import { counted, listed, shown } from "../base/text.js";
import { lineBreakOf } from "../document/edit.js";
import type { Entry } from "../document/entries.js";
import { endOfList, entriesOf, withEntries, withEntriesAdded } from "../document/list-entries.js";
import { sameData } from "../document/same-data.js";
import { indentUnitOf } from "../document/style.js";
import { updateFile, whileLocked } from "../edit/write.js";
import { isIgnored } from "../git/repository.js";
import { archiveFolder } from "../ledger/find.js";
import type { Ledger } from "../ledger/ledger.js";
import { isClosed } from "../ledger/states.js";
import { NO_ID, type Task, taskNames } from "../ledger/task.js";
import { readLedgerText, type WholeFile } from "../ledger/whole-file.js";
import { pathIn } from "../snapshot/snapshot.js";
import { drafted, editLedger, judgeDraft, writableState } from "./edit-ledger.js";
import { Refusal } from "./refusal.js";
import type { Site } from "./site.js";
import type { Sound } from "./sound.js";

const indexOf = (ledger: Ledger, task: Task) => ledger.addressOf(task)?.path.at(-1) as number;
const closedIn = ({ file }: Ledger) => file.tasks.filter(({ id, status }) => id !== NO_ID && isClosed(status));

function isInAnArchive({ collisions }: Ledger, task: Task): boolean {
  return collisions.get(task.id)?.some((other) => other.archived && sameData(other.data, task.data)) ?? false;
}

function without(site: Site, state: Sound, tasks: readonly Task[]): Promise<Sound> {
  const { file } = state.ledger;
  const gone = new Set(tasks.map((task) => indexOf(state.ledger, task)));
  const stays = (_: unknown, index: number) => !gone.has(index);
  return drafted(site, state, file, withEntries(file, entriesOf(file).filter(stays)), file.items.filter(stays));
}

/** The second half of archiving, which loses nothing whenever it runs. */
async function dropArchivedCopies(site: Site, like: Sound): Promise<Task[]> {
  const drop = async (state: Sound) => {
    const tasks = closedIn(state.ledger).filter((task) => isInAnArchive(state.ledger, task));
    return { tasks, after: tasks.length > 0 ? await without(site, state, tasks) : state };
  };
  return (await editLedger(site, like, drop)).tasks;
}

/** This month's archive. Tasks move as text, so one that sets out its list in another way gets a second beside it. */
function archivePath({ ledger }: Sound): string {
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

/** The archive's text with the closed tasks in it, once the whole move has been tried and judged. */
async function archiveText(site: Site, state: Sound, path: string): Promise<string | undefined> {
  const { ledger } = state;
  const tasks = closedIn(ledger);
  const twice = tasks.find(({ id }) => ledger.collisions.has(id));
  if (twice) throw new Refusal(`the id ${twice.id} stands twice`, "Run dtask-lint, and mend what it reports.");
  if (tasks.length === 0) return undefined;
  if (site.repository && isIgnored(site.repository, path) && !isIgnored(site.repository, ledger.path))
    throw new Refusal(`git ignores ${shown(path)}, so a commit would lose the tasks`, "Mend the rule in .gitignore.");

  const archive = (state.read.get(path) as WholeFile | undefined) ?? (await emptyArchive(ledger.file, path));
  const [entries, indexes] = [entriesOf(ledger.file), tasks.map((task) => indexOf(ledger, task))];
  const text = withEntriesAdded(
    archive,
    indexes.map((index) => entries[index] as Entry),
  );
  const items = archive.items.concat(indexes.map((index) => ledger.file.items[index]));
  const after = await drafted(site, await without(site, state, tasks), archive, text, items);
  await judgeDraft(site, state, after, "archive the closed tasks");
  return text;
}

/** The archive is written first, so an interruption leaves a task twice, which the next run mends, and never not at all. */
export async function archiveTasks(site: Site, like: Sound): Promise<Answer> {
  const path = archivePath(like);
  const tasks = await whileLocked(site, async () => {
    const leftOver = like.ledger.collisions.size > 0 ? await dropArchivedCopies(site, like) : [];
    await updateFile(site, path, async () => archiveText(site, await writableState(site, like), path));
    return leftOver.concat(await dropArchivedCopies(site, like));
  });
  const ids = tasks.map(({ id }) => id);
  if (ids.length === 0)
    return { lines: [["No task is closed, so there is nothing to archive."]], data: { archived: [] } };
  return {
    lines: [
      [`Moved ${counted(ids.length, "task")} to `, ["bold", shown(path, 200)]],
      [`  ${listed(taskNames(ids), 6)}`],
    ],
    data: { archived: ids, file: path },
  };
}
