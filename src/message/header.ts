import type { Line } from "./line.js";

export type ClaimKind = "completed" | "ahead" | "checkpoint" | "follow-up";

/** A header with a task tag, at its start or behind a prefix. */
export interface TaskHeader {
  line: Line;
  /** Every task that it names. */
  tasks: string[];
  /** The one-word tag in front, which may name a ledger's folder. */
  tag?: string;
  title: string;
  /** Absent when the header has none of the known forms. */
  kind: ClaimKind | undefined;
  parallel: boolean;
  /** The tasks that it says it was built ahead on. */
  blockers: string[];
  /** The figures of "(ahead 2/5, …)". */
  ahead?: { count: number; limit: number };
}

const TASK_TAG = /\[ ?(?:tasks?|任务) ?(#|(?=\d))([^[\]]{0,200})\]/gi;
const LEADING_TAG = /^\s*\[([^[\]\s]{1,60})\]\s*/;
export const PULL_REQUEST = /\([#!]\d+\)$/;
/** What a host or a team puts at the end of every header: (#12), (PROJ-12), [skip ci]. */
const TRAILING_TAG = /(?:\((?:[#!]|[A-Z][A-Z\d]*-)\d+\)|\[[\w #-]{1,30}\])$/;
const PARALLEL = /\( ?(?:并行|parallel) ?\)$/i;
const AHEAD = /\( ?(?:超前|ahead) ?(\d+) ?\/ ?(\d+) ?[,;] ?blocked[_ ]by:? ?((?:task ?)?#?\d[^()]*)\)$/i;
const KIND = /[-–—]{1,2}\s*(completed|checkpoint|follow[- ]?up|已?完成)[.。]?$/i;
// Endings are looked for in this much of a line, so a long line costs no backtracking.
const ENDING_LENGTH = 160;
// These headers quote another commit's.
const QUOTING = /revert|reappl|\bundo|回滚|撤销|^\s*(?:fixup|squash|amend)!/i;
const SCOPE = /\([^()]*\)!?:/;
const MOST_TAGS = 8;
const MOST_IDS = 100;

function numbersIn(text: string): number[] {
  if (/^\d{0,16}$/.test(text)) return text === "" ? [] : [Number(text)];
  const numbers: number[] = [];
  for (const [, first, last = first] of text.matchAll(/(\d{1,16})(?: ?[-–~] ?#?(\d{1,16}))?/g)) {
    const [from, to] = [Number(first), Number(last)];
    for (let step = 0; step < to - from && numbers.length < MOST_IDS; step++) numbers.push(from + step);
    numbers.push(...(to < from ? [from, to] : [to]));
  }
  return numbers;
}

const idsIn = (text: string) => numbersIn(text).map(String);

export function kindNamed(word: string | undefined): ClaimKind | undefined {
  if (word === undefined) return undefined;
  return /^f/i.test(word) ? "follow-up" : /^ch/i.test(word) ? "checkpoint" : "completed";
}

/** The one-word tag that a header starts with, if a subject follows it. */
export function leadingTag(plain: string): string | undefined {
  const match = LEADING_TAG.exec(plain);
  return match && match[0].length < plain.length ? match[1] : undefined;
}

/** Reads the header that starts at `from` in the line. */
export function readTaskHeader(line: Line, from = 0): TaskHeader | undefined {
  const plain = line.plain.slice(from);
  const tags: RegExpExecArray[] = [];
  TASK_TAG.lastIndex = 0;
  for (let tag = TASK_TAG.exec(plain); tag && tags.length < MOST_TAGS; tag = TASK_TAG.exec(plain)) tags.push(tag);
  const [tag] = tags;
  if (!tag) return undefined;
  const before = plain.slice(0, tag.index);
  const prefix = before.replace(LEADING_TAG, "").trim();
  if (QUOTING.test(prefix.replace(SCOPE, ""))) return undefined;

  const start = from + tag.index + tag[0].length;
  let rest = line.plain.slice(start).trimEnd();
  const takeEnding = (pattern: RegExp) => {
    const match = pattern.exec(rest.slice(-ENDING_LENGTH));
    if (match) rest = rest.slice(0, -match[0].length).trimEnd();
    return match;
  };
  for (let count = 0; count < MOST_TAGS && takeEnding(TRAILING_TAG); ) count++;
  const parallel = takeEnding(PARALLEL) !== null;
  const ahead = takeEnding(AHEAD);
  const word = takeEnding(KIND)?.[1];
  const kind = ahead ? "ahead" : kindNamed(word);
  // "fix: the crash in [Task#3]" only mentions a task.
  if (prefix !== "" && !kind) return undefined;

  const idLists = tags.map(([, , ids = ""]) => /^[\d\s,#/&+、~–-]*/.exec(ids)?.[0] ?? "");
  const tasks = [...new Set(idsIn(idLists.join(",")))];
  const title = line.text.slice(start, start + rest.length).trim();
  const isWellFormed = tag[1] === "#" && idLists[0] === tag[2] && tasks.length > 0 && title !== "";
  return {
    line,
    tasks,
    tag: /\[([^[\]\s]{1,200})\]\s*$/.exec(before.slice(-ENDING_LENGTH * 2))?.[1],
    title,
    kind: isWellFormed ? kind : undefined,
    parallel,
    blockers: idsIn(ahead?.[3] ?? ""),
    ahead: ahead ? { count: Number(ahead[1]), limit: Number(ahead[2]) } : undefined,
  };
}
