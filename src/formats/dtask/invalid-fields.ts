import { distance } from "fastest-levenshtein";
import type { DataPath } from "../../document/document.js";
import { inline } from "../../document/edit.js";
import { STATUSES, statusNamed } from "../../model/status.js";
import type { InvalidField } from "../../model/task.js";
import { lettersOf, misspeltKey, wrongValue } from "../invalid-fields.js";
import { CATEGORIES, FIELDS, type Field } from "./fields.js";
import { archivedTaskIssues, taskIssues } from "./schema.js";

export interface InvalidLedgerField extends InvalidField {
  field: Field;

  /** What was plainly meant, which `--fix` writes. */
  meant?: { value: unknown } | { key: Field };
}

const WANTED: Record<Field, string> = {
  id: "a whole number from 1",
  title: "text that is not blank",
  description: "text that is not blank",
  acceptance: "a list of one or more texts",
  steps: "a list of one or more texts",
  category: `one of ${CATEGORIES.join(", ")}`,
  status: `one of ${STATUSES.join(", ")}`,
  blocked_by: "a list of task ids",
  files_modified: "a list of paths",
  verify: 'a command, or a list with a command or "manual" for each acceptance item',
};

const KNOWN = new Set<string>(FIELDS);
const SHORTEST_TYPO = 5;

export function idNamed(value: unknown): number | undefined {
  const digits = typeof value === "string" ? /^(?:task ?)?#?(\d+)$/i.exec(value.trim().normalize("NFKC"))?.[1] : value;
  const id = typeof digits === "string" ? Number(digits) : digits;
  return typeof id === "number" && Number.isSafeInteger(id) && id >= 1 ? id : undefined;
}

function meantValue(field: Field, value: unknown, isItem: boolean): unknown {
  if (field === "id" || (field === "blocked_by" && isItem)) return idNamed(value);
  if (field === "status") return statusNamed(value);
  if (isItem || field === "verify" || typeof value === "object") return undefined;
  if (field === "blocked_by") {
    const ids = String(value).split(/[,，]/).map(idNamed);
    return value === "" ? [] : ids.includes(undefined) ? undefined : ids;
  }
  if (typeof value !== "string" || value.trim() === "") return undefined;
  return field === "category" ? CATEGORIES.find((category) => category === lettersOf(value)) : [value];
}

function fieldMeantBy(key: string, raw: Record<string, unknown>): Field | undefined {
  const letters = lettersOf(key);
  const isTypoOf = (field: Field) =>
    !(field in raw) &&
    field !== "verify" &&
    field.length >= SHORTEST_TYPO &&
    letters.length <= field.length + 1 &&
    distance(letters, lettersOf(field)) === 1;
  return FIELDS.find((field) => lettersOf(field) === letters || isTypoOf(field));
}

function invalidKey(key: string, field: Field, raw: Record<string, unknown>): InvalidLedgerField {
  return { ...misspeltKey(key, field, raw), field, ...(!(field in raw) && { meant: { key: field } }) };
}

function invalidValue(path: DataPath, raw: Record<string, unknown>): InvalidLedgerField {
  const [field, index] = path as [Field, number?];
  const isItem = index !== undefined;
  const value = isItem ? (raw[field] as unknown[])[index] : raw[field];
  const wanted = isItem ? WANTED[field === "blocked_by" ? "id" : "title"] : WANTED[field];
  const invalid = { ...wrongValue(path, value, wanted), field };
  const meant = value === undefined ? undefined : meantValue(field, value, isItem);
  if (meant === undefined) return invalid;
  const spelling = inline(meant);
  const fix = `${spelling.length > 80 ? "Put it in a list" : `Write ${spelling}`}; dtask-lint --fix does it.`;
  return { ...invalid, fix, meant: { value: meant } };
}

export function findInvalidFields(raw: Record<string, unknown>, archived: boolean): InvalidLedgerField[] {
  const invalid: InvalidLedgerField[] = [];
  for (const key in raw) {
    const field = KNOWN.has(key) ? undefined : fieldMeantBy(key, raw);
    if (field) invalid.push(invalidKey(key, field, raw));
  }
  const issues = archived ? archivedTaskIssues(raw) : taskIssues(raw);
  if (issues.length === 0) return invalid;
  const reported = new Set<string>(invalid.filter(({ meant }) => meant).map(({ field }) => field));
  for (const { path } of issues) {
    if (!reported.has(path.join("."))) invalid.push(invalidValue(path as DataPath, raw));
    reported.add(path.join("."));
  }
  return invalid;
}

/** The task with every plainly meant value in place. */
export function asMeant(raw: Record<string, unknown>, invalid: readonly InvalidLedgerField[]): Record<string, unknown> {
  const mended = { ...raw };
  for (const { field, path, meant } of invalid) {
    if (!meant) continue;
    if ("key" in meant) mended[field] = raw[String(path[0])];
    else if (path.length === 1) mended[field] = meant.value;
    else {
      if (mended[field] === raw[field]) mended[field] = [...(raw[field] as unknown[])];
      (mended[field] as unknown[])[Number(path[1])] = meant.value;
    }
  }
  return mended;
}
