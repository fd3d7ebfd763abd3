import { Refusal } from "../../base/errors.js";
import { PathSet } from "../../base/path-set.js";
import { shellWord, shown } from "../../base/text.js";
import { withEntriesAdded } from "../../document/list-entries.js";
import { newEntry } from "../../document/new-entry.js";
import type { Flat } from "../../document/style.js";
import type { GitContext } from "../../facts/context.js";
import { indexEntry, stage, storeBlob } from "../../git/index-file.js";
import { gitOnPaths, readStatus } from "../../git/worktree.js";
import type { TaskChecks } from "../../model/checks.js";
import { sameValue, type Task } from "../../model/task.js";
import { type Fields, withFields } from "../change-tasks.js";
import { committedVersion } from "../committed.js";
import { drafted } from "../edit-ledger.js";
import { type ParsedLedger, requireLedger } from "../parsed-ledger.js";

/** Stages the task's files, or all. Each ledger and archive is staged as HEAD has it. */
export function stageWork(
  { repository }: GitContext,
  disk: ParsedLedger,
  task: Task,
  { checks }: TaskChecks,
  all: boolean,
): void {
  const own = PathSet.of([...task.files, ...checks.flatMap(({ script }) => script?.path ?? [])]);
  const ofLedgers = new Set(disk.ledgers.flatMap(({ files }) => files.map(({ path }) => path)));
  const { paths } = readStatus(repository);
  const wanted = paths.filter(
    ({ path, diskMode }) => diskMode !== undefined && !ofLedgers.has(path) && (all || own.covers(path)),
  );
  const staged = paths.filter(({ path, inHead, inIndex }) => ofLedgers.has(path) && inHead !== inIndex);
  // A tracked file may lie in a folder that git ignores.
  gitOnPaths(
    repository,
    ["add", "--all", "--force"],
    wanted.map(({ path }) => path),
  );
  gitOnPaths(
    repository,
    ["reset", "--quiet"],
    staged.map(({ path }) => path),
  );
}

/** Stages HEAD's ledger with one task as given. Its blockers stay HEAD's: another task's Done may have cleared them on disk. */
export async function stageTask(context: GitContext, disk: ParsedLedger, task: Task): Promise<void> {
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
  const committed = { ...head, ledger: requireLedger(context, { ...head, ledgers: [ledger] }).ledger };
  const { file } = committed.ledger;
  const before = ledger.byId.get(task.id);
  const data = Object.fromEntries(Object.entries(task.data).filter(([, value]) => value !== undefined)) as Flat;
  const keys = Object.keys({ ...before?.data, ...data }).filter(
    (key) => key !== "blocked_by" && !sameValue(before?.data[key], data[key]),
  );
  const after = await (before
    ? withFields(context, committed, [[before, Object.fromEntries(keys.map((key) => [key, data[key]])) as Fields]])
    : drafted(context, committed, file, withEntriesAdded(file, [newEntry(file, data)]), [...file.items, data]));
  stage(repository, [{ ...entry, id: storeBlob(repository, after.ledger.file.document.source.text) }]);
}
