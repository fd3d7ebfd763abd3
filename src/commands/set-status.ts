import { applyEdits } from "../document/edit.js";
import { setMember } from "../document/set-member.js";
import { logOnDisk, NO_CHANGES } from "../edit/clear-on-disk.js";
import { findWorkLog } from "../edit/work-log.js";
import { whileLocked } from "../edit/write.js";
import type { Context } from "../facts/context.js";
import { DTASK } from "../formats/dtask/conventions.js";
import { doneEdges, type EdgeChanges, withEdges } from "../formats/dtask/edges.js";
import type { Ledger } from "../formats/dtask/ledger.js";
import type { Status } from "../model/status.js";
import type { Task } from "../model/task.js";
import { taskNames } from "../model/task-list.js";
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
  context: Context,
  version: ParsedLedger,
  tasks: readonly Task[],
  status: Status,
  reason?: string,
): Promise<ParsedLedger> {
  const { file } = version.ledger;
  const { document } = file;
  const edits = tasks.flatMap((task) => {
    const path = version.ledger.addressOf(task)?.path ?? [];
    const ofReason = reason === undefined ? [] : setMember(document, path, "reason", reason, "status");
    return [...setMember(document, path, "status", status), ...ofReason];
  });
  const fields = reason === undefined ? { status } : { status, reason };
  const items = itemsWith(
    version,
    tasks.map((task) => [task, fields]),
  );
  return drafted(context, version, file, applyEdits(document.source.text, edits), items);
}

/** The version with the edges that `changes` clears gone. */
function withCleared(context: Context, version: ParsedLedger, changes: EdgeChanges): Promise<ParsedLedger> {
  const { ledger } = version;
  const kept = [...new Set(changes.cleared.map(({ task }) => task))].map((id): FieldChange => {
    const task = ledger.byId.get(String(id)) as Task;
    return [
      task,
      { blocked_by: (task.data.blocked_by as number[]).filter((each) => ledger.statusOf(String(each)) !== "Done") },
    ];
  });
  return drafted(context, version, ledger.file, withEdges(ledger, changes), itemsWith(version, kept));
}

export async function logCleared(context: Context, changes: EdgeChanges): Promise<void> {
  if (changes.cleared.length > 0)
    await logOnDisk(context, await findWorkLog(context.root, context.config.workLog), changes);
}

/** Moves the tasks that `choose` picks from the ledger as it is under the lock. Done also clears them from `blocked_by`. */
export function setStatus(
  context: Context,
  previous: ParsedLedger,
  choose: (ledger: Ledger) => Task[],
  status: Status,
  reason?: string,
) {
  const change = async (version: ParsedLedger) => {
    const tasks = choose(version.ledger);
    const moved = await withStatus(context, version, tasks, status, reason);
    const clears = status === "Done" && context.config.autoClear;
    const changes = clears ? { cleared: doneEdges(moved.ledger), restored: [] } : NO_CHANGES;
    const after = changes.cleared.length > 0 ? await withCleared(context, moved, changes) : moved;
    const action = `move ${taskNames(
      DTASK,
      tasks.map(({ id }) => id),
    )} to ${status}`;
    return { before: version, after, tasks, changes, warnings: await judgeDraft(context, version, after, action) };
  };
  return whileLocked(context, async () => {
    const result = await editLedger(context, previous, change);
    await logCleared(context, result.changes);
    return result;
  });
}
