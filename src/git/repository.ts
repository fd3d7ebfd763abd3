import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { CannotCheck } from "../base/errors.js";
import { Objects } from "./objects.js";
import { askGit, git, splitLines } from "./run.js";

export interface Repository {
  /** The top of this worktree. */
  root: string;
  gitDir: string;
  /** The git directory that all worktrees share. */
  commonDir: string;
  objects: Objects;
}

/** The folder that a command works in: a worktree, or a plain folder outside git. */
export interface Project {
  root: string;
  repository: Repository | undefined;
}

function locate(cwd: string): string[] | undefined {
  const dotGit = join(cwd, ".git");
  // Hooks run at the top of a plain checkout most of the time, which saves a process.
  if (!process.env.GIT_DIR && existsSync(join(dotGit, "HEAD"))) return [cwd, dotGit, dotGit];
  try {
    const answer = git(cwd, ["rev-parse", "--show-toplevel", "--git-dir", "--git-common-dir"]);
    return splitLines(answer).map((path) => resolve(cwd, path));
  } catch (error) {
    // A bare repository has no files to check, but it can push.
    if (existsSync(join(cwd, "HEAD")) && askGit(cwd, ["rev-parse", "--is-bare-repository"]) === "true")
      return [cwd, cwd, cwd];
    // Git's own words are translated, so look for what it looks for.
    for (let folder = cwd; !existsSync(join(folder, ".git")); folder = dirname(folder)) {
      if (folder === dirname(folder)) return undefined;
    }
    throw error;
  }
}

let lastFound: { cwd: string; paths: string[] } | undefined;

export function findRepository(cwd: string): Repository | undefined {
  const paths = lastFound?.cwd === cwd ? lastFound.paths : locate(cwd);
  lastFound = paths && { cwd, paths };
  const [root, gitDir, commonDir] = paths ?? [];
  return root && gitDir && commonDir ? { root, gitDir, commonDir, objects: new Objects(root) } : undefined;
}

export function notARepository(): CannotCheck {
  return new CannotCheck("this is not a git repository", "Run it inside one, or name a file: dtask-lint task.json");
}

/** Where dtask-lint keeps what it needs between hooks, for this worktree. */
export function stateFolder(repository: Repository): string {
  return join(repository.gitDir, "dtask-lint");
}

function readIds(path: string): string[] {
  return existsSync(path) ? splitLines(readFileSync(path, "utf8")) : [];
}

export function mergeHeads({ gitDir }: Repository): string[] {
  return readIds(join(gitDir, "MERGE_HEAD"));
}

/** Commits whose parents a shallow clone lacks. */
export function shallowCommits({ commonDir }: Repository): Set<string> {
  return new Set(readIds(join(commonDir, "shallow")));
}

/** The commit that a stopped revert or cherry-pick is at. Only reftable, which keeps no file for it, costs a process. */
export function stoppedAt(
  { root, gitDir, commonDir }: Repository,
  ref: "REVERT_HEAD" | "CHERRY_PICK_HEAD",
): string | undefined {
  return existsSync(join(commonDir, "reftable"))
    ? askGit(root, ["rev-parse", "--quiet", "--verify", ref])
    : readIds(join(gitDir, ref))[0];
}

/** Whether git is in the middle of combining or replaying commits. */
export function isReplaying(repository: Repository): boolean {
  return (
    ["MERGE_HEAD", "rebase-merge", "rebase-apply"].some((name) => existsSync(join(repository.gitDir, name))) ||
    (stoppedAt(repository, "REVERT_HEAD") ?? stoppedAt(repository, "CHERRY_PICK_HEAD")) !== undefined
  );
}

/** The main checkout, seen from a linked worktree. */
export function mainCheckout({ gitDir, commonDir }: Repository): string | undefined {
  return gitDir !== commonDir && basename(commonDir) === ".git" ? dirname(commonDir) : undefined;
}

/** With `evenIfTracked`, only the ignore rules count. */
export function isIgnored({ root }: Repository, path: string, { evenIfTracked = false } = {}): boolean {
  const options = ["--quiet", ...(evenIfTracked ? ["--no-index"] : [])];
  return askGit(root, ["check-ignore", ...options, "--", `./${path}`]) !== undefined;
}

/** The last value of each setting whose lower-case name matches. */
export function readGitConfig({ root }: Repository, pattern: string): Map<string, string> {
  const records = splitLines(askGit(root, ["config", "-z", "--get-regexp", pattern]), "\0");
  return new Map(records.map((record) => record.split("\n", 2) as [string, string]));
}

/** Runs `work` in the worktree that `cwd` lies in, or outside git in `cwd` itself. Then ends the git process that it read from. */
export async function withProject<Value>(cwd: string, work: (project: Project) => Promise<Value>): Promise<Value> {
  const repository = findRepository(cwd);
  try {
    return await work({ root: repository?.root ?? cwd, repository });
  } finally {
    repository?.objects.close();
  }
}
