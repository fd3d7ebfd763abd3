import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { mainCheckout, type Repository } from "./repository.js";
import { git, splitLines } from "./run.js";

/** The distinct trees at the tips of all local and remote-tracking branches. */
export function branchTrees({ root }: Repository): string[] {
  return [...new Set(splitLines(git(root, ["for-each-ref", "--format=%(tree)", "refs/heads", "refs/remotes"])))];
}

/** The roots of the other worktrees, from git's own records: `git worktree list` would cost a process. */
export function otherWorktrees(repository: Repository): string[] {
  const records = join(repository.commonDir, "worktrees");
  const linked = (existsSync(records) ? readdirSync(records) : [])
    .map((name) => join(records, name, "gitdir"))
    .filter((record) => dirname(record) !== repository.gitDir && existsSync(record))
    .map((record) => dirname(resolve(dirname(record), readFileSync(record, "utf8").trimEnd())));
  return linked.concat(mainCheckout(repository) ?? []);
}

/** The commits that a running `git merge` brings in. It names them to its drivers in the environment alone. */
export function incomingCommits(): string[] {
  return Object.keys(process.env).flatMap((name) => /^GITHEAD_([0-9a-f]{40,64})$/.exec(name)?.[1] ?? []);
}
