// From the values in a file to the parts of a task.
import { NO_ID, type Task } from "../model/task.js";

const MARKS = /`|\\(?=\W|_)|[✅✓✔☑]|\ufe0f|<!--.{0,200}?-->/gu;
/** Not the star of `agent_*`, nor the underscores inside a name. */
const EMPHASIS = /(?<![^\s([\u3000-\uffef])(\*{1,3}|_{1,2})(?=[^\s*_])(.{1,300}?)\1(?![a-z\d])/gi;

/** The words of a text, without its layout, emphasis, check marks and closing full stop. */
export function wording(value: unknown): string | undefined {
  if (typeof value !== "string") return undefined;
  const words = value.replace(MARKS, "").replace(/\s+/g, " ").replace(EMPHASIS, "$2").trim();
  return words.replace(/ ?[.。:]$/, "") || undefined;
}

/** Ids flip between number and text. */
export function idOf(value: unknown): string {
  if (typeof value === "string") return value.trim();
  return typeof value === "number" || typeof value === "bigint" ? String(value) : NO_ID;
}

/** A list of ids, or one alone. */
export function idsIn(value: unknown): string[] {
  return (Array.isArray(value) ? value : [value]).map(idOf).filter((id) => id !== NO_ID);
}

/** A task with these parts, and none of the others. */
export function taskOf(parts: Pick<Task, "id" | "title" | "status" | "requirement" | "data"> & Partial<Task>): Task {
  return { blockedBy: [], files: [], archived: false, invalid: [], ...parts };
}
