import { groupBy, memoized } from "../base/values.js";
import { statusNamed } from "../model/status.js";
import { indentOf, isBlank, type Line } from "./line.js";

export type FieldName = "category" | "files" | "evidence" | "status" | "acceptance" | "waive" | "approved-by" | "task";

export interface MessageField {
  name: FieldName;
  /** As written; a wrapped value keeps its line breaks. */
  value: string;
  line: Line;
  /** Where the value starts in `line`. */
  offset: number;
  lastLine: Line;
}

const FIELD =
  /^\s*([-*] )?(?:\*\*)?(category|files|evidence|status|acceptance|waive|approved-by|task|证据|任务)(?:\*\*)? ?:(?:\*\*)?\s*/i;
const CHINESE: Record<string, FieldName> = { 证据: "evidence", 任务: "task" };
const WRAPPING = new Set<FieldName>(["files", "evidence", "acceptance"]);

export const statusIn = (value: string) => statusNamed(/^[*`]*((?:in[ _-]?)?[a-z]+)/i.exec(value)?.[1]);

function startField(line: Line): MessageField | undefined {
  const [lead, bullet, name] = FIELD.exec(line.plain) ?? [];
  // "- status: return 404" is a note on the code, not a field.
  if (lead === undefined || name === undefined || (bullet && /^[a-z-]+$/.test(name))) return undefined;
  const value = line.text.slice(lead.length).trimEnd();
  // So is a wrapped sentence that goes on with "status: 404".
  if (name === "status" && !statusIn(line.plain.slice(lead.length))) return undefined;
  return { name: CHINESE[name] ?? (name.toLowerCase() as FieldName), value, line, offset: lead.length, lastLine: line };
}

/** Tells the lines that go on with a field's value. */
function continuationOf(field: MessageField): (line: Line) => boolean {
  const [indent, startsEmpty] = [indentOf(field.line), field.value === ""];
  return (line) =>
    WRAPPING.has(field.name) &&
    !isBlank(line) &&
    (indentOf(line) > indent ||
      (startsEmpty && /^\s*[-*+[]/.test(line.plain)) ||
      (field.lastLine.plain.trimEnd().endsWith(",") && !/^\s*[\w-]+: /.test(line.plain)));
}

/** The fields of a body, and the lines that are not part of one. */
export function readFields(lines: readonly Line[]): { fields: MessageField[]; others: Line[] } {
  const fields: MessageField[] = [];
  const others: Line[] = [];
  let continues: ((line: Line) => boolean) | undefined;
  for (const line of lines) {
    const [field, open] = [startField(line), fields.at(-1)];
    if (field) {
      fields.push(field);
      continues = continuationOf(field);
    } else if (open && continues?.(line)) {
      open.value += `\n${line.text.trim()}`;
      open.lastLine = line;
    } else {
      continues = undefined;
      if (!isBlank(line)) others.push(line);
    }
  }
  return { fields, others };
}

/** Reads something from a claim's fields. Many `Task:` lines may share those, so it is read once. */
export function fromFields<Value>(read: (fields: readonly MessageField[]) => Value) {
  const known = memoized((fields: readonly MessageField[]) => ({ value: read(fields) }));
  return ({ fields }: { fields: readonly MessageField[] }) => known(fields).value;
}

const byName = memoized((fields: readonly MessageField[]) => groupBy(fields, ({ name }) => name));

export function fieldsNamed(fields: readonly MessageField[], name: FieldName): readonly MessageField[] {
  return byName(fields).get(name) ?? [];
}
