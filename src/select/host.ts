import { once } from "../base/values.js";
import type { Change } from "../facts/change.js";
import { type Commit, isAncestor } from "../git/commits.js";
import { findBranch } from "../git/refs.js";
import type { Repository } from "../git/repository.js";
import type { CiEvent } from "./ci-event.js";

const GITHUB = "noreply@github.com";

/** Whether a host made a commit, by a merge button or a web edit. That can be feigned, so it never hides a finding. */
export function hostOf(repository: Repository, { id, committer }: Commit, event: CiEvent | undefined): Change["host"] {
  if (committer !== GITHUB && !(event?.isLanded && !event.marksItsCommits)) return undefined;
  const isOnDefaultBranch = once(() => {
    const trunk = event ? undefined : findBranch(repository);
    return event?.isLanded ?? (trunk !== undefined && isAncestor(repository, id, trunk.id));
  });
  return { isOnDefaultBranch };
}
