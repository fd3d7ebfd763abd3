import { CannotCheck } from "./errors.js";

const MEGABYTE = 1024 * 1024;

export const MAX_FILE_BYTES = 128 * MEGABYTE;
export const MAX_MESSAGE_BYTES = MEGABYTE;
export const MAX_DEPTH = 64;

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
