import type { Repository } from "./repository.js";
import { git, literalPath, type Query, splitLines } from "./run.js";

export interface ChangedFile {
  path: string;
  /** What the path holds now; absent when it was deleted. */
  now?: { mode: string; id: string };
  /** What it held before; absent when it is new. */
  was?: { mode: string; id: string };
  /** A merge left a conflict here. */
  isUnmerged?: boolean;
}

/** Lines added plus lines removed, by path. A moved file counts its edits alone. */
export type LineCounts = ReadonlyMap<string, number>;

interface Diff {
  files: ChangedFile[];
  lines: LineCounts;
}

/** Flags that make the user's diff settings count for nothing. */
export const PLAIN_DIFF = [
  "-z",
  "--no-abbrev",
  "--no-color",
  "--no-ext-diff",
  "--no-textconv",
  "--ignore-submodules=none",
];
const COUNT_LINES = ["--numstat", "--find-renames", "-l1000", "--diff-algorithm=myers"];

/** Reads `--raw` and `--numstat` records from `-z` output until something else comes. Returns where that is. */
export function readDiff(tokens: readonly string[], from: number): Diff & { next: number } {
  const files: ChangedFile[] = [];
  const lines = new Map<string, number>();
  let next = from;
  const take = () => tokens[next++] ?? "";
  for (;;) {
    const record = tokens[next] ?? "";
    const raw = /^\n?:(\d+) (\d+) (\w+) (\w+) ([A-Z])/.exec(record);
    const stat = raw ? null : /^\n?([\d-]+)\t([\d-]+)\t/.exec(record);
    if (!raw && !stat) return { files, lines, next };
    next++;
    if (raw) {
      const [, oldMode = "", mode = "", oldId = "", id = "", status] = raw;
      const was = Number(oldMode) === 0 ? undefined : { mode: oldMode, id: oldId };
      files.push({ path: take(), now: Number(mode) === 0 ? undefined : { mode, id }, was, isUnmerged: status === "U" });
    } else if (stat) {
      const path = record.slice(stat[0].length);
      if (path === "") lines.set(take(), 0);
      lines.set(path || take(), Number(stat[1]) + Number(stat[2]) || 0);
    }
  }
}

const PORCELAIN_DIFF = ["diff", ...PLAIN_DIFF, "--no-relative"];
const NAMES = ["--raw", "--no-renames"];

const staged = (base: string | undefined) => ["--cached", ...(base ? [base] : []), "--"];
const excluding = (paths: readonly string[]) => paths.map((path) => literalPath(path, "exclude"));

/** The index against `base`; against HEAD, born or not, without one. */
export function stagedFiles({ root }: Repository, base?: string): ChangedFile[] {
  return readDiff(git(root, [...PORCELAIN_DIFF, ...NAMES, ...staged(base)]).split("\0"), 0).files;
}

/** The line counts of the same. `skipped` paths are not diffed: a large ledger would take most of the time. */
export function stagedLines(base: string | undefined, skipped: readonly string[]): Query<LineCounts> {
  const args = [...PORCELAIN_DIFF, ...COUNT_LINES, ...staged(base), ...excluding(skipped)];
  return { args, read: (output) => readDiff(output.split("\0"), 0).lines };
}

/** Paths whose content on disk is not in the index, new files included. */
export function unstagedPaths({ root }: Repository): string[] {
  const edited = readDiff(git(root, [...PORCELAIN_DIFF, ...NAMES]).split("\0"), 0).files;
  const added = splitLines(git(root, ["ls-files", "-z", "--others", "--exclude-standard"]), "\0");
  return [...edited.map(({ path }) => path), ...added];
}

/** Paths whose content on disk or in the index is not HEAD's. */
export function uncommittedPaths(repository: Repository): string[] {
  return [...new Set([...stagedFiles(repository).map(({ path }) => path), ...unstagedPaths(repository)])];
}

/** The line counts of each commit, but for `skipped` paths. */
export function linesChanged(ids: readonly string[], skipped: readonly string[]): Query<Map<string, LineCounts>> {
  return {
    args: [
      "diff-tree",
      "--stdin",
      "-r",
      "--root",
      "--always",
      ...PLAIN_DIFF,
      ...COUNT_LINES,
      "--",
      ...excluding(skipped),
    ],
    input: `${ids.join("\n")}\n`,
    read(output) {
      const counts = new Map<string, LineCounts>();
      const tokens = output.split("\0");
      for (let at = 0; at < tokens.length - 1; ) {
        const { lines, next } = readDiff(tokens, at + 1);
        counts.set(tokens[at] ?? "", lines);
        at = next;
      }
      return counts;
    },
  };
}

/** The tree with no files, under the hash that `likeId` was made with. */
export function emptyTree(likeId: string): string {
  return likeId.length === 64
    ? "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321"
    : "4b825dc642cb6eb9a060e54bf8d69288fbee4904";
}

export const SUBMODULE_MODE = "160000";
