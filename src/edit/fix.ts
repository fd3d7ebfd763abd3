import { shown } from "../base/text.js";
import type { Config } from "../config/config.js";
import { applyEdits, type Edit, inline, renameKey, replaceScalar } from "../document/edit.js";
import type { Ledger } from "../formats/dtask/ledger.js";
import { taskName } from "../model/task-list.js";
import { readLedgerOrArchive } from "../select/named-files.js";
import { overlay } from "../snapshot/overlay.js";
import { worktreeSnapshot } from "../snapshot/worktree.js";
import { changeEdgesOnDisk, dueEdgeChanges, isEmpty, logOnDisk } from "./clear-on-disk.js";
import { describeEdges, findWorkLog } from "./work-log.js";
import { type Project, updateFile, whileLocked } from "./write.js";

/** One file of the ledger with each plainly meant value written, and a line on each. */
function mend(ledger: Ledger, path: string): { text: string | undefined; lines: string[] } {
  const file = ledger.files.find((each) => each.path === path);
  const edits: Edit[] = [];
  const lines: string[] = [];
  for (const task of file?.tasks ?? []) {
    for (const { meant, field, path: inTask } of task.invalid) {
      const address = ledger.addressOf(task);
      if (!meant || !address) continue;
      const where = [...address.path, ...inTask];
      const [edit] =
        "key" in meant
          ? renameKey(address.document, where, meant.key)
          : replaceScalar(address.document, where, meant.value);
      if (!edit) continue;
      edits.push(edit);
      lines.push(
        `${taskName(ledger.format, task)}: ${"key" in meant ? `${shown(String(inTask[0]))} → ${field}` : `${field} → ${shown(inline(meant.value))}`}`,
      );
    }
  }
  return { text: file?.document && applyEdits(file.document.source.text, edits), lines };
}

// A key that is renamed may hold a value that needs mending too.
const PASSES = 2;

/** `--fix`: writes the values that were plainly meant, then clears Done blockers. Returns a line on each change. */
export async function fixLedger(
  project: Project,
  path: string,
  { config, dryRun, previous }: { config: Config; dryRun: boolean; previous: Ledger | undefined },
): Promise<string[]> {
  const drafts = new Map<string, string>();
  const read = (earlier?: Ledger) => readLedgerOrArchive(overlay(worktreeSnapshot(project), drafts), path, earlier);
  const work = async () => {
    let done: string[] = [];
    let ledger = await read(previous);
    for (let pass = 0; pass < PASSES; pass++) {
      for (const file of ledger.files.filter(({ tasks }) =>
        tasks.some(({ invalid }) => invalid.some(({ meant }) => meant)),
      )) {
        let mended = mend(ledger, file.path);
        if (dryRun && mended.text !== undefined) drafts.set(file.path, mended.text);
        if (!dryRun) {
          await updateFile(project, file.path, async () => {
            mended = mend(await read(ledger), file.path);
            return mended.text;
          });
        }
        done = done.concat(mended.lines);
        ledger = await read(ledger);
      }
    }
    const choose = (current: Ledger) => dueEdgeChanges(project, current);
    const changes =
      dryRun || ledger.file.archived ? await choose(ledger) : await changeEdgesOnDisk(project, path, choose, ledger);
    if (!dryRun && !isEmpty(changes))
      await logOnDisk(project, await findWorkLog(project.root, config.workLog), changes);
    return done.concat(describeEdges(changes));
  };
  return dryRun ? work() : whileLocked(project, work);
}
