import { lineBreakOf } from "../document/edit.js";
import type { Task } from "../formats/dtask/task.js";
import { fieldsNamed } from "./fields.js";
import { coverageOf, fileEntries, listFiles } from "./files.js";
import type { ClaimKind } from "./header.js";
import type { Claim, Message } from "./read.js";

/** What the hook adds to a message. It never adds evidence, and never changes a claim. */
export interface Additions {
  category?: string;
  files: string[];
  status?: string;
  /** Without it git folds the fields into the subject. */
  blankLine: boolean;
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
    category: lacks("category") && !claim.parallel ? task?.category : undefined,
    files: paths.filter((path) => !covered.covers(path)),
    status: lacks("status") ? task?.status : undefined,
    blankLine: nextLine.trim() !== "" && !nextLine.startsWith("#"),
  };
}

/** The message's text with the additions. Comments, trailers and line breaks stay as they are. */
export function withAdditions(message: Message, claim: Claim, additions: Additions): string {
  const lineBreak = lineBreakOf(message.text);
  const lines = message.text.split(/\r?\n/);
  const own = claim.fields.filter(({ name }) => name !== "waive" && name !== "approved-by");
  const [first, last, filesField] = [own[0], own.at(-1), fieldsNamed(own, "files").at(-1)];
  const category = additions.category ? [`Category: ${additions.category}`] : [];
  const status = additions.status ? [`Status: ${additions.status}`] : [];
  const list = listFiles(additions.files);
  const files = list !== "" && !filesField ? [`Files: ${list}`] : [];

  // From the bottom up, so that line numbers hold.
  if (last) lines.splice(last.lastLine.number, 0, ...status);
  if (list !== "" && filesField) {
    const { number, text } = filesField.lastLine;
    const separator = filesField.value === "" || /[,，]\s*$/.test(text) ? " " : ", ";
    lines[number - 1] = text.trimEnd() + separator + list;
  }
  if (first) {
    const afterCategory = first.name === "category" ? 1 : 0;
    lines.splice(first.line.number - 1 + afterCategory, 0, ...category, ...files);
  }
  const block = first ? [] : [...category, ...files, ...status];
  lines.splice(claim.line.number, 0, ...(block.length > 0 ? ["", ...block] : []), ...(additions.blankLine ? [""] : []));
  return lines.join(lineBreak);
}

export function headerFor(task: Task, kind: Exclude<ClaimKind, "ahead">): string {
  return `[Task#${task.id}] ${(task.title ?? "title").replace(/\s+/g, " ").trim()} - ${kind}`;
}

export const EVIDENCE_PLACEHOLDER = "<level> (<what you ran and saw>)";

/** A whole message for a task as the ledger has it. Only a completion gets an `Evidence:` line. */
export function draftMessage(
  task: Task,
  kind: Exclude<ClaimKind, "ahead">,
  paths: readonly string[],
  evidence: string,
): string {
  const fields = [
    task.category && `Category: ${task.category}`,
    paths.length > 0 && `Files: ${listFiles(paths)}`,
    kind === "completed" && `Evidence: ${evidence}`,
    `Status: ${task.status}`,
  ];
  return [headerFor(task, kind), "", ...fields.filter(Boolean)].join("\n");
}
