import { shown } from "../base/text.js";
import { lineBreakOf } from "../document/edit.js";
import { withTrailers } from "./complete.js";
import { isProven } from "./evidence.js";
import type { MessageField } from "./fields.js";
import type { Message } from "./read.js";
import { isFilled } from "./values.js";

// With the words around them, these keep a line within the 100 characters that commitlint allows.
const LONGEST_COMMAND = 58;
const ITEMS_PER_LINE = 4;

export function evidenceLine(command: string): string {
  const printable = shown(command.replace(/\s+/g, " "), LONGEST_COMMAND);
  return `Evidence: L3 (dtask-lint ran \`${shown(printable, LONGEST_COMMAND)}\`: passed)`;
}

/** `lead` names the task, where the message finishes several. */
export function acceptanceLines(items: readonly number[], manual: readonly number[], lead = ""): string[] {
  const boxes = items.map((number) => `[x] GWT-${number} ${manual.includes(number) ? "stated" : "PASS"}`);
  return Array.from({ length: Math.ceil(boxes.length / ITEMS_PER_LINE) }, (_, line) => {
    const own = boxes.slice(line * ITEMS_PER_LINE, (line + 1) * ITEMS_PER_LINE);
    return `${line === 0 ? `Acceptance: ${lead}` : "  "}${own.join(" ")}`;
  });
}

/** The message's text with these lines among its fields. They replace an earlier run's evidence, and a blank to fill in. */
export function withProof(message: Message, added: readonly string[]): string {
  const isReplaced = (field: MessageField) => field.name === "evidence" && (isProven(field.value) || !isFilled(field));
  const lines: string[][] = message.text.split(/\r?\n/).map((line) => [line]);
  for (const { line } of message.fields.filter(isReplaced)) lines[line.number - 1] = [];
  const own = message.fields.filter(({ name }) => name !== "waive" && name !== "approved-by");
  const last = own.find(isReplaced) ?? own.findLast(({ name }) => name !== "status");
  const anchor = last ? lines[last.lastLine.number - 1] : own[0] && lines[own[0].line.number - 1];
  anchor?.splice(last ? anchor.length : 0, 0, ...added);

  return anchor ? lines.flat().join(lineBreakOf(message.text)) : withTrailers(message, added);
}
