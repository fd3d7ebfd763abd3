import { Refusal } from "../../base/errors.js";
import { PathSet } from "../../base/path-set.js";
import { shellWord, shown } from "../../base/text.js";
import { sameData } from "../../base/values.js";
import type { Entry } from "../../document/entries.js";
import { entriesOf, withEntries } from "../../document/list-entries.js";
import { reopenedEdges } from "../../edit/cleared-edges.js";
import type { GitContext } from "../../facts/context.js";
import { missingEdges } from "../../formats/dtask/edges.js";
import { indexEntry, stage, storeBlob } from "../../git/index-file.js";
import { gitOnPaths, readStatus } from "../../git/worktree.js";
import type { TaskChecks } from "../../model/checks.js";
import { missingFrom } from "../../model/compare.js";
import { sameValue, type Task } from "../../model/task.js";
import { committedVersion } from "../committed.js";
import { drafted, type Fields, indexOf, withFields } from "../draft.js";
import { type LedgerVersion, requireLedger } from "../ledger-version.js";

/** Stages the task's files, or all. Each ledger and archive is staged as HEAD has it. */
export function stageWork(
  { repository }: GitContext,
  disk: LedgerVersion,
  task: Task,
  { checks }: TaskChecks,
  all: boolean,
): void {
  const own = PathSet.of([...task.files, ...checks.flatMap(({ script }) => script?.path ?? [])]);
  const ofLedgers = new Set(disk.ledgers.flatMap(({ files }) => files.map(({ path }) => path)));
  const { paths } = readStatus(repository);
  const wanted = paths.flatMap(({ path, diskMode }) =>
    diskMode !== undefined && !ofLedgers.has(path) && (all || own.covers(path)) ? path : [],
  );
  const stagedLedgers = paths.flatMap(({ path, inHead, inIndex }) =>
    ofLedgers.has(path) && inHead !== inIndex ? path : [],
  );
  // A tracked file may lie in a folder that git ignores.
  gitOnPaths(repository, ["add", "--all", "--force"], wanted);
  gitOnPaths(repository, ["reset", "--quiet"], stagedLedgers);
}

/** The blockers on disk, and those that auto-clear took from there: it alone decides on these, in the commit. */
async function blockersToStage({ repository }: GitContext, { ledger }: LedgerVersion, before: Task, task: Task) {
  const returning = missingEdges(ledger, await reopenedEdges(repository, ledger)).filter(
    (edge) => String(edge.task) === task.id,
  );
  const onDisk = [...task.blockedBy, ...returning.map(({ blocker }) => String(blocker))];
  const isDone = (id: string) => ledger.statusOf(id) === "Done";
  const kept = before.blockedBy.filter((id) => isDone(id) || onDisk.includes(id));
  const ids = [...kept, ...missingFrom(onDisk, before.blockedBy).filter((id) => !isDone(id))];
  return sameValue(ids, before.blockedBy) ? (before.data.blocked_by as number[] | undefined) : ids.map(Number);
}

/** The committed ledger with a task as it is written on disk, with its layout and the team's own keys. */
function withTaskCopied(context: GitContext, committed: LedgerVersion, { ledger }: LedgerVersion, id: string) {
  const { file, byId } = committed.ledger;
  const [old, from] = [byId.get(id), indexOf(ledger, ledger.byId.get(id) as Task)];
  const at = old ? indexOf(committed.ledger, old) : file.items.length;
  const entries = entriesOf(file).toSpliced(at, 1, entriesOf(ledger.file)[from] as Entry);
  return drafted(
    context,
    committed,
    file,
    withEntries(file, entries),
    file.items.toSpliced(at, 1, ledger.file.items[from]),
  );
}

/** Stages HEAD's ledger with one task as it is on disk, but for its new `fields`. */
export async function stageTask(context: GitContext, disk: LedgerVersion, task: Task, fields: Fields): Promise<void> {
  const { repository } = context;
  const { path } = disk.ledger.file;
  const head = await committedVersion(context, disk);
  const [ledger, entry] = [head?.ledgers.find(({ file }) => file.path === path), indexEntry(repository, path)];
  if (!head || !ledger || !entry) {
    const word = shown(shellWord(path), 300);
    throw new Refusal(
      `${shown(path)} is not committed yet`,
      `Commit it first: git add ${word} && git commit -m "[Plan] Add the ledger" -- ${word}`,
    );
  }

  const committed = requireLedger(context, head, ledger);
  const before = ledger.byId.get(task.id);
  const wanted = before ? { ...fields, blocked_by: await blockersToStage(context, disk, before, task) } : fields;
  // Copying costs the positions of every task, and mostly the status is all that has changed.
  const isUnedited = before && sameData({ ...before.data, status: 0 }, { ...task.data, status: 0 });
  const copied = isUnedited ? committed : await withTaskCopied(context, committed, disk, task.id);
  const copy = copied.ledger.byId.get(task.id) as Task;
  const changed = Object.entries(wanted).filter(([key, value]) => !sameValue(copy.data[key], value));
  const after = await withFields(context, copied, [[copy, Object.fromEntries(changed)]]);
  stage(repository, [{ ...entry, id: storeBlob(repository, after.ledger.file.document.source.text) }]);
}
