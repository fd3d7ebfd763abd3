import { lineBreakOf } from "../document/edit.js";
import { isInvalid, type Task } from "../model/task.js";
import { fieldsNamed } from "./fields.js";
import { coverageOf, fileEntries, listFiles } from "./files.js";
import type { ClaimKind } from "./header.js";
import { isBlank } from "./line.js";
import { type Claim, isTrailer, type Message } from "./read.js";

/** What the hook adds to a message. It never adds evidence, and never changes a claim. */
export interface Additions {
  category?: string;
  files: string[];
  status?: string;
  /** Without it git folds the fields into the subject. */
  blankLine: boolean;
}

/** A ledger task's category, if it is valid. */
export function categoryOf(task: Task | undefined): string | undefined {
  return task && !isInvalid(task, "category") ? (task.requirement.category as string | undefined) : undefined;
}

// commitlint's usual config refuses a longer line.
const LONGEST_LINE = 100;

/** Adds a list of files to a line, going on in indented lines where it gets too long. */
function withFiles(line: string, separator: string, names: readonly string[]): string[] {
  const lines = [line];
  for (const [index, name] of names.entries()) {
    const [last, gap] = [lines.pop() as string, index === 0 ? separator : ", "];
    const fits = (last + gap + name).length < LONGEST_LINE;
    lines.push(...(fits ? [last + gap + name] : [last + gap.trim(), `  ${name}`]));
  }
  return lines;
}

/** `paths` are the commit's files that need listing. */
export function additionsFor(
  message: Message,
  claim: Claim,
  task: Task | undefined,
  paths: readonly string[],
): Additions {
  const lacks = (name: "category" | "status") => fieldsNamed(claim.fields, name).length === 0;
  const covered = coverageOf(fileEntries(claim));
  const nextLine = message.text.split("\n", claim.line.number + 1)[claim.line.number] ?? "";
  return {
    category: lacks("category") && !claim.parallel ? categoryOf(task) : undefined,
    files: paths.filter((path) => !covered.covers(path)),
    status: lacks("status") ? task?.status : undefined,
    blankLine: nextLine.trim() !== "" && !nextLine.startsWith("#"),
  };
}

/** The message's text with the additions. Comments, trailers and line breaks stay as they are. */
export function withAdditions(message: Message, claim: Claim, additions: Additions): string {
  const lineBreak = lineBreakOf(message.text);
  const lines = message.text.split(/\r?\n/);
  const own = claim.fields.filter(({ name }) => !["waive", "approved-by", "task"].includes(name));
  const [first, last, filesField] = [own[0], own.at(-1), fieldsNamed(own, "files").at(-1)];
  const category = additions.category ? [`Category: ${additions.category}`] : [];
  const status = additions.status ? [`Status: ${additions.status}`] : [];
  const list = listFiles(additions.files);
  const files = list.length > 0 && !filesField ? withFiles("Files:", " ", list) : [];

  // From the bottom up, so that line numbers hold.
  if (last) lines.splice(last.lastLine.number, 0, ...status);
  if (list.length > 0 && filesField) {
    const { number, text } = filesField.lastLine;
    const separator = filesField.value === "" || /[,，]\s*$/.test(text) ? " " : ", ";
    lines.splice(number - 1, 1, ...withFiles(text.trimEnd(), separator, list));
  }
  if (first) {
    const afterCategory = first.name === "category" ? 1 : 0;
    lines.splice(first.line.number - 1 + afterCategory, 0, ...category, ...files);
  }
  const block = first ? [] : [...category, ...files, ...status];
  lines.splice(claim.line.number, 0, ...(block.length > 0 ? ["", ...block] : []), ...(additions.blankLine ? [""] : []));
  return lines.join(lineBreak);
}

/** The message's text with these lines at the start of its fields and trailers, or in a last paragraph of their own. */
export function withTrailers(message: Message, trailers: readonly string[]): string {
  if (trailers.length === 0) return message.text;
  const lines = message.text.split(/\r?\n/);
  const last = message.lines.findLast((line) => !isBlank(line)) ?? message.header;
  const lastGap = message.lines.findLastIndex((line) => isBlank(line) && line.number < last.number);
  const paragraph = message.lines.slice(lastGap + 1).filter((line) => !isBlank(line));
  const next =
    message.fields[0]?.line ??
    (paragraph[0] !== message.header && paragraph.every(isTrailer) ? paragraph[0] : undefined);
  const isBelowHeader = next?.number === message.header.number + 1;
  lines.splice(next ? next.number - 1 : last.number, 0, ...(next && !isBelowHeader ? [] : [""]), ...trailers);
  return lines.join(lineBreakOf(message.text));
}

/** `tag` names the ledger, where the commit does not tell which is meant. */
export function headerFor(task: Task, kind: Exclude<ClaimKind, "ahead">, tag?: string): string {
  return `${tag === undefined ? "" : `[${tag}] `}[Task#${task.id}] ${(task.title ?? "title").replace(/\s+/g, " ").trim()} - ${kind}`;
}

export const EVIDENCE_PLACEHOLDER = "<level> (<what you ran and saw>)";

/** A whole message for a task as the ledger has it. Only a completion gets the `Evidence:`. */
export function draftMessage(
  task: Task,
  kind: Exclude<ClaimKind, "ahead">,
  paths: readonly string[],
  evidence: string | undefined,
): string {
  const fields = [
    categoryOf(task) && `Category: ${categoryOf(task)}`,
    ...(paths.length > 0 ? withFiles("Files:", " ", listFiles(paths)) : []),
    kind === "completed" && evidence !== undefined && `Evidence: ${evidence}`,
    `Status: ${task.status}`,
  ];
  return [headerFor(task, kind), "", ...fields.filter(Boolean)].join("\n");
}
