// Globs come from commit messages and ledgers. Glob libraries compile them to regular expressions, which
// `*a*a*a*a*b` sends into deep backtracking; this matcher takes pattern length times path length at worst.

const MOST_EXPANSIONS = 256;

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
