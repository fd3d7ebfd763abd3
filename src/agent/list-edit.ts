import { existsSync, realpathSync } from "node:fs";
import { withoutColour } from "../base/answer.js";
import type { Finding } from "../base/finding.js";
import { folderOf } from "../base/paths.js";
import type { Problem } from "../base/rule.js";
import { shown } from "../base/text.js";
import { committedVersion, isFinal } from "../commands/committed.js";
import { withContext } from "../commands/context.js";
import { errorLines } from "../commands/findings.js";
import type { LedgerVersion } from "../commands/ledger-version.js";
import { writablePath } from "../edit/write.js";
import type { Context } from "../facts/context.js";
import { readVersion, type Version } from "../facts/version.js";
import { isArchiveName, USUAL_PATHS } from "../formats/dtask/find.js";
import { Ledger } from "../formats/dtask/ledger.js";
import { isPlanFile } from "../formats/registry.js";
import { judgeEdit } from "../judge/edit.js";
import { errorsIn } from "../judge/report.js";
import { isConfirmed, isOpen } from "../model/status.js";
import { isInvalid, type Task } from "../model/task.js";
import type { TaskList } from "../model/task-list.js";
import { whereIs } from "../report/text.js";
import { pathFromRoot, readDiskFile } from "../snapshot/disk.js";
import { overlay } from "../snapshot/overlay.js";
import { findFile, type Snapshot } from "../snapshot/snapshot.js";
import { worktreeSnapshot } from "../snapshot/worktree.js";
import { block, combined, type Decision } from "./decision.js";
import { editedText } from "./edited-text.js";

/** The path from the root as the disk spells it: past links, and in the right letter case where any case would do. */
function pathOf({ root }: Context, file: string): string | undefined {
  const target = writablePath(root, file);
  if (target === undefined) return pathFromRoot(root, file);
  return existsSync(target)
    ? pathFromRoot(realpathSync.native(root), realpathSync.native(target))
    : pathFromRoot(realpathSync(root), target);
}

async function isListFile({ config }: Context, disk: Snapshot, path: string): Promise<boolean> {
  const ledgers = config.ledger ?? USUAL_PATHS;
  if (ledgers.includes(path) || isArchiveName(path) || isPlanFile(path, config)) return true;
  return (await Promise.all(ledgers.map((link) => findFile(disk, link)))).some((target) => target?.path === path);
}

async function judgeHandEdit(context: Context, before: Version, after: Version, path: string) {
  const verdict = await judgeEdit(context, { before, after, files: [path] }, "hand");
  const changes = verdict.changes.flatMap(({ after: list, comparison }) =>
    list && comparison ? comparison.changed.map((change) => ({ ...change, list })) : [],
  );
  const earlier = verdict.changes.flatMap((change) => change.earlier);
  return { changes, earlier, errors: errorsIn(verdict) };
}

type JudgedEdit = Awaited<ReturnType<typeof judgeHandEdit>>;

/** A file that cannot be read hides its problems, so they would all seem to come from the edit that mends it. */
function mendsSyntax({ earlier }: JudgedEdit, path: string): boolean {
  const isInFile = ({ severity, place }: Problem) => severity !== "warning" && place?.().file === path;
  const hasFile = ({ filePaths }: TaskList) => filePaths.includes(path) || filePaths.includes(folderOf(path));
  return earlier.some((list) => (list.isWhole ? list.syntaxErrors.some(isInFile) : hasFile(list)));
}

/** A Done may be taken back until it is committed. Such an edit answers only for what a commit of it would be refused for. */
async function errorsThatCount(context: Context, after: Version, path: string, { changes, errors }: JudgedEdit) {
  const reopened = changes.filter(({ before, after }) => before?.status === "Done" && isOpen(after.status));
  if (reopened.length === 0 || !context.repository) return errors;
  for (const { list, after: task } of reopened)
    if (list instanceof Ledger && (await isFinal(context, after, list, task.id))) return errors;
  const committed = await committedVersion(context, after);
  const sinceCommit = committed ? (await judgeHandEdit(context, committed, after, path)).errors : [];
  return errors.filter((error) => sinceCommit.some(({ rule, task }) => rule === error.rule && task === error.task));
}

async function questionsOn(context: Context, after: Version, { changes }: JudgedEdit): Promise<Decision | undefined> {
  const ledger = changes.find(({ list }) => list instanceof Ledger)?.list;
  if (!ledger) return undefined;
  const version = { ...after, ledger } as LedgerVersion;
  const moved = changes.filter(({ before }) => !(before && isInvalid(before, "id")));
  const tasksThatBecame = (is: (status: Task["status"]) => boolean, was = is) =>
    moved.filter(({ before, after }) => is(after.status) && !was(before?.status)).map(({ after }) => after);
  const confirmed = tasksThatBecame(isConfirmed, (status) => isConfirmed(status) || status === "Done");
  const finished = tasksThatBecame((status) => status === "Done");
  if (confirmed.length + finished.length === 0) return undefined;
  const { askToConfirm, askToFinish } = await import("./questions.js");
  return combined([
    confirmed.length > 0 ? await askToConfirm(context, version, confirmed) : undefined,
    await askToFinish(context, version, finished),
  ]);
}

function blockFor(path: string, errors: readonly Finding[], isLedger: boolean): Decision {
  const lines = [
    `this edit of ${shown(path)} was not made. As it would have become:`,
    ...errorLines(errors, whereIs).map(withoutColour),
  ];
  if (isLedger) lines.push("dtask-lint add, edit, move and archive make such edits safely; see their --help.");
  return block(lines.join("\n"));
}

/** Judges a file as it would become against the file as it is. */
export function decideOnListEdit(
  root: string,
  file: string,
  input: Record<string, unknown>,
): Promise<Decision | undefined> {
  return withContext(root, undefined, async (context) => {
    const path = pathOf(context, file);
    const disk = worktreeSnapshot(context);
    if (path === undefined || !(await isListFile(context, disk, path))) return undefined;
    const text = editedText(readDiskFile(file)?.text ?? "", input);
    if (text === undefined) return undefined;

    const before = await readVersion(context, disk);
    const after = await readVersion(context, overlay(disk, new Map([[path, text]])), before);
    const judged = await judgeHandEdit(context, before, after, path);
    const errors = judged.errors.length > 0 ? await errorsThatCount(context, after, path, judged) : [];
    if (errors.length > 0)
      return mendsSyntax(judged, path) ? undefined : blockFor(path, errors, !isPlanFile(path, context.config));
    return before.ledgers.every(({ isWhole }) => isWhole) ? questionsOn(context, after, judged) : undefined;
  });
}
