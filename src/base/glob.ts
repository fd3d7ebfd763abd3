// Globs come from commit messages and ledgers. Glob libraries compile them to regular expressions, which
// `*a*a*a*a*b` sends into deep backtracking; this matcher takes pattern length times path length at worst.

import { addTo } from "./values.js";

const MOST_EXPANSIONS = 256;
const LONGEST_KEY = 32;

export function expandBraces(pattern: string): string[] {
  const patterns = [pattern];
  const expanded: string[] = [];
  for (const each of patterns) {
    const group = patterns.length < MOST_EXPANSIONS ? /\{([^{},]*,[^{}]*)\}/.exec(each) : null;
    if (!group) expanded.push(each);
    else for (const choice of (group[1] ?? "").split(",")) patterns.push(each.replace(group[0], () => choice));
  }
  return expanded;
}

function matchesSequence(
  pattern: ArrayLike<string>,
  subject: ArrayLike<string>,
  star: string,
  same: (patternPart: string, subjectPart: string) => boolean,
): boolean {
  let [at, position, starAt, starPosition] = [0, 0, -1, 0];
  while (position < subject.length) {
    const part = pattern[at];
    if (part === star) [starAt, starPosition] = [at++, position];
    else if (part !== undefined && same(part, subject[position] as string)) [at, position] = [at + 1, position + 1];
    else if (starAt < 0) return false;
    else [at, position] = [starAt + 1, ++starPosition];
  }
  while (pattern[at] === star) at++;
  return at === pattern.length;
}

function matchesName(pattern: string, name: string): boolean {
  return matchesSequence(pattern, name, "*", (wanted, char) => wanted === "?" || wanted === char);
}

/** Both are split at `/`. `**` is any number of folders. */
export function matchesGlob(pattern: readonly string[], path: readonly string[]): boolean {
  return matchesSequence(pattern, path, "**", matchesName);
}

interface Glob<Owner> {
  order: number;
  names: readonly string[];
  owners: Owner[];
}

/**
 * Finds the globs that match a path without trying them all. Each is filed under one piece of its plain text, such as
 * `login` for `src/login/*.ts`, and is tried only on paths that hold that piece.
 */
export class GlobIndex<Owner> {
  readonly #byText = new Map<string, Glob<Owner>>();
  readonly #byKey = new Map<string, Glob<Owner>[]>();
  readonly #keyLengths = new Set<number>();

  add(names: readonly string[], owner: Owner): void {
    const text = names.join("/");
    const glob = this.#byText.get(text) ?? { order: this.#byText.size, names, owners: [] };
    if (glob.owners.push(owner) > 1) return;
    this.#byText.set(text, glob);
    const keys = (text.match(/[^*?/]+/g) ?? [""]).flatMap((piece) => [
      piece.slice(0, LONGEST_KEY),
      piece.slice(-LONGEST_KEY),
    ]);
    const uses = (key: string) => this.#byKey.get(key)?.length ?? 0;
    const rarest = keys.reduce((best, key) => ((uses(key) - uses(best) || best.length - key.length) < 0 ? key : best));
    addTo(this.#byKey, rarest, glob);
    this.#keyLengths.add(rarest.length);
  }

  /** In the order in which their globs were first added. */
  *owners(path: readonly string[]): Generator<Owner> {
    const candidates = new Set(this.#byKey.get(""));
    for (const length of this.#keyLengths) {
      for (const name of length > 0 ? path : []) {
        for (let at = 0; at + length <= name.length; at++)
          for (const glob of this.#byKey.get(name.slice(at, at + length)) ?? []) candidates.add(glob);
      }
    }
    for (const glob of [...candidates].sort((a, b) => a.order - b.order))
      if (matchesGlob(glob.names, path)) yield* glob.owners;
  }
}
