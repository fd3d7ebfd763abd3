import { quoted, shown } from "../base/text.js";
import { missingFrom } from "./compare.js";
import type { Task } from "./task.js";

const SHORT_ENOUGH = 120;
const CONTEXT_WORDS = 4;
const LONGEST_PART = 300;
const MOST_ITEMS = 5;

// Chinese and Japanese have no spaces, so each of their characters is a word.
const wordsIn = (text: string) => text.match(/[\u3000-\u9fff]\s*|[^\s\u3000-\u9fff]+\s*/g) ?? [];
const oneLine = (value: unknown) => (typeof value === "string" ? value.replace(/\s+/g, " ").trim() : undefined);

/** Two texts in quotes. Long ones are cut down to the words that differ, with a few around them. */
function describeTexts(before: string, after: string): string {
  const [old, now] = [wordsIn(before), wordsIn(after)];
  let [head, tail] = [0, 0];
  if (Math.max(before.length, after.length) > SHORT_ENOUGH) {
    const most = Math.min(old.length, now.length);
    while (head < most && old[head]?.trim() === now[head]?.trim()) head++;
    while (head + tail < most && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
    [head, tail] = [Math.max(0, head - CONTEXT_WORDS), Math.max(0, tail - CONTEXT_WORDS)];
  }
  const part = (words: string[]) =>
    `"${head > 0 ? "… " : ""}${shown(words.slice(head, words.length - tail).join(""), LONGEST_PART)}${tail > 0 ? "…" : ""}"`;
  return `${part(old)} → ${part(now)}`;
}

function describeValues(before: unknown, after: unknown): string {
  const [old, now] = [oneLine(before), oneLine(after)];
  if (old !== undefined && now !== undefined) return describeTexts(old, now);
  const alone = (value: unknown, text: string | undefined) =>
    text === undefined ? quoted(value) : `"${shown(text, LONGEST_PART)}"`;
  if (before === undefined) return `added ${alone(after, now)}`;
  return after === undefined ? `removed ${alone(before, old)}` : `${alone(before, old)} → ${alone(after, now)}`;
}

function describeField(before: unknown, after: unknown): string {
  if (!Array.isArray(before) && !Array.isArray(after)) return describeValues(before, after);
  const [old = [], now = []] = [before, after].map((value) =>
    [value ?? []].flat().map((item) => oneLine(item) ?? quoted(item)),
  );
  const [removed, added] = [missingFrom(old, now), missingFrom(now, old)];
  const count = Math.max(removed.length, added.length);
  if (count === 0) return "the same items, in another order or layout";
  const items = Array.from({ length: Math.min(count, MOST_ITEMS) }, (_, at) => describeValues(removed[at], added[at]));
  return items.join(", ") + (count > MOST_ITEMS ? ` and ${count - MOST_ITEMS} more` : "");
}

/** The old and the new text of these fields, on one line. */
export function describeEdit(before: Task, after: Task, fields: readonly string[]): string {
  return fields
    .map((field) => `${shown(field)}: ${describeField(before.requirement[field], after.requirement[field])}`)
    .join("; ");
}
