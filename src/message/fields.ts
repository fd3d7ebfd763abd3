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

function startField(line: Line): MessageField | undefined {
  const [lead, bullet, name] = FIELD.exec(line.plain) ?? [];
  // "- status: return 404" is a note on the code, not a field.
  if (lead === undefined || name === undefined || (bullet && /^[a-z-]+$/.test(name))) return undefined;
  const value = line.text.slice(lead.length).trimEnd();
  return { name: CHINESE[name] ?? (name.toLowerCase() as FieldName), value, line, offset: lead.length, lastLine: line };
}

function continues(field: MessageField, line: Line): boolean {
  if (!WRAPPING.has(field.name) || isBlank(line)) return false;
  if (indentOf(line) > indentOf(field.line)) return true;
  const isList = field.offset >= field.line.text.trimEnd().length && /^\s*[-*+[]/.test(line.plain);
  return isList || (field.lastLine.plain.trimEnd().endsWith(",") && !/^\s*[\w-]+: /.test(line.plain));
}

/** The fields of a body, and the lines that are not part of one. */
export function readFields(lines: readonly Line[]): { fields: MessageField[]; others: Line[] } {
  const fields: MessageField[] = [];
  const others: Line[] = [];
  let open: MessageField | undefined;
  for (const line of lines) {
    const field = startField(line);
    if (field) {
      fields.push(field);
      open = field;
    } else if (open && continues(open, line)) {
      open.value += `\n${line.text.trim()}`;
      open.lastLine = line;
    } else {
      open = undefined;
      if (!isBlank(line)) others.push(line);
    }
  }
  return { fields, others };
}

export function fieldsNamed(fields: readonly MessageField[], name: FieldName): MessageField[] {
  return fields.filter((field) => field.name === name);
}
