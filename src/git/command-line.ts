/** A git command line, read far enough to tell options from their values. */
export interface GitCommand {
  /** The values of `-c` and `--config-env`. */
  settings: string[];
  name: string | undefined;
  args: string[];
}

export interface CommitOption {
  /** As typed: `-n`, `--amend` or an abbreviation of it. */
  name: string;
  value?: string;
}

const GLOBAL_WITH_VALUE = new Set([
  "-c",
  "-C",
  "--config-env",
  "--git-dir",
  "--work-tree",
  "--namespace",
  "--attr-source",
]);
const SHORT_WITH_VALUE = "mFCct";
const SHORT_WITH_OPTIONAL_VALUE = "uS";
const LONG_WITH_VALUE = [
  "--message",
  "--file",
  "--reuse-message",
  "--reedit-message",
  "--template",
  "--author",
  "--date",
  "--fixup",
  "--squash",
  "--cleanup",
  "--trailer",
  "--pathspec-from-file",
];

/** Undefined when the words start another program. */
export function readGitCommand([program = "", ...words]: readonly string[]): GitCommand | undefined {
  const match = /(?:^|[\\/])git(?:-([a-z-]+))?(?:\.exe)?$/.exec(program);
  if (!match) return undefined;
  if (match[1]) return { settings: [], name: match[1], args: words };
  const settings: string[] = [];
  let at = 0;
  for (let word = words[at]; word?.startsWith("-"); word = words[++at]) {
    if (word === "-c" || word === "--config-env") settings.push(words[at + 1] ?? "");
    else if (word.startsWith("--config-env=")) settings.push(word.slice(word.indexOf("=") + 1));
    if (GLOBAL_WITH_VALUE.has(word)) at++;
  }
  return { settings, name: words[at], args: words.slice(at + 1) };
}

/** Git takes any unambiguous start of a long option: `shortest` is that start. */
export function abbreviates(typed: string, option: string, shortest: string): boolean {
  return option.startsWith(typed) && typed.startsWith(shortest);
}

/** The arguments of `git commit`, so that `-m --amend` is a message and `-anm x` holds `-n`. */
export function readCommitArguments(args: readonly string[]): { options: CommitOption[]; paths: string[] } {
  const options: CommitOption[] = [];
  const paths: string[] = [];
  for (let at = 0; at < args.length; at++) {
    const word = args[at] as string;
    if (word === "--") return { options, paths: paths.concat(args.slice(at + 1)) };
    if (!word.startsWith("-")) paths.push(word);
    if (word.startsWith("--")) {
      const equals = word.indexOf("=");
      if (equals > 0) options.push({ name: word.slice(0, equals), value: word.slice(equals + 1) });
      else
        options.push({
          name: word,
          value: LONG_WITH_VALUE.some((long) => long.startsWith(word)) ? args[++at] : undefined,
        });
      continue;
    }
    for (let index = 1; word.startsWith("-") && index < word.length; index++) {
      const [letter, rest] = [word[index] as string, word.slice(index + 1)];
      const takesValue = SHORT_WITH_VALUE.includes(letter);
      const mayTakeValue = takesValue || SHORT_WITH_OPTIONAL_VALUE.includes(letter);
      options.push({ name: `-${letter}`, value: (mayTakeValue && rest) || (takesValue ? args[++at] : undefined) });
      if (mayTakeValue) break;
    }
  }
  return { options, paths };
}
