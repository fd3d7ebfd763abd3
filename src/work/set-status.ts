import { listed } from "../base/text.js";
import { applyEdits } from "../document/edit.js";
import { setMember } from "../document/set-member.js";
import { logOnDisk, NO_CHANGES } from "../edit/clear-on-disk.js";
import { findWorkLog } from "../edit/work-log.js";
import { whileLocked } from "../edit/write.js";
import { doneEdges, type EdgeChanges, withEdges } from "../ledger/edges.js";
import type { Ledger } from "../ledger/ledger.js";
import type { Status } from "../ledger/states.js";
import { type Task, taskNames } from "../ledger/task.js";
import { drafted, editLedger, judgeDraft } from "./edit-ledger.js";
import type { Site } from "./site.js";
import type { Sound } from "./sound.js";

type FieldChange = [Task, Record<string, unknown>];

/** The ledger's items, with other values for some of its tasks. */
function itemsWith({ ledger }: Sound, changes: FieldChange[]): unknown[] {
  const items = [...ledger.file.items];
  for (const [task, fields] of changes) {
    const index = ledger.addressOf(task)?.path.at(-1) as number;
    items[index] = { ...(items[index] as object), ...fields };
  }
  return items;
}

function withStatus(site: Site, state: Sound, tasks: readonly Task[], status: Status, reason?: string): Promise<Sound> {
  const { file } = state.ledger;
  const { document } = file;
  const edits = tasks.flatMap((task) => {
    const path = state.ledger.addressOf(task)?.path ?? [];
    const ofReason = reason === undefined ? [] : setMember(document, path, "reason", reason, "status");
    return [...setMember(document, path, "status", status), ...ofReason];
  });
  const fields = reason === undefined ? { status } : { status, reason };
  const items = itemsWith(
    state,
    tasks.map((task) => [task, fields]),
  );
  return drafted(site, state, file, applyEdits(document.source.text, edits), items);
}

/** The state with the edges that `changes` clears gone. */
function withCleared(site: Site, state: Sound, changes: EdgeChanges): Promise<Sound> {
  const { ledger } = state;
  const kept = [...new Set(changes.cleared.map(({ task }) => task))].map((id): FieldChange => {
    const task = ledger.byId.get(id) as Task;
    return [
      task,
      { blocked_by: (task.data.blocked_by as number[]).filter((each) => ledger.statusOf(each) !== "Done") },
    ];
  });
  return drafted(site, state, ledger.file, withEdges(ledger, changes), itemsWith(state, kept));
}

export async function logCleared(site: Site, changes: EdgeChanges): Promise<void> {
  if (changes.cleared.length > 0) await logOnDisk(site, await findWorkLog(site.root, site.config.workLog), changes);
}

/** Moves the tasks that `choose` picks from the ledger as it is under the lock. Done also clears them from `blocked_by`. */
export function setStatus(
  site: Site,
  like: Sound,
  choose: (ledger: Ledger) => Task[],
  status: Status,
  reason?: string,
) {
  const change = async (state: Sound) => {
    const tasks = choose(state.ledger);
    const moved = await withStatus(site, state, tasks, status, reason);
    const clears = status === "Done" && site.config.autoClear;
    const changes = clears ? { cleared: doneEdges(moved.ledger), restored: [] } : NO_CHANGES;
    const after = changes.cleared.length > 0 ? await withCleared(site, moved, changes) : moved;
    const action = `move ${listed(taskNames(tasks.map(({ id }) => id)))} to ${status}`;
    return { before: state, after, tasks, changes, warnings: await judgeDraft(site, state, after, action) };
  };
  return whileLocked(site, async () => {
    const result = await editLedger(site, like, change);
    await logCleared(site, result.changes);
    return result;
  });
}
