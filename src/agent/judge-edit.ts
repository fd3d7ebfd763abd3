import { realpathSync } from "node:fs";
import { listed, shown } from "../base/text.js";
import { type Site, withContext } from "../commands/context.js";
import { writablePath } from "../edit/write.js";
import { readState, type State } from "../facts/state.js";
import { compareTasks } from "../formats/dtask/compare.js";
import { isArchiveName, USUAL_PATHS } from "../formats/dtask/find.js";
import { TaskSet } from "../formats/dtask/ledger.js";
import { isConfirmed } from "../formats/dtask/states.js";
import { isBroken, taskNames } from "../formats/dtask/task.js";
import { isWholeFile } from "../formats/dtask/whole-file.js";
import { isPlanFile } from "../formats/index.js";
import { judge } from "../judge/judge.js";
import type { Reported } from "../judge/report.js";
import { whereIs } from "../report/text.js";
import { DiskSnapshot, pathFromRoot, readDiskFile } from "../snapshot/disk.js";
import { overlay } from "../snapshot/overlay.js";
import { findFile } from "../snapshot/snapshot.js";
import { ask, block, type Decision } from "./decision.js";
import { editedText } from "./edited-text.js";

const MOST_SHOWN = 10;

async function isOurs({ config }: Site, disk: DiskSnapshot, path: string): Promise<boolean> {
  const ledgers = config.ledger === undefined ? USUAL_PATHS : [config.ledger];
  if (ledgers.includes(path) || isArchiveName(path) || isPlanFile(path, config)) return true;
  return (await Promise.all(ledgers.map((link) => findFile(disk, link)))).some((target) => target?.path === path);
}

/** Here each edit is seen, so a status moves one step and a new task is InDraft. */
async function newErrors(site: Site, before: State, after: State, path: string): Promise<Reported[]> {
  const config = { ...site.config, rules: { ...site.config.rules, "change/skipped-step": "error" as const } };
  const { ofFiles, ofStep } = await judge({ ...site, config }, { after, parents: [before], files: [path] });
  return [...ofFiles, ...ofStep].filter(({ severity }) => severity === "error");
}

/** A file that cannot be read hides its faults, so they would all seem to come from the edit that mends it. */
async function mendsSyntax(site: Site, before: State, after: State, path: string): Promise<boolean> {
  if (before.ledger?.files.some((file): boolean => file.path === path && !isWholeFile(file))) return true;
  return (await newErrors(site, after, before, path)).some(({ rule }) => /\/syntax$|^rune\/config$/.test(rule));
}

function confirmedBy({ ledger: earlier }: State, { ledger: later }: State): number[] {
  if (!later?.isWhole || earlier?.isWhole === false) return [];
  return compareTasks(earlier ?? new TaskSet([]), later)
    .changed.filter(
      ({ before, after }) =>
        isConfirmed(after.status) && !isConfirmed(before?.status) && !(before && isBroken(before, "id")),
    )
    .map(({ after }) => after.id);
}

function refusal(path: string, errors: readonly Reported[]): Decision {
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
  return withContext(root, undefined, async (site) => {
    const target = writablePath(site.root, file);
    const path = target === undefined ? pathFromRoot(site.root, file) : pathFromRoot(realpathSync(site.root), target);
    const disk = new DiskSnapshot(site.root);
    if (path === undefined || !(await isOurs(site, disk, path))) return undefined;
    const text = editedText(readDiskFile(file)?.text ?? "", input);
    if (text === undefined) return undefined;

    const before = await readState(site, disk);
    const after = await readState(site, overlay(disk, new Map([[path, text]])), before);
    const errors = await newErrors(site, before, after, path);
    if (errors.length > 0 && !(await mendsSyntax(site, before, after, path))) return refusal(path, errors);
    const confirmed = confirmedBy(before, after);
    if (confirmed.length === 0) return undefined;
    return ask(
      `this edit confirms and locks the requirement of ${listed(taskNames(confirmed))}, which is for a person to do.`,
    );
  });
}
