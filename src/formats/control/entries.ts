import { posix } from "node:path";
import { isAbsolute, segments } from "../../base/path-set.js";
import { below, folderOf, pathIn } from "../../base/paths.js";
import { groupBy } from "../../base/values.js";
import type { Span } from "../../document/document.js";
import { lineStart, withLines } from "../../document/edit.js";
import { linesUnder, type MarkdownLine, withoutMarkup } from "../../document/markdown.js";
import type { Rewrite } from "../adapter.js";
import { codeSpans, type MarkdownFile, markdownReader } from "../markdown.js";
import { PROCESS_NAME } from "./format.js";
import { type Item, itemsIn, type Label, NONE } from "./items.js";

export const STATUS_WORDS = { active: "进行中", paused: "暂停", waiting: "待确认" };
export const ENTRY_LABELS: Label[] = ["状态", "摘要", "过程文件", "恢复提示"];

export type EntryStatus = keyof typeof STATUS_WORDS | "cancelled" | "finished";

/** A task in TASKS.md. The span is all of its lines. */
export interface TaskEntry extends Span {
  name: string;
  heading: MarkdownLine;
  items: Map<Label, Item>;
  status: EntryStatus | undefined;
  /** From the root. */
  process: string | undefined;
}

export interface Index extends Omit<MarkdownFile, "lines"> {
  isOurs: boolean;
  entries: TaskEntry[];
  byProcess: Map<string | undefined, TaskEntry[]>;
}

// Statuses are mostly free text, so their start counts, or else their end.
const STATUSES: [EntryStatus, RegExp][] = [
  ["active", /^(?:进行中|active|in[ _-]?progress)/i],
  ["paused", /^(?:已?暂停|paused?)/i],
  ["waiting", /^(?:待确认|a?waiting)/i],
  ["cancelled", /^(?:已?(?:取消|放弃|废弃)|cancel)/i],
  ["finished", /^(?:已|完成|done|complete|finished)/i],
];
const FINISHED_AT_END = /(?:完成|完毕|\b(?:done|completed?|finished))了?$/i;
// "未完成", "部分完成", "80% 完成" and "almost done" say that work is left.
const NOT_YET =
  /[未没待尚将需快预半]|不能|无法|部分|基本|大致|接近|初步|计划|正在|\d ?%|\b(?:not|almost|nearly|half|partly|partially|mostly|be)\b|n't/i;

export function entryStatusIn(text: string): EntryStatus | undefined {
  const startOf = (words: string) => STATUSES.find(([, pattern]) => pattern.test(words))?.[0];
  // Unicode's tables load only for a status that starts with something else, such as an emoji.
  const status = startOf(text) ?? startOf(text.replace(/^[^\p{L}]+/u, ""));
  if (status) return status === "finished" && /^\P{L}*\b\d\d? ?%/u.test(text) ? undefined : status;
  // A note may follow: "联调完成（见记录）".
  const words = (text.slice(0, 200).split(/[(（]/, 1)[0] ?? "").replace(/[^\p{L}]+$/u, "");
  return FINISHED_AT_END.test(words) && !NOT_YET.test(words) ? "finished" : undefined;
}

/** People write the path from the root, from TASKS.md, or as it is on their machine. */
function processPath(value: string, folder: string): string | undefined {
  if (NONE.test(withoutMarkup(value))) return undefined;
  const text = value.slice(0, 2000);
  const written =
    /\]\(<?([^()<>]+)>?\)/.exec(text)?.[1] ?? codeSpans(text)[0] ?? /^.*?\.md|^\S*\/\S*/.exec(withoutMarkup(text))?.[0];
  if (written === undefined) return undefined;
  const names = segments(written.trim());
  const path = posix.normalize((names.at(-1)?.endsWith(".md") ? names : [...names, PROCESS_NAME]).join("/"));
  const inFolder = folder === "" ? -1 : path.lastIndexOf(`${folder}/`);
  if (inFolder >= 0) return path.slice(inFolder);
  if (isAbsolute(written) || (folder === "" && names.length > 3))
    return pathIn(folder, path.split("/").slice(-2).join("/"));
  const isRelative = names[0] === ".." || names[0] === "archive" || path.split("/").length <= 2;
  return isRelative && below(names[0] ?? "", folder) === undefined ? posix.join(folder, path) : path;
}

function parseIndex({ source, lines, problem }: MarkdownFile): Index {
  const startOf = (line: MarkdownLine | undefined) =>
    line ? Math.max(lineStart(source.text, line.start), Number(source.text[0] === "\ufeff")) : source.text.length;
  const entries = lines.flatMap((heading, index): TaskEntry[] => {
    if (heading.level !== 2) return [];
    const own = linesUnder(lines, index);
    const items = itemsIn(own, ENTRY_LABELS);
    const span = { start: startOf(heading), end: startOf(lines[index + own.length + 1]) };
    const process = processPath(items.get("过程文件")?.value ?? "", folderOf(source.path));
    const status = entryStatusIn(items.get("状态")?.value ?? "");
    return [{ ...span, name: withoutMarkup(heading.text), heading, items, status, process }];
  });
  const hasTitle = lines.some(({ level, text }) => level === 1 && /^(?:任务清单|TASKS)/.test(text));
  const isOurs =
    lines.length === 0 || hasTitle || entries.some(({ items }) => items.has("过程文件") || items.has("恢复提示"));
  return { source, problem, isOurs, entries, byProcess: groupBy(entries, ({ process }) => process?.normalize()) };
}

export const readIndex = markdownReader(parseIndex);

export interface NewEntry {
  name: string;
  status: keyof typeof STATUS_WORDS;
  summary: string;
  process: string;
  hint: string;
}

export function addingEntries(path: string, entries: readonly NewEntry[]): Rewrite {
  const lines = entries.flatMap(({ name, status, summary, process, hint }) => [
    "",
    `## ${name}`,
    "",
    `- 状态：${STATUS_WORDS[status]}`,
    `- 摘要：${summary}`,
    `- 过程文件：\`${process}\``,
    `- 恢复提示：${hint}`,
  ]);
  return {
    path,
    change(current) {
      const text = current?.text.trim() ? current.text : "# 任务清单\n";
      return withLines(text, /\n\r?\n$/.test(text) ? lines.slice(1) : lines);
    },
  };
}
