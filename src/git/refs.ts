import type { Repository } from "./repository.js";
import { git, splitLines } from "./run.js";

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
