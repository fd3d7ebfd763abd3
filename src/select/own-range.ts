import { CannotCheck } from "../base/errors.js";
import { shown } from "../base/text.js";
import { findCommit, isAncestor, shortId } from "../git/commits.js";
import { findBranch, remoteTips } from "../git/refs.js";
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

async function eventRange(repository: Repository, event: CiEvent & { tip: string }): Promise<NamedRange> {
  const tip = await inClone(repository, event.tip);
  const base =
    event.base &&
    (event.isPush ? (await findCommit(repository, event.base))?.id : await inClone(repository, event.base));
  const trunk = findBranch(repository, event.defaultBranch);
  if (base) {
    // What was merged in from these was judged there. One that holds the tip by now would hide the whole range.
    const target = event.isPush || event.branch === undefined ? undefined : findBranch(repository, event.branch);
    const judged = [trunk, target].flatMap((branch) =>
      branch && !isAncestor(repository, tip, branch.id) ? branch.id : [],
    );
    return { tip, excluded: [base, ...judged], name: `${shortId(base)}..${shortId(tip)}` };
  }
  const why = event.base
    ? `the previous tip ${shortId(event.base)} is not in this clone`
    : "the event names no previous tip";
  const isTrunk =
    event.branch === undefined ? trunk?.id === tip : trunk?.name.replace(/^origin\//, "") === event.branch;
  if (!trunk || isTrunk) {
    return {
      tip,
      excluded: [],
      name: `all up to ${shortId(tip)}`,
      note: `${why}, so the branch is checked from its start`,
    };
  }
  const note = `${why}, so the range starts at the merge base with ${shown(trunk.name)}`;
  return { tip, excluded: [trunk.id], name: `${shown(trunk.name)}..${shortId(tip)}`, note };
}

/** The commits that a bare `dtask-lint` judges: the CI event's, else those that nobody else has seen. */
export async function ownRange(repository: Repository, env: NodeJS.ProcessEnv): Promise<NamedRange | undefined> {
  const event = ciEvent(env);
  if (event?.tip !== undefined) return eventRange(repository, { ...event, tip: event.tip });
  const tip = (await findCommit(repository, "HEAD"))?.id;
  if (tip === undefined) return undefined;
  if (event) return { tip, excluded: [tip], name: "the push deleted a ref" };
  if (!isCi(env)) return { tip, excluded: remoteTips(repository), name: "on no remote" };
  const trunk = findBranch(repository);
  if (!trunk || isAncestor(repository, tip, trunk.id)) return singleCommit(repository, tip, "HEAD");
  return { tip, excluded: [trunk.id], name: `${shown(trunk.name)}..${shortId(tip)}` };
}
