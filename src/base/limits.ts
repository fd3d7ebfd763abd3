import { CannotCheck } from "./errors.js";

const MEGABYTE = 1024 * 1024;

export const MAX_FILE_BYTES = 128 * MEGABYTE;
export const MAX_MESSAGE_BYTES = MEGABYTE;
export const MAX_DEPTH = 64;
const MAX_TASKS = 100_000;

export class PastLimit extends CannotCheck {}

export function tooLarge(
  what: string,
  limit: number,
  fix = "Split it, or move closed tasks to an archive.",
): PastLimit {
  return new PastLimit(`${what} is larger than the limit of ${limit / MEGABYTE} MB`, fix);
}

export function tooDeep(path: string): PastLimit {
  return new PastLimit(`${path} is nested deeper than the limit of ${MAX_DEPTH} levels`, "Flatten the value.");
}

/** For the other tools' lists. A few megabytes of `{},` are a million tasks, each with several problems to keep. */
export function checkTaskCount(count: number, path: string): void {
  if (count > MAX_TASKS) throw new PastLimit(`${path} has more tasks than the limit of ${MAX_TASKS}`, "Split it.");
}

/**
 * Parsers that keep positions take a kilobyte or more for each value or line, however short it is. `marks` finds what
 * starts one. Without this, a few megabytes of `{},` would end the process for lack of memory.
 */
export function checkFitsInMemory(text: string, path: string, marks: RegExp, bytesPerMark: number): void {
  if (text.length * bytesPerMark < 256 * MEGABYTE) return;
  let room = process.getBuiltinModule("node:v8").getHeapStatistics().heap_size_limit;
  for (const _ of text.matchAll(marks)) {
    room -= bytesPerMark;
    if (room < 0) {
      const fix = "Split it, or give Node more memory: NODE_OPTIONS=--max-old-space-size=8192";
      throw new PastLimit(`${path} has more values and lines than fit in Node's memory`, fix);
    }
  }
}

export function checkDepth(value: unknown, path: string, depth = 1): void {
  if (typeof value !== "object" || value === null) return;
  if (depth > MAX_DEPTH) throw tooDeep(path);
  for (const member of Object.values(value)) checkDepth(member, path, depth + 1);
}
