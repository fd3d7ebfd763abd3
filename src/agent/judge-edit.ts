import { realpathSync } from "node:fs";
import type { Finding } from "../base/finding.js";
import { shown } from "../base/text.js";
import { withContext } from "../commands/context.js";
import { writablePath } from "../edit/write.js";
import type { Context } from "../facts/context.js";
import { readVersion, type Version } from "../facts/version.js";
import { DTASK } from "../formats/dtask/conventions.js";
import { isArchiveName, USUAL_PATHS } from "../formats/dtask/find.js";
import { isWholeFile } from "../formats/dtask/whole-file.js";
import { isPlanFile } from "../formats/index.js";
import { judge } from "../judge/judge.js";
import { compareTasks } from "../model/compare.js";
import { isConfirmed } from "../model/status.js";
import { isInvalid } from "../model/task.js";
import { taskNames } from "../model/task-list.js";
import { TaskSet } from "../model/task-set.js";
import { whereIs } from "../report/text.js";
import { DiskSnapshot, pathFromRoot, readDiskFile } from "../snapshot/disk.js";
import { overlay } from "../snapshot/overlay.js";
import { findFile } from "../snapshot/snapshot.js";
import { ask, block, type Decision } from "./decision.js";
import { editedText } from "./edited-text.js";

const MOST_SHOWN = 10;

async function isOurs({ config }: Context, disk: DiskSnapshot, path: string): Promise<boolean> {
  const ledgers = config.ledger ?? USUAL_PATHS;
  if (ledgers.includes(path) || isArchiveName(path) || isPlanFile(path, config)) return true;
  return (await Promise.all(ledgers.map((link) => findFile(disk, link)))).some((target) => target?.path === path);
}

/** Here each edit is seen, so a status moves one step and a new task is InDraft. */
async function newErrors(context: Context, before: Version, after: Version, path: string): Promise<Finding[]> {
  const config = { ...context.config, rules: { ...context.config.rules, "change/skipped-step": "error" as const } };
  const { ofFiles, ofChange } = await judge(context, { after, parents: [before], files: [path] }, { config });
  return [...ofFiles, ...ofChange].filter(({ severity }) => severity === "error");
}

/** A file that cannot be read hides its faults, so they would all seem to come from the edit that mends it. */
async function mendsSyntax(context: Context, before: Version, after: Version, path: string): Promise<boolean> {
  if (before.ledgers.some(({ files }) => files.some((file): boolean => file.path === path && !isWholeFile(file))))
    return true;
  return (await newErrors(context, after, before, path)).some(({ rule }) => /\/syntax$|^rune\/config$/.test(rule));
}

function confirmedBy(before: Version, after: Version, path: string): string[] {
  const later = after.ledgers.find(({ filePaths }) => filePaths.includes(path));
  const earlier = before.ledgers.find((ledger) => ledger.path === later?.path);
  if (!later?.isWhole || earlier?.isWhole === false) return [];
  return compareTasks(DTASK, earlier ?? new TaskSet([]), later)
    .changed.filter(
      ({ before, after }) =>
        isConfirmed(after.status) && !isConfirmed(before?.status) && !(before && isInvalid(before, "id")),
    )
    .map(({ after }) => after.id);
}

function refusal(path: string, errors: readonly Finding[]): Decision {
  const lines = errors.slice(0, MOST_SHOWN).flatMap((error) => {
    const where = whereIs(error);
    const fix = error.fix?.split("\n").map((line) => `  ${line}`) ?? [];
    return [`${where && `${where}: `}error: ${error.message} [${error.rule}]`, ...fix];
  });
  if (errors.length > MOST_SHOWN) lines.push(`… and ${errors.length - MOST_SHOWN} more`);
  const commands = "dtask-lint add, move and archive make such edits safely; see their --help.";
  if (errors.some(({ rule }) => /^(?:ledger|change)\//.test(rule))) lines.push(commands);
  return block([`this edit of ${shown(path)} was not made. As it would have become:`, ...lines].join("\n"));
}

/** Judges a file as it would become against the file as it is. */
export function judgeEdit(root: string, file: string, input: Record<string, unknown>): Promise<Decision | undefined> {
  return withContext(root, undefined, async (context) => {
    const target = writablePath(context.root, file);
    const path =
      target === undefined ? pathFromRoot(context.root, file) : pathFromRoot(realpathSync(context.root), target);
    const disk = new DiskSnapshot(context.root);
    if (path === undefined || !(await isOurs(context, disk, path))) return undefined;
    const text = editedText(readDiskFile(file)?.text ?? "", input);
    if (text === undefined) return undefined;

    const before = await readVersion(context, disk);
    const after = await readVersion(context, overlay(disk, new Map([[path, text]])), before);
    const errors = await newErrors(context, before, after, path);
    if (errors.length > 0 && !(await mendsSyntax(context, before, after, path))) return refusal(path, errors);
    const confirmed = confirmedBy(before, after, path);
    if (confirmed.length === 0) return undefined;
    return ask(
      `this edit confirms and locks the requirement of ${taskNames(DTASK, confirmed)}, which is for a person to do.`,
    );
  });
}
