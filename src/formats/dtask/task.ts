import { STATUSES, type Status } from "../../model/status.js";
import { NO_ID, type Task, textsOf } from "../../model/task.js";
import { asMeant, findInvalidFields, type InvalidLedgerField, idNamed } from "./invalid-fields.js";

export interface LedgerTask extends Task {
  invalid: readonly InvalidLedgerField[];
}

/** Reads a task as it was meant: `"id": "3"` is 3, and `"status": "done"` is Done. */
export function readTask(raw: Record<string, unknown>, archived: boolean): LedgerTask {
  const invalid = findInvalidFields(raw, archived);
  const data = invalid.length === 0 ? raw : asMeant(raw, invalid);
  const { title, description, acceptance, steps, category, verify, files_modified } = data;
  const written: unknown[] = Array.isArray(data.blocked_by) ? data.blocked_by : [];
  const ids = (invalid.length === 0 ? written : written.flatMap((item) => idNamed(item) ?? [])).map(String);
  return {
    id: String(idNamed(data.id) ?? NO_ID),
    title: typeof title === "string" && title.trim() !== "" ? title : undefined,
    status: STATUSES.includes(data.status as Status) ? (data.status as Status) : undefined,
    blockedBy: ids.length > 1 ? [...new Set(ids)] : ids,
    requirement: { title, description, acceptance, steps, category, verify, files_modified },
    files: textsOf(files_modified),
    archived,
    data,
    invalid,
  };
}
