import { closest } from "fastest-levenshtein";

const LONGEST_NAME = 64;

export function nearest(name: string, known: readonly string[]): string {
  return closest(name.slice(0, LONGEST_NAME), known);
}
