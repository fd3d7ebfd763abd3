// The words for a key or a value that breaks a format's schema.
import { quoted } from "../base/text.js";
import type { DataPath } from "../document/document.js";
import type { InvalidField } from "../model/task.js";

/** Equal for `dependsOn`, `depends_on` and `Depends-On`. */
export const lettersOf = (key: string) => key.toLowerCase().replace(/[\s_-]/g, "");

/** `path` is a key, or a key and an index. `wanted` completes "it must be …". */
export function wrongValue(path: DataPath, value: unknown, wanted: string): InvalidField {
  const [field, index] = [String(path[0]), path[1]];
  if (value === undefined) return { field, path, message: `"${field}" is missing`, fix: `Add "${field}": ${wanted}.` };
  const item = typeof index === "number" ? `item ${index + 1} of ` : "";
  return { field, path, message: `${item}"${field}" is ${quoted(value)}, not ${wanted}`, fix: `Write ${wanted}.` };
}

export function misspeltKey(key: string, field: string, data: Record<string, unknown>): InvalidField {
  const fix = field in data ? `Move its value into "${field}", and delete it.` : `Write "${field}".`;
  return { field, path: [key], message: `the key ${quoted(key)} is not read: the field is "${field}"`, fix };
}

/** `passes` is the model's status. */
export function wrongPasses(value: unknown): InvalidField {
  return { ...wrongValue(["passes"], value, "true or false, without quotes"), field: "status", path: ["status"] };
}
