import { shown } from "../base/text.js";
import type { Status } from "./status.js";

/**
 * A place inside a task. It starts with a key of `requirement`, or with "id", "status" or "blocked_by", whatever the
 * file calls those. One blocker is `["blocked_by", id]`.
 */
export type FieldPath = readonly (string | number)[];

/** A value or key of one task that breaks its format's schema. */
export interface InvalidField {
  field: string;
  path: FieldPath;
  message: string;
  fix: string;
}

/**
 * A task of any format, as it was meant: a value that cannot be read is absent, so that it gives one finding and hides
 * no other. Versions of a list may share the object while the task's text stays the same.
 */
export interface Task {
  /** `NO_ID` when it has none that can be read. */
  id: string;
  title: string | undefined;
  /** The nearest of the method's statuses. An open task that needs nobody's confirmation is InSpec. */
  status: Status | undefined;
  /** The format's own word for the status, if it has another. */
  writtenStatus?: string;
  blockedBy: readonly string[];
  /** The id of the task that this one is a part of. */
  parent?: string;
  /** The heading that it stands under, where that tells tasks with one title apart. */
  section?: string;
  /** What the task asks for, by field. These values are locked, so they hold no ticks, numbering or layout. */
  requirement: Readonly<Record<string, unknown>>;
  /** The boxes that must be ticked before it is finished. */
  criteria?: readonly { text: string; isMet: boolean }[];
  isOptional?: boolean;
  /** The files, folders and globs that it changes. */
  files: readonly string[];
  archived: boolean;
  /** Every key, unknown ones too, as `--format json` prints the task. */
  data: Record<string, unknown>;
  invalid: readonly InvalidField[];
}

export const NO_ID = "";

export function isInvalid(task: Task, field: string): boolean {
  return task.invalid.some((each) => each.field === field);
}

export function statusWord({ writtenStatus, status }: Task): string {
  return writtenStatus ?? status ?? "unknown";
}

/** An id as a list or a diagram shows it: `#3`, `T012`. */
export const idLabel = (id: string) => (/^\d/.test(id) ? "#" : "") + shown(id);

const DIGITS = /^\d+$/;
const padded = (text: string) => text.replace(/\d+/g, (digits) => digits.padStart(20, "0"));

/** Puts 2 before 10 and FEAT-2 before FEAT-10, the same in every locale. */
export function compareIds(a: string, b: string): number {
  if (DIGITS.test(a) && DIGITS.test(b) && a.length !== b.length) return a.length - b.length;
  const [left, right] = DIGITS.test(a) && DIGITS.test(b) ? [a, b] : [padded(a), padded(b)];
  return left < right ? -1 : Number(left > right);
}

export function textsOf(value: unknown): string[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === "string" && item.trim() !== "") : [];
}

const plain = (text: string) => text.replaceAll("\r\n", "\n").trim();
const withoutBigInts = (_: string, value: unknown) => (typeof value === "bigint" ? String(value) : value);

/** Whether two values say the same. Converting a file changes line breaks and the space around a text. */
export function sameValue(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a === "string" && typeof b === "string") return plain(a) === plain(b);
  if (!Array.isArray(a) && !Array.isArray(b))
    return JSON.stringify(a ?? null, withoutBigInts) === JSON.stringify(b ?? null, withoutBigInts);
  const [left, right] = [a ?? [], b ?? []];
  if (!Array.isArray(left) || !Array.isArray(right) || left.length !== right.length) return false;
  return left.every((item, index) => sameValue(item, right[index]));
}

/** The fields of the requirement that differ between two versions of a task. */
export function editedFields({ requirement: a }: Task, { requirement: b }: Task): string[] {
  return Object.keys({ ...a, ...b }).filter((field) => !sameValue(a[field], b[field]));
}

export function sameTask(a: Task, b: Task): boolean {
  if (a === b) return true;
  return (
    a.id === b.id &&
    a.archived === b.archived &&
    a.status === b.status &&
    sameValue(a.blockedBy, b.blockedBy) &&
    sameValue(a.criteria, b.criteria) &&
    editedFields(a, b).length === 0
  );
}
