import { groupBy } from "../../base/values.js";
import type { DataPath, Document } from "../../document/document.js";
import { applyEdits, type Edit } from "../../document/edit.js";
import { insertScalars, removeItems } from "../../document/edit-list.js";
import { setMember } from "../../document/set-member.js";
import { isOpen } from "../../model/status.js";
import { isInvalid, type Task } from "../../model/task.js";
import type { TaskSet } from "../../model/task-set.js";
import type { Ledger } from "./ledger.js";

/** `task` has `blocker` in its `blocked_by`. They are numbers, as the ledger writes them. */
export interface Edge {
  task: number;
  blocker: number;
}

/** It stands before the id `before`, or else at the end. */
export interface PlacedEdge extends Edge {
  before?: number;
}

export interface EdgeChanges {
  cleared: Edge[];
  restored: PlacedEdge[];
}

export const edgeKey = ({ task, blocker }: Edge) => `${task} ${blocker}`;

const blockersOfId = (ledger: Ledger, id: number) => ledger.byId.get(String(id))?.blockedBy.map(Number) ?? [];

export const blockerStatus = (ledger: Ledger | undefined, { blocker }: Edge) => ledger?.statusOf(String(blocker));

export function hasEdge(ledger: Ledger, { task, blocker }: Edge): boolean {
  return blockersOfId(ledger, task).includes(blocker);
}

/** Archives are a record, and are left as they are. */
export function isClearable(ledger: TaskSet, task: Task): boolean {
  return !task.archived && !isInvalid(task, "blocked_by") && !ledger.collisions.has(task.id);
}

/** The edges that auto-clear removes. */
export function doneEdges(ledger: Ledger): Edge[] {
  const edges: Edge[] = [];
  for (const task of ledger.dependents) {
    for (const blocker of task.blockedBy) {
      if (ledger.statusOf(blocker) === "Done" && isClearable(ledger, task))
        edges.push({ task: Number(task.id), blocker: Number(blocker) });
    }
  }
  return edges;
}

/** Edges that are about to leave `ledger`, each with the place to which it would return. */
export function placed(ledger: Ledger, edges: readonly Edge[]): PlacedEdge[] {
  return [...groupBy(edges, ({ task }) => task)].flatMap(([task, ofTask]) => {
    const leaving = new Set(ofTask.map(({ blocker }) => blocker));
    const found: PlacedEdge[] = [];
    let before: number | undefined;
    for (const blocker of blockersOfId(ledger, task).reverse()) {
      if (leaving.has(blocker)) found.push({ task, blocker, before });
      else before = blocker;
    }
    return found.reverse();
  });
}

/** The edges that `amended` cleared from `parent`. */
export function edgesClearedBy(amended: Ledger, parent: Ledger): PlacedEdge[] {
  const edges = parent.dependents.flatMap(({ id, blockedBy }) =>
    blockedBy.map((blocker) => ({ task: Number(id), blocker: Number(blocker) })),
  );
  return placed(
    parent,
    edges.filter((edge) => blockerStatus(amended, edge) === "Done" && !hasEdge(amended, edge)),
  );
}

function waitsFor(ledger: Ledger, task: number, blocker: number): boolean {
  const reached = new Set([task]);
  for (const id of reached) for (const next of blockersOfId(ledger, id)) reached.add(next);
  return reached.has(blocker);
}

/** Those of `edges` that `ledger` lacks and should get back: both tasks are open, and no cycle comes of it. */
export function missingEdges(ledger: Ledger, edges: readonly PlacedEdge[]): PlacedEdge[] {
  return [...new Map(edges.map((edge) => [edgeKey(edge), edge])).values()].filter((edge) => {
    const task = ledger.byId.get(String(edge.task));
    if (!task || !isClearable(ledger, task) || !isOpen(task.status) || !isOpen(blockerStatus(ledger, edge)))
      return false;
    return !hasEdge(ledger, edge) && !waitsFor(ledger, edge.blocker, edge.task);
  });
}

/** The ledger file's text with these edges changed, and no other byte. No task may both lose and gain edges. */
export function withEdges(ledger: Ledger, { cleared, restored }: EdgeChanges): string {
  const edits: Edit[][] = [];
  const edit = (id: number, make: (document: Document, path: DataPath, written: number[] | undefined) => Edit[]) => {
    const task = ledger.byId.get(String(id));
    const address = task && isClearable(ledger, task) ? ledger.addressOf(task) : undefined;
    if (address) edits.push(make(address.document, address.path, task?.data.blocked_by as number[] | undefined));
  };
  for (const [id, edges] of groupBy(cleared, ({ task }) => task)) {
    const gone = new Set(edges.map(({ blocker }) => blocker));
    edit(id, (document, path, written) =>
      removeItems(document, [...path, "blocked_by"], (index) => gone.has(written?.[index] ?? 0)),
    );
  }
  const blockersOf = (edges: Edge[]) => edges.map(({ blocker }) => blocker);
  for (const [id, edges] of groupBy(restored, ({ task }) => task)) {
    edit(id, (document, path, written) => {
      if (!written) return setMember(document, path, "blocked_by", blockersOf(edges), "status");
      return [...groupBy(edges, ({ before = 0 }) => written.indexOf(before))].flatMap(([index, group]) =>
        insertScalars(document, [...path, "blocked_by"], blockersOf(group), index),
      );
    });
  }
  return applyEdits(ledger.file.document?.source.text ?? "", edits.flat());
}
