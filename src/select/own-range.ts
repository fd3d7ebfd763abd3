import { CannotCheck } from "../base/errors.js";
import { shown } from "../base/text.js";
import { findBranch, remoteTips } from "../git/branches.js";
import { commitId, findCommit, isAncestor, shortId } from "../git/commits.js";
import type { Repository } from "../git/repository.js";
import { type CiEvent, ciEvent, isCi } from "./ci-event.js";
import type { NamedRange } from "./ranges.js";
import { DEEPEN } from "./walk.js";

/** One commit. Its parents are the ones that this clone has, so that a missing one is noticed by the walk. */
export async function singleCommit(repository: Repository, tip: string, name: string): Promise<NamedRange> {
  const parents = await Promise.all(
    (await findCommit(repository, tip))?.parents.map((id) => findCommit(repository, id)) ?? [],
  );
  return { tip, excluded: parents.flatMap((parent) => parent?.id ?? []), name: `${name}, ${shortId(tip)}` };
}

async function inClone(repository: Repository, name: string): Promise<string> {
  const commit = await findCommit(repository, name);
  if (!commit) throw new CannotCheck(`this clone lacks ${shown(name, 64)}, which the CI event names`, DEEPEN);
  return commit.id;
}

async function requestRange(repository: Repository, event: CiEvent, tip: string): Promise<NamedRange> {
  const base = await inClone(repository, event.base ?? "");
  const [trunk, target] = [
    findBranch(repository, event.defaultBranch),
    event.branch && findBranch(repository, event.branch),
  ];
  // What was merged in from these was judged there. One that holds the tip by now would hide the whole range.
  const [judged, own] = [trunk, target].map((branch) =>
    branch && !isAncestor(repository, tip, branch.id) ? branch.id : undefined,
  );
  // GitLab names the merge base, and the branch may have got its config since.
  const latest = own !== undefined && isAncestor(repository, base, own) ? own : base;
  const excluded = [base, judged, own].filter((id) => id !== undefined);
  return { tip, excluded, base: event.isLanded ? undefined : latest, name: `${shortId(base)}..${shortId(tip)}` };
}

async function branchRange(repository: Repository, event: CiEvent, tip: string): Promise<NamedRange> {
  const trunk = findBranch(repository, event.defaultBranch);
  const isTrunk =
    event.branch === undefined
      ? trunk?.id === tip
      : (trunk?.name.replace(/^origin\//, "") ?? event.defaultBranch) === event.branch;
  const isApart = trunk !== undefined && !isTrunk && !isAncestor(repository, tip, trunk.id);
  const sinceTrunk = trunk && { tip, excluded: [trunk.id], name: `${shown(trunk.name)}..${shortId(tip)}` };
  // The whole branch each time, or the next push would turn a bad commit green.
  if (sinceTrunk && isApart && !event.isLanded) return { ...sinceTrunk, base: trunk?.id };
  if (!trunk && !isTrunk && !event.isLanded && event.defaultBranch !== undefined)
    throw new CannotCheck(`this clone lacks the default branch ${shown(event.defaultBranch)}`, DEEPEN);
  if (event.kind === "run") return singleCommit(repository, tip, "HEAD");
  const previous = event.base && (await commitId(repository, event.base));
  if (previous)
    return {
      tip,
      excluded: [previous, ...(trunk && !isTrunk ? [trunk.id] : [])],
      name: `${shortId(previous)}..${shortId(tip)}`,
    };
  const why = event.base
    ? `the previous tip ${shortId(event.base)} is not in this clone`
    : "the event names no previous tip";
  if (sinceTrunk && !isTrunk)
    return { ...sinceTrunk, note: `${why}, so the range starts at the merge base with ${shown(trunk.name)}` };
  return {
    tip,
    excluded: [],
    name: `all up to ${shortId(tip)}`,
    note: `${why}, so the branch is checked from its start`,
  };
}

/** The commits that a bare `dtask-lint` judges: the CI event's, else those that nobody else has seen. */
export async function ownRange(repository: Repository, env: NodeJS.ProcessEnv): Promise<NamedRange | undefined> {
  const event = ciEvent(env);
  if (event?.tip !== undefined) {
    const rangeOf = event.kind === "request" ? requestRange : branchRange;
    return { ...(await rangeOf(repository, event, await inClone(repository, event.tip))), event };
  }
  const tip = await commitId(repository, "HEAD");
  if (tip === undefined) return undefined;
  if (event) return { tip, excluded: [tip], name: "the push deleted a ref" };
  if (!isCi(env)) return { tip, excluded: remoteTips(repository), name: "on no remote" };
  const trunk = findBranch(repository);
  if (!trunk || isAncestor(repository, tip, trunk.id)) return singleCommit(repository, tip, "HEAD");
  return { tip, excluded: [trunk.id], base: trunk.id, name: `${shown(trunk.name)}..${shortId(tip)}` };
}
