import { groupBy } from "../base/values.js";
import { applyEdits } from "../document/edit.js";
import { removeMember, setMember } from "../document/set-member.js";
import type { Flat } from "../document/style.js";
import { NO_CHANGES, recordEdgeChanges } from "../edit/clear-on-disk.js";
import { reopenedEdges } from "../edit/cleared-edges.js";
import { whileLocked } from "../edit/write.js";
import type { Context } from "../facts/context.js";
import { doneEdges, type EdgeChanges, missingEdges, type PlacedEdge, withEdges } from "../formats/dtask/edges.js";
import type { Task } from "../model/task.js";
import { drafted, editLedger } from "./edit-ledger.js";
import type { ParsedLedger } from "./parsed-ledger.js";

/** New values for keys of a task. `undefined` removes a key. */
export type Fields = Record<string, Flat[string] | undefined>;
type TaskEdit = [Task, Fields];

/** The ledger's items, with other values for some of its tasks. */
function itemsWith({ ledger }: ParsedLedger, edits: readonly TaskEdit[]): unknown[] {
  const items = [...ledger.file.items];
  for (const [task, fields] of edits) {
    const index = ledger.addressOf(task)?.path.at(-1) as number;
    const members = Object.entries({ ...(items[index] as object), ...fields });
    items[index] = Object.fromEntries(members.filter(([, value]) => value !== undefined));
  }
  return items;
}

/** The version as it would be after these edits. */
export function withFields(context: Context, version: ParsedLedger, edits: readonly TaskEdit[]): Promise<ParsedLedger> {
  const { ledger } = version;
  const { document } = ledger.file;
  const spans = edits.flatMap(([task, fields]) => {
    const path = ledger.addressOf(task)?.path ?? [];
    return Object.entries(fields).flatMap(([key, value]) =>
      value === undefined ? removeMember(document, path, key) : setMember(document, path, key, value, "status"),
    );
  });
  return drafted(context, version, ledger.file, applyEdits(document.source.text, spans), itemsWith(version, edits));
}

/** The version with edges cleared, or with edges restored. */
async function withEdgeChanges(context: Context, version: ParsedLedger, changes: EdgeChanges): Promise<ParsedLedger> {
  const { ledger } = version;
  const byTask = groupBy<number, PlacedEdge>([...changes.cleared, ...changes.restored], ({ task }) => task);
  if (byTask.size === 0) return version;
  const edits = [...byTask].map(([id, edges]): TaskEdit => {
    const task = ledger.byId.get(String(id)) as Task;
    const changed = new Set(edges.map(({ blocker }) => blocker));
    const blockers = ((task.data.blocked_by ?? []) as number[]).filter((each) => !changed.has(each));
    for (const { blocker, before = 0 } of changes.restored.length > 0 ? edges : [])
      blockers.splice(blockers.includes(before) ? blockers.indexOf(before) : blockers.length, 0, blocker);
    return [task, { blocked_by: blockers }];
  });
  return drafted(context, version, ledger.file, withEdges(ledger, changes), itemsWith(version, edits));
}

export interface Draft {
  after: ParsedLedger;
  /** The edit finishes a task, so Done ids leave every `blocked_by`. */
  clears?: boolean;
  /** Edges to put back besides those that auto-clear remembers. */
  returning?: PlacedEdge[];
}

/**
 * Writes what `edit` makes of the ledger as it is under the lock, with auto-clear around it: an edge whose blocker is
 * open again, by an earlier hand edit or by this one, comes back. `check` may refuse the result.
 */
export function changeTasks<Edited extends Draft, Checked>(
  context: Context,
  previous: ParsedLedger,
  edit: (version: ParsedLedger) => Promise<Edited>,
  check: (before: ParsedLedger, after: ParsedLedger, edited: Edited) => Promise<Checked>,
) {
  const restore = async (version: ParsedLedger, edges: PlacedEdge[]) => {
    const restored = missingEdges(version.ledger, edges);
    return { edges, restored, version: await withEdgeChanges(context, version, { cleared: [], restored }) };
  };
  const change = async (onDisk: ParsedLedger) => {
    const first = await restore(onDisk, await reopenedEdges(context.repository, onDisk.ledger));
    const before = first.version;
    const edited = await edit(before);
    const reopened = edited.returning ? await reopenedEdges(context.repository, edited.after.ledger) : [];
    const second = await restore(edited.after, reopened.concat(edited.returning ?? []));
    const cleared = edited.clears && context.config.autoClear ? doneEdges(second.version.ledger) : [];
    const after = await withEdgeChanges(context, second.version, { ...NO_CHANGES, cleared });
    const changes = { cleared, restored: first.restored.concat(second.restored) };
    const save = async () => {
      await recordEdgeChanges(context, before.ledger, { cleared: [], restored: first.edges.concat(second.edges) });
      await recordEdgeChanges(context, second.version.ledger, { cleared, restored: [] });
    };
    return { ...edited, before, after, changes, warnings: await check(before, after, edited), save };
  };
  return whileLocked(context, async () => {
    const { save, ...result } = await editLedger(context, previous, change);
    await save();
    return result;
  });
}
