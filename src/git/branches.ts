import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { recall, remember } from "../base/cache.js";
import { mainCheckout, type Repository } from "./repository.js";
import { git, splitLines } from "./run.js";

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
