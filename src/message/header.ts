import type { Line } from "./line.js";

export type ClaimKind = "completed" | "ahead" | "checkpoint" | "follow-up";

/** A header that starts with a task tag. */
export interface TaskHeader {
  line: Line;
  /** Every task that it names. */
  tasks: number[];
  title: string;
  /** Absent when the header has none of the known forms. */
  kind: ClaimKind | undefined;
  parallel: boolean;
  /** The tasks that it says it was built ahead on. */
  blockers: number[];
}

const TASK_TAG = /\[ ?tasks? ?(#|(?=\d))([^[\]]{0,200})\]/gi;
const LEADING_TAG = /^\s*\[([^[\]\s]{1,60})\]\s*/;
export const PULL_REQUEST = /\([#!]\d+\)$/;
const PARALLEL = /\( ?(?:并行|parallel) ?\)$/i;
const AHEAD = /\( ?(?:超前|ahead) ?\d+ ?\/ ?\d+ ?[,;] ?blocked[_ ]by:? ?((?:task ?)?#?\d[^()]*)\)$/i;
const KIND = /[-–—]{1,2}\s*(completed|checkpoint|follow[- ]?up)[.。]?$/i;
// Endings are looked for in this much of a line, so a long line costs no backtracking.
const ENDING_LENGTH = 160;
const MOST_TAGS = 8;
const WIDEST_RANGE = 1000;

function idsIn(text: string): number[] {
  if (/^\d{0,16}$/.test(text)) return text === "" ? [] : [Number(text)];
  return [...text.matchAll(/(\d{1,16})(?: ?[-–~] ?#?(\d{1,16}))?/g)].flatMap(([, first, last = first]) => {
    const [from, to] = [Number(first), Number(last)];
    if (to < from || to - from > WIDEST_RANGE) return [from, to];
    return Array.from({ length: to - from + 1 }, (_, step) => from + step);
  });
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
  if (!tag || plain.slice(0, tag.index).replace(LEADING_TAG, "").trim() !== "") return undefined;

  const start = from + tag.index + tag[0].length;
  let rest = line.plain.slice(start).trimEnd();
  const takeEnding = (pattern: RegExp) => {
    const match = pattern.exec(rest.slice(-ENDING_LENGTH));
    if (match) rest = rest.slice(0, -match[0].length).trimEnd();
    return match;
  };
  takeEnding(PULL_REQUEST);
  const parallel = takeEnding(PARALLEL) !== null;
  const ahead = takeEnding(AHEAD);
  const word = takeEnding(KIND)?.[1]?.toLowerCase();
  const kind = ahead ? "ahead" : word?.startsWith("follow") ? "follow-up" : (word as ClaimKind | undefined);

  const idLists = tags.map(([, , ids = ""]) => /^[\d\s,#/&+、~–-]*/.exec(ids)?.[0] ?? "");
  const tasks = [...new Set(idLists.flatMap(idsIn))];
  const title = line.text.slice(start, start + rest.length).trim();
  const isSound = tag[1] === "#" && idLists[0] === tag[2] && tasks.length > 0 && title !== "";
  return { line, tasks, title, kind: isSound ? kind : undefined, parallel, blockers: idsIn(ahead?.[1] ?? "") };
}
