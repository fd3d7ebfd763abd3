// `--fix`. Each function returns a line on each change.
import { shown } from "../base/text.js";
import type { Config } from "../config/config.js";
import { applyEdits, inline, renameKey, replaceScalar } from "../document/edit.js";
import type { Ledger } from "../formats/dtask/ledger.js";
import type { NamedPlan } from "../formats/named.js";
import type { Project } from "../git/repository.js";
import { taskName } from "../model/task-list.js";
import { readLedgerOrArchive } from "../select/named-files.js";
import { DiskSnapshot } from "../snapshot/disk.js";
import { overlay } from "../snapshot/overlay.js";
import { worktreeSnapshot } from "../snapshot/worktree.js";
import { changeEdgesOnDisk, dueEdgeChanges } from "./clear-on-disk.js";
import { describeEdges } from "./work-log.js";
import { updateFile, whileLocked } from "./write.js";

interface FixOptions {
  config: Config;
  dryRun: boolean;
}

/** One file of the ledger with each misspelt key and value corrected, where it is plain what was meant. */
function corrected(ledger: Ledger, path: string): { text: string | undefined; lines: string[] } {
  const file = ledger.files.find((each) => each.path === path);
  const corrections = (file?.tasks ?? []).flatMap((task) =>
    task.invalid.flatMap(({ meant, field, path: inTask }) => {
      const address = meant && ledger.addressOf(task);
      if (!meant || !address) return [];
      const where = [...address.path, ...inTask];
      const [[edit], what] =
        "key" in meant
          ? [renameKey(address.document, where, meant.key), `${shown(String(inTask[0]))} → ${field}`]
          : [replaceScalar(address.document, where, meant.value), `${field} → ${shown(inline(meant.value))}`];
      return edit ? { edit, line: `${taskName(ledger.format, task)}: ${what}` } : [];
    }),
  );
  const edits = corrections.map(({ edit }) => edit);
  return {
    text: file?.document && applyEdits(file.document.source.text, edits),
    lines: corrections.map(({ line }) => line),
  };
}

const filesToCorrect = ({ files }: Ledger) =>
  files.filter(({ tasks }) => tasks.some(({ invalid }) => invalid.some(({ meant }) => meant)));

// A key that is renamed may hold a value that needs correcting too.
const PASSES = 2;

/** Corrects the ledger and its archives, then runs auto-clear. */
export async function fixLedger(
  project: Project,
  path: string,
  { config, dryRun, previous }: FixOptions & { previous: Ledger | undefined },
): Promise<string[]> {
  const drafts = new Map<string, string>();
  const read = (earlier?: Ledger) => readLedgerOrArchive(overlay(worktreeSnapshot(project), drafts), path, earlier);
  const work = async () => {
    let lines: string[] = [];
    let ledger = await read(previous);
    for (let pass = 0; pass < PASSES; pass++) {
      for (const file of filesToCorrect(ledger)) {
        let result = corrected(ledger, file.path);
        if (!dryRun) {
          await updateFile(project, file.path, async () => {
            result = corrected(await read(ledger), file.path);
            return result.text;
          });
        } else if (result.text !== undefined) drafts.set(file.path, result.text);
        lines = lines.concat(result.lines);
        ledger = await read(ledger);
      }
    }
    const changes = await (dryRun || ledger.file.archived
      ? dueEdgeChanges(project, ledger)
      : changeEdgesOnDisk({ ...project, config }, path, dueEdgeChanges, ledger));
    return lines.concat(describeEdges(changes));
  };
  return dryRun ? work() : whileLocked(project, work);
}

/** Makes a format's own repairs: to the file at `path`, or else to all its plans. */
export async function fixPlans(
  project: Project,
  { format, setting, path }: Pick<NamedPlan, "format" | "setting"> & { path?: string },
  { config, dryRun }: FixOptions,
): Promise<string[]> {
  const onDisk = () => ({ snapshot: new DiskSnapshot(project.root), config, setting });
  const adapter = (await format.mayBeIn(onDisk())) ? await format.load() : undefined;
  if (!adapter?.repairs) return [];
  const work = async () => {
    const input = onDisk();
    const repairs = (await adapter.repairs?.(input, path === undefined ? await adapter.find(input) : [path])) ?? [];
    for (const { rewrite } of dryRun ? [] : repairs) await updateFile(project, rewrite.path, rewrite.change);
    return repairs.flatMap(({ lines }) => lines);
  };
  return dryRun ? work() : whileLocked(project, work);
}
