import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { recall, remember } from "../base/cache.js";
import { mainCheckout, type Repository } from "./repository.js";
import { askGit, git, splitLines } from "./run.js";

const BRANCHES = ["refs/heads", "refs/remotes"];

/** All the text in which git keeps the branches, loose, packed or in a reftable. Undefined if it changes under us. */
function branchRecords({ commonDir }: Repository): string | undefined {
  const textsIn = (folder: string): string[] =>
    readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const path = `${folder}/${entry.name}`;
      return entry.isDirectory() ? textsIn(path) : [entry.name, readFileSync(path, "utf8")];
    });
  const present = (names: string[]) => names.map((name) => join(commonDir, name)).filter(existsSync);
  try {
    const [tables] = present(["reftable/tables.list"]);
    if (tables) return readFileSync(tables, "utf8");
    const loose = present(BRANCHES).flatMap(textsIn);
    return [...loose, ...present(["packed-refs"]).map((path) => readFileSync(path, "utf8"))].join("\0");
  } catch {
    return undefined;
  }
}

/** The distinct trees at the tips of all local and remote-tracking branches. Git is asked only if one has moved. */
export function branchTrees(repository: Repository): string[] {
  const records = branchRecords(repository);
  const known = records === undefined ? undefined : recall<string[]>("branches", records);
  if (known) return known;
  const trees = [...new Set(splitLines(git(repository.root, ["for-each-ref", "--format=%(tree)", ...BRANCHES])))];
  if (records !== undefined && records === branchRecords(repository)) remember("branches", records, () => trees);
  return trees;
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

/** Undefined on a detached HEAD. */
export function currentBranch({ root, gitDir }: Repository): string | undefined {
  const name = /^ref: refs\/heads\/(.*)/.exec(readFileSync(join(gitDir, "HEAD"), "utf8"))?.[1];
  // Under reftable the file holds this placeholder.
  if (name !== ".invalid") return name;
  return askGit(root, ["symbolic-ref", "--quiet", "HEAD"])?.replace(/^refs\/heads\//, "");
}

/** The tips of all remote-tracking branches. */
export function remoteTips({ root }: Repository): string[] {
  return splitLines(git(root, ["for-each-ref", "--format=%(objectname)", "--", "refs/remotes/"]));
}

/** A branch as origin has it, or else the local one. Without a name, the default branch. */
export function findBranch({ root }: Repository, name?: string): { name: string; id: string } | undefined {
  const names = name === undefined ? ["HEAD", "main", "master"] : [name];
  const refs = ["refs/remotes/origin/", "refs/heads/"].flatMap((prefix) => names.map((each) => prefix + each));
  const records = splitLines(git(root, ["for-each-ref", "--format=%(refname) %(objectname) %(symref)", "--", ...refs]));
  const [found] = refs.flatMap((ref) => records.find((record) => record.startsWith(`${ref} `)) ?? []);
  const [ref, id, target] = found?.split(" ") ?? [];
  return ref && id ? { name: (target || ref).replace(/^refs\/(?:remotes|heads)\//, ""), id } : undefined;
}
