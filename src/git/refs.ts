import type { Repository } from "./repository.js";
import { git, splitLines } from "./run.js";

/** The tips of the remote-tracking branches: of one remote, or of all. */
export function remoteTips({ root }: Repository, remote?: string): string[] {
  const prefix = remote === undefined ? "refs/remotes/" : `refs/remotes/${remote}/`;
  return splitLines(git(root, ["for-each-ref", "--format=%(objectname)", "--", prefix]));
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
