// A draft is the version that an edit would make. It is parsed again and judged before anything is written.

import { Refusal } from "../base/errors.js";
import type { Finding } from "../base/finding.js";
import { shown } from "../base/text.js";
import { groupBy, sameData } from "../base/values.js";
import { applyEdits } from "../document/edit.js";
import { withEntriesAdded } from "../document/list-entries.js";
import { newEntry } from "../document/new-entry.js";
import { removeMember, setMember } from "../document/set-member.js";
import type { Flat } from "../document/style.js";
import type { Context } from "../facts/context.js";
import type { Version } from "../facts/version.js";
import { type EdgeChanges, type PlacedEdge, withEdges } from "../formats/dtask/edges.js";
import type { Ledger } from "../formats/dtask/ledger.js";
import { dataOf, type WholeFile } from "../formats/dtask/whole-file.js";
import { judgeEdit } from "../judge/edit.js";
import { errorsIn } from "../judge/report.js";
import type { Task } from "../model/task.js";
import { type LedgerVersion, withText } from "./ledger-version.js";

/** New values for keys of a task. `undefined` removes a key. */
export type Fields = Record<string, Flat[string] | undefined>;
type TaskEdit = [Task, Fields];

export const fileAt = ({ ledger }: LedgerVersion, path: string) => ledger.files.find((file) => file.path === path);

/** Where a task stands in its file's list. */
export const indexOf = (ledger: Ledger, task: Task) => ledger.addressOf(task)?.path.at(-1) as number;

/** The version with `text` in `file`, which must then hold `items` and be the same otherwise. */
export async function drafted(
  context: Context,
  version: LedgerVersion,
  file: WholeFile,
  text: string,
  items: readonly unknown[],
): Promise<LedgerVersion> {
  const draft = await withText(context, version, file.path, text);
  if (draft && sameData(dataOf(fileAt(draft, file.path)), dataOf(file, items))) return draft;
  throw new Refusal(
    `${shown(file.path)} is written in a way that this edit would damage, so nothing was changed`,
    "Write out any YAML anchors and aliases, keep a TOML file's [[tasks]] together, or make the edit by hand.",
  );
}

export function withTaskAdded(context: Context, version: LedgerVersion, task: Flat) {
  const { file } = version.ledger;
  return drafted(context, version, file, withEntriesAdded(file, [newEntry(file, task)]), [...file.items, task]);
}

/** The ledger's items, with other values for some of its tasks. */
function itemsWith(ledger: Ledger, edits: readonly TaskEdit[]): unknown[] {
  const items = [...ledger.file.items];
  for (const [task, fields] of edits) {
    const index = indexOf(ledger, task);
    const members = Object.entries({ ...(items[index] as object), ...fields });
    items[index] = Object.fromEntries(members.filter(([, value]) => value !== undefined));
  }
  return items;
}

export function withFields(context: Context, version: LedgerVersion, edits: readonly TaskEdit[]) {
  const { ledger } = version;
  const { document } = ledger.file;
  const spans = edits.flatMap(([task, fields]) => {
    const path = ledger.addressOf(task)?.path ?? [];
    return Object.entries(fields).flatMap(([key, value]) =>
      value === undefined ? removeMember(document, path, key) : setMember(document, path, key, value, "status"),
    );
  });
  return drafted(context, version, ledger.file, applyEdits(document.source.text, spans), itemsWith(ledger, edits));
}

/** The version with edges either cleared or restored. */
export async function withEdgeChanges(context: Context, version: LedgerVersion, changes: EdgeChanges) {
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
  return drafted(context, version, ledger.file, withEdges(ledger, changes), itemsWith(ledger, edits));
}

/** Refuses a draft that brings a new error, and returns the warnings that it brings. `action` follows "cannot". */
export async function judgeDraft(
  context: Context,
  before: Version,
  after: Version,
  action: string,
  files: string[] = [],
): Promise<Finding[]> {
  const { findings } = await judgeEdit(context, { before, after, files }, "command");
  const errors = errorsIn({ findings });
  if (errors.length > 0) throw new Refusal(`cannot ${action}; nothing was changed`, "", errors);
  return findings;
}
