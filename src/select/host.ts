import { once } from "../base/values.js";
import type { Change } from "../facts/change.js";
import { findBranch } from "../git/branches.js";
import { type Commit, isAncestor } from "../git/commits.js";
import type { Repository } from "../git/repository.js";
import { PULL_REQUEST } from "../message/header.js";
import { type CiEvent, isCi } from "./ci-event.js";

const GITHUB = "noreply@github.com";

/** Whether a host made a commit, by a merge button or a web edit. That can be feigned, so it never hides a finding. */
export function hostOf(
  repository: Repository,
  { id, committer, message }: Commit,
  event: CiEvent | undefined,
): Change["host"] {
  if (committer !== GITHUB && !(event?.isLanded && !event.marksItsCommits)) return undefined;
  const isLanded = once(() => {
    // A request that was squashed into any branch, such as develop, is seen again when that branch is merged.
    // That holds in CI alone: what a host made is never among the commits that someone pushes.
    const isSquashed = isCi(process.env) && PULL_REQUEST.test(message.split("\n", 1)[0]?.slice(-20) ?? "");
    if (event?.isLanded || isSquashed) return true;
    const trunk = findBranch(repository, event?.defaultBranch);
    return trunk !== undefined && isAncestor(repository, id, trunk.id);
  });
  return { isLanded };
}
