import { groupBy } from "../../base/values.js";
import type { DataPath, Document } from "../../document/document.js";
import { applyEdits, type Edit } from "../../document/edit.js";
import { insertScalars, removeItems } from "../../document/edit-list.js";
import type { Ledger } from "./ledger.js";
import { isOpen } from "./states.js";
import { isBroken, type Task } from "./task.js";

/** `task` has `blocker` in its `blocked_by`. */
export interface Edge {
  task: number;
  blocker: number;
}

export interface EdgeChanges {
  cleared: Edge[];
  /** Each goes in before the id `before`, or else at the end. */
  restored: (Edge & { before?: number })[];
}

export function hasEdge(ledger: Ledger, { task, blocker }: Edge): boolean {
  return ledger.byId.get(task)?.blockedBy.includes(blocker) ?? false;
}

/** Archives are a record, and are left as they are. */
function isEditable(ledger: Ledger, task: Task): boolean {
  return !task.archived && !isBroken(task, "blocked_by") && !ledger.collisions.has(task.id);
}

/** The edges that auto-clear removes. */
export function doneEdges(ledger: Ledger): Edge[] {
  const edges: Edge[] = [];
  for (const task of ledger.dependents) {
    for (const blocker of task.blockedBy) {
      if (ledger.statusOf(blocker) === "Done" && isEditable(ledger, task)) edges.push({ task: task.id, blocker });
    }
  }
  return edges;
}

/** The edges that `amended` cleared from `parent`, whose blocker is no longer Done in `ledger`. */
export function edgesTakenBack(parent: Ledger, amended: Ledger, ledger: Ledger): EdgeChanges["restored"] {
  return parent.dependents.flatMap(({ id: task, blockedBy }) =>
    blockedBy.flatMap((blocker, index) => {
      const edge = { task, blocker };
      if (amended.statusOf(blocker) !== "Done" || !isOpen(ledger.statusOf(blocker))) return [];
      if (hasEdge(amended, edge) || hasEdge(ledger, edge) || !ledger.byId.has(task)) return [];
      return { ...edge, before: blockedBy.slice(index + 1).find((id) => hasEdge(ledger, { task, blocker: id })) };
    }),
  );
}

/** The ledger file's text with these edges changed, and no other byte. */
export function withEdges(ledger: Ledger, { cleared, restored }: EdgeChanges): string {
  const edits: Edit[][] = [];
  const edit = (id: number, make: (document: Document, path: DataPath, written: number[]) => Edit[]) => {
    const task = ledger.byId.get(id);
    const address = task && isEditable(ledger, task) ? ledger.addressOf(task) : undefined;
    if (address)
      edits.push(make(address.document, [...address.path, "blocked_by"], (task?.data.blocked_by ?? []) as number[]));
  };
  for (const [id, edges] of groupBy(cleared, ({ task }) => task)) {
    const gone = new Set(edges.map(({ blocker }) => blocker));
    edit(id, (document, path, written) => removeItems(document, path, (index) => gone.has(written[index] ?? 0)));
  }
  for (const edges of groupBy(restored, ({ task, before }) => `${task} ${before}`).values()) {
    const { task = 0, before = 0 } = edges[0] ?? {};
    const blockers = edges.map(({ blocker }) => blocker);
    edit(task, (document, path, written) => insertScalars(document, path, blockers, written.indexOf(before)));
  }
  return applyEdits(ledger.file.document?.source.text ?? "", edits.flat());
}
