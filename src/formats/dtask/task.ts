import { asMeant, type Fault, findFaults, idNamed } from "./faults.js";
import { CATEGORIES, type Category, type Field } from "./fields.js";
import { STATUSES, type Status } from "./states.js";

/**
 * A task as it was meant: `"id": "3"` reads as 3, and a value that cannot be read is absent. So a schema fault gives
 * one finding and hides no other. Versions of a ledger share the object while the task's text stays the same.
 */
export interface Task {
  /** 0 when it has none that can be read. */
  id: number;
  title: string | undefined;
  category: Category | undefined;
  status: Status | undefined;
  blockedBy: readonly number[];
  files: readonly string[];
  archived: boolean;
  /** Every key, unknown ones too, with plain faults mended. */
  data: Record<string, unknown>;
  faults: readonly Fault[];
}

export const NO_ID = 0;

export function textsOf(value: unknown): string[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === "string" && item.trim() !== "") : [];
}

export function readTask(raw: Record<string, unknown>, archived: boolean): Task {
  const faults = findFaults(raw, archived);
  const data = faults.length === 0 ? raw : asMeant(raw, faults);
  const blockers = Array.isArray(data.blocked_by) ? data.blocked_by : [];
  const ids: number[] = faults.length === 0 ? blockers : blockers.flatMap((item) => idNamed(item) ?? []);
  return {
    id: idNamed(data.id) ?? NO_ID,
    title: typeof data.title === "string" && data.title.trim() !== "" ? data.title : undefined,
    category: CATEGORIES.includes(data.category as Category) ? (data.category as Category) : undefined,
    status: STATUSES.includes(data.status as Status) ? (data.status as Status) : undefined,
    blockedBy: ids.length > 1 ? [...new Set(ids)] : ids,
    files: textsOf(data.files_modified),
    archived,
    data,
    faults,
  };
}

export function isBroken(task: Task, field: Field): boolean {
  return task.faults.some((fault) => fault.field === field);
}

export function nameOfTask({ id }: Task): string {
  return id === NO_ID ? "a task without an id" : `Task#${id}`;
}

export function taskNames(ids: readonly number[]): string[] {
  return ids.map((id) => `Task#${id}`);
}

/** Whether two values say the same. Converting a file changes line breaks and the space around a text. */
export function sameValue(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a === "string" && typeof b === "string") return plain(a) === plain(b);
  if (!Array.isArray(a) && !Array.isArray(b))
    return JSON.stringify(a ?? null, spell) === JSON.stringify(b ?? null, spell);
  const [left, right] = [a ?? [], b ?? []];
  if (!Array.isArray(left) || !Array.isArray(right) || left.length !== right.length) return false;
  return left.every((item, index) => sameValue(item, right[index]));
}

const plain = (text: string) => text.replaceAll("\r\n", "\n").trim();
const spell = (_: string, value: unknown) => (typeof value === "bigint" ? String(value) : value);
