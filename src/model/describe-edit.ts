import type { TextEdit } from "../base/finding.js";
import { quoted, shown } from "../base/text.js";
import { missingFrom } from "./compare.js";
import { pairAlike } from "./likeness.js";
import type { Task } from "./task.js";

const SHORT_ENOUGH = 120;
const CONTEXT_WORDS = 4;
const LONGEST_PART = 300;
const MOST_ITEMS = 5;
// Each is compared with each, and only the first few are shown.
const MOST_PAIRED = 30;

// Chinese and Japanese have no spaces, so each of their characters is a word.
const wordsIn = (text: string) => text.match(/[\u3000-\u9fff]\s*|[^\s\u3000-\u9fff]+\s*/g) ?? [];
const asText = (value: unknown) => (typeof value === "string" ? value.replace(/\s+/g, " ").trim() : quoted(value));

/** Each text as the words before those that differ, those, and the words after. Long texts keep only a few around. */
export function differingWords(before: string, after: string): [string, string, string][] {
  const [old, now] = [wordsIn(before), wordsIn(after)];
  const most = Math.min(old.length, now.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head]?.trim() === now[head]?.trim()) head++;
  while (head + tail < most && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  const kept = Math.max(before.length, after.length) > SHORT_ENOUGH ? CONTEXT_WORDS : most;
  return [old, now].map((words) => {
    const end = words.length - tail;
    return [
      (head > kept ? "… " : "") + shown(words.slice(Math.max(0, head - kept), head).join(""), LONGEST_PART),
      shown(words.slice(head, end).join(""), LONGEST_PART),
      shown(words.slice(end, end + kept).join(""), LONGEST_PART) + (tail > kept ? "…" : ""),
    ];
  });
}

/** Items that are alike are paired first, and the rest in their order. */
function editsIn(before: unknown, after: unknown): TextEdit[] {
  const [old = [], now = []] = [before, after].map((value) => [value ?? []].flat().map(asText));
  const [removed, added] = [missingFrom(old, now), missingFrom(now, old)];
  const alike = pairAlike(removed.slice(0, MOST_PAIRED), added.slice(0, MOST_PAIRED), String);
  const others = missingFrom(removed, [...alike.values()]).reverse();
  const edits = added.map((text) => ({ before: alike.get(text) ?? others.pop(), after: text }));
  return [
    ...edits.filter((edit) => edit.before !== undefined),
    ...others.reverse().map((text) => ({ before: text })),
    ...edits.filter((edit) => edit.before === undefined),
  ];
}

function describeTexts({ before, after }: TextEdit): string {
  if (before === undefined || after === undefined)
    return `${before === undefined ? "added" : "removed"} "${shown(before ?? after ?? "", LONGEST_PART)}"`;
  return differingWords(before, after)
    .map((parts) => `"${parts.join("")}"`)
    .join(" → ");
}

function describeField(edits: readonly TextEdit[]): string {
  if (edits.length === 0) return "the same items, in another order or layout";
  const more = edits.length > MOST_ITEMS ? ` and ${edits.length - MOST_ITEMS} more` : "";
  return edits.slice(0, MOST_ITEMS).map(describeTexts).join(", ") + more;
}

/** Each text of these fields that was changed, removed or added. */
export function textEdits(before: Task, after: Task, fields: readonly string[]): TextEdit[] {
  return fields.flatMap((field) => editsIn(before.requirement[field], after.requirement[field]));
}

/** The old and the new text of these fields, on one line. */
export function describeEdit(before: Task, after: Task, fields: readonly string[]): string {
  return fields.map((field) => `${shown(field)}: ${describeField(textEdits(before, after, [field]))}`).join("; ");
}
