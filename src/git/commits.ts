import { CannotCheck } from "../base/errors.js";
import { quoted } from "../base/text.js";
import { type ChangedFile, PLAIN_DIFF, readDiff } from "./diff.js";
import type { Repository } from "./repository.js";
import { askGit, git, literalPath, type Query, query, splitLines } from "./run.js";

export interface CommitLink {
  id: string;
  parents: string[];
}

export interface Commit extends CommitLink {
  /** The committer's, in seconds. */
  time: number;
  authorTime: number;
  author: string;
  /** The committer's email address. */
  committer: string;
  message: string;
}

export interface CommitWithFiles extends Commit {
  /** Against the first parent. */
  files: ChangedFile[];
}

/** The commits that `tips` reach and `excluded` do not. */
export interface Range {
  tips: string[];
  excluded: string[];
}

const FIELDS = "%H%x00%P%x00%ct%x00%at%x00%an%x00%ce%x00%B";
const FIELD_COUNT = 7;

function commitAt(tokens: readonly string[], at: number): Commit {
  // rev-list puts a line of its own before the id.
  const id = tokens[at] ?? "";
  return {
    id: id.slice(id.lastIndexOf("\n") + 1),
    parents: tokens[at + 1] ? (tokens[at + 1] as string).split(" ") : [],
    time: Number(tokens[at + 2]),
    authorTime: Number(tokens[at + 3]),
    author: tokens[at + 4] ?? "",
    committer: tokens[at + 5] ?? "",
    message: tokens[at + 6] ?? "",
  };
}

export function shortId(id: string): string {
  return id.slice(0, 7);
}

/** The commit that a name means, if this clone has it. Its parents are the real ones, in a shallow clone too. */
export async function findCommit(
  { objects }: Repository,
  name: string,
): Promise<(CommitLink & { message: string }) | undefined> {
  const object = await objects.read(`${name}^{commit}`);
  if (!object) return undefined;
  const text = object.bytes.toString();
  const headEnd = text.includes("\n\n") ? text.indexOf("\n\n") : text.length;
  const parents = text.slice(0, headEnd).match(/(?<=^parent )\w+$/gm) ?? [];
  return { id: object.id, parents, message: text.slice(headEnd + 2) };
}

export async function resolveCommit(repository: Repository, name: string): Promise<string> {
  const commit = await findCommit(repository, name);
  if (commit) return commit.id;
  if (name === "HEAD") throw new CannotCheck("this branch has no commits yet", "Check the files instead: dtask-lint");
  const fix = "Check the name, or fetch it. In CI, set fetch-depth: 0 (GitHub) or GIT_DEPTH: 0 (GitLab).";
  throw new CannotCheck(`${quoted(name)} is not a commit in this clone`, fix);
}

/** Parents come before their children. */
export function listRange({ root }: Repository, { tips, excluded }: Range): CommitLink[] {
  if (tips.length === 0) return [];
  const input = [...tips, ...excluded.map((id) => `^${id}`), ""].join("\n");
  return splitLines(git(root, ["rev-list", "--topo-order", "--reverse", "--parents", "--stdin"], input)).map((line) => {
    const [id = "", ...parents] = line.split(" ");
    return { id, parents };
  });
}

export function commitsWithFiles(links: readonly CommitLink[]): Query<CommitWithFiles[]> {
  const diff = ["--stdin", "-r", "--root", "--always", "--raw", "--no-renames", ...PLAIN_DIFF];
  return {
    args: ["diff-tree", ...diff, "--encoding=UTF-8", `--format=${FIELDS}`],
    // Naming one parent makes git diff a merge like any other commit.
    input: links.map(({ id, parents }) => `${[id, ...parents.slice(0, 1)].join(" ")}\n`).join(""),
    read(output) {
      const tokens = output.split("\0");
      let at = 0;
      return links.map(({ id, parents }) => {
        const commit = commitAt(tokens, at);
        const { files, next } = readDiff(tokens, at + FIELD_COUNT);
        at = next;
        return { ...commit, id, parents, files };
      });
    },
  };
}

/** The paths that a commit changes against each of these parents. */
export function changedPaths({ root }: Repository, sides: readonly CommitLink[]): string[] {
  return query(root, commitsWithFiles(sides)).flatMap(({ files }) => files.map(({ path }) => path));
}

interface Filter {
  /** Only commits that change one of these. */
  paths?: readonly string[];
  /** Only commits whose message holds this. */
  text?: string;
  /** Only commits with a line that matches this extended regular expression, in any letter case. */
  pattern?: string;
  /** Only the commits that were made on this branch, and its merges. */
  firstParent?: boolean;
}

/** Up to `most` commits from `tips` backwards. */
export function latestCommits(
  tips: readonly string[],
  most: number,
  { paths = [], text, pattern, firstParent }: Filter = {},
): Query<Commit[]> {
  const grep = text === undefined ? [] : ["--fixed-strings", `--grep=${text}`];
  const options = [`--max-count=${most}`, "--encoding=UTF-8", `--format=${FIELDS}%x00`, ...grep];
  if (pattern !== undefined) options.push("--extended-regexp", "--regexp-ignore-case", `--grep=${pattern}`);
  if (firstParent) options.push("--first-parent");
  return {
    args: ["rev-list", ...options, ...tips, "--", ...paths.map((path) => literalPath(path))],
    read(output) {
      const tokens = output.split("\0");
      return Array.from({ length: tokens.length / FIELD_COUNT }, (_, index) => commitAt(tokens, index * FIELD_COUNT));
    },
  };
}

export function recentCommits({ root }: Repository, tips: readonly string[], most: number, filter?: Filter): Commit[] {
  return tips.length === 0 ? [] : query(root, latestCommits(tips, most, filter));
}

/** The best common ancestors of `one` and a merge of `others`. */
export function mergeBases({ root }: Repository, one: string, others: readonly string[]): string[] {
  return splitLines(askGit(root, ["merge-base", "--all", one, ...others]));
}

export function isAncestor({ root }: Repository, ancestor: string, descendant: string): boolean {
  return askGit(root, ["merge-base", "--is-ancestor", ancestor, descendant]) !== undefined;
}

/** Those of these commits that are no ancestor of another. */
export function independentCommits({ root }: Repository, ids: readonly string[]): string[] {
  return splitLines(git(root, ["merge-base", "--independent", ...ids]));
}

export const commitId = async (repository: Repository, name: string) => (await findCommit(repository, name))?.id;
