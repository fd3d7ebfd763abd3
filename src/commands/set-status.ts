import { listed } from "../base/text.js";
import { applyEdits } from "../document/edit.js";
import { setMember } from "../document/set-member.js";
import { logOnDisk, NO_CHANGES } from "../edit/clear-on-disk.js";
import { findWorkLog } from "../edit/work-log.js";
import { whileLocked } from "../edit/write.js";
import { doneEdges, type EdgeChanges, withEdges } from "../formats/dtask/edges.js";
import type { Ledger } from "../formats/dtask/ledger.js";
import type { Status } from "../formats/dtask/states.js";
import { type Task, taskNames } from "../formats/dtask/task.js";
import type { Site } from "./context.js";
import { drafted, editLedger, judgeDraft } from "./edit-ledger.js";
import type { ParsedLedger } from "./parsed-ledger.js";

type FieldChange = [Task, Record<string, unknown>];

/** The ledger's items, with other values for some of its tasks. */
function itemsWith({ ledger }: ParsedLedger, changes: FieldChange[]): unknown[] {
  const items = [...ledger.file.items];
  for (const [task, fields] of changes) {
    const index = ledger.addressOf(task)?.path.at(-1) as number;
    items[index] = { ...(items[index] as object), ...fields };
  }
  return items;
}

function withStatus(
  site: Site,
  state: ParsedLedger,
  tasks: readonly Task[],
  status: Status,
  reason?: string,
): Promise<ParsedLedger> {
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
function withCleared(site: Site, state: ParsedLedger, changes: EdgeChanges): Promise<ParsedLedger> {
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
  previous: ParsedLedger,
  choose: (ledger: Ledger) => Task[],
  status: Status,
  reason?: string,
) {
  const change = async (state: ParsedLedger) => {
    const tasks = choose(state.ledger);
    const moved = await withStatus(site, state, tasks, status, reason);
    const clears = status === "Done" && site.config.autoClear;
    const changes = clears ? { cleared: doneEdges(moved.ledger), restored: [] } : NO_CHANGES;
    const after = changes.cleared.length > 0 ? await withCleared(site, moved, changes) : moved;
    const action = `move ${listed(taskNames(tasks.map(({ id }) => id)))} to ${status}`;
    return { before: state, after, tasks, changes, warnings: await judgeDraft(site, state, after, action) };
  };
  return whileLocked(site, async () => {
    const result = await editLedger(site, previous, change);
    await logCleared(site, result.changes);
    return result;
  });
}
