import { existsSync } from "node:fs";
import { join } from "node:path";
import { CannotCheck } from "../base/errors.js";
import { listed } from "../base/text.js";
import { once } from "../base/values.js";
import type { Change } from "../facts/change.js";
import { contextFor, type GitContext } from "../facts/context.js";
import { historyOf, readWindowAsync, UNCOUNTED } from "../facts/history.js";
import { readCommitVersion, readVersion, type Version, withUntrackedLedgers } from "../facts/version.js";
import { findCommit } from "../git/commits.js";
import { type ChangedFile, emptyTree, stagedFiles, stagedLines, unstagedPaths } from "../git/diff.js";
import { isReplaying, mergeHeads, type Repository, stoppedAt } from "../git/repository.js";
import { query, queryAsync } from "../git/run.js";
import type { Message } from "../message/read.js";
import { GitSnapshot } from "../snapshot/git.js";

export interface Pending {
  context: GitContext;
  change: Change;
  head: string | undefined;
  /** What the index changes in the first parent. */
  staged: ChangedFile[];
}

export interface PendingOptions {
  /** The commit replaces HEAD, and so has HEAD's parents. */
  amends?: boolean;
  message?: Message;
  configFile?: string;
}

/** Whether the commit being made may run checks. Combining or replaying commits must never run their code. */
export function mayRunChecks(repository: Repository): boolean {
  return !isReplaying(repository) && !existsSync(join(repository.gitDir, "SQUASH_MSG"));
}

export function revertHint(repository: Repository): string {
  const reverted = stoppedAt(repository, "REVERT_HEAD");
  return reverted === undefined ? "" : `This reverts commit ${reverted}.`;
}

/** The parents' versions, and `after` with the untracked ledger if none of them has one. */
export async function withParents(
  context: GitContext,
  after: Version,
  ids: readonly string[],
  first?: GitSnapshot,
): Promise<Pick<Change, "after" | "parents">> {
  const parents: Version[] = [];
  for (const id of ids) {
    parents.push(
      await (first && parents.length === 0
        ? readVersion(context, first, after, id)
        : readCommitVersion(context, id, after)),
    );
  }
  const isTracked = [after, ...parents].some(({ ledgers }) => ledgers.length > 0);
  return { after: isTracked ? after : await withUntrackedLedgers(context, after), parents };
}

/** The commit that the index would make. */
export async function pendingCommit(
  repository: Repository,
  { amends, message, configFile }: PendingOptions = {},
): Promise<Pending> {
  const finding = findCommit(repository, "HEAD");
  // A completion is sure to need the task's commits and their size, so git starts on those at once.
  const completes = message?.claim?.kind === "completed";
  const recent = completes ? readWindowAsync(repository, "HEAD") : undefined;
  const counting = completes && !amends ? queryAsync(repository.root, stagedLines(undefined, UNCOUNTED)) : undefined;
  const sinceHead = amends ? undefined : stagedFiles(repository);
  const head = await finding;
  let ids = head ? [head.id, ...mergeHeads(repository)] : [];
  if (amends && head) {
    // A shallow clone may lack them. The commit is then judged like a first one.
    const found = await Promise.all(head.parents.map((id) => findCommit(repository, id)));
    ids = found.every(Boolean) ? head.parents : [];
  }
  const base = ids[0] ?? (head && emptyTree(head.id));
  const files = sinceHead ?? stagedFiles(repository, base);
  const unmerged = files.filter(({ isUnmerged }) => isUnmerged).map(({ path }) => path);
  if (unmerged.length > 0)
    throw new CannotCheck(
      `a merge conflict is open in ${listed(unmerged)}`,
      "Resolve it, and stage the result with git add.",
    );

  const first = GitSnapshot.of(repository.objects, ids[0]);
  const index = first.with(files);
  const context = await contextFor(repository, index, configFile);
  const versions = await withParents(context, await readVersion(context, index), ids, first);
  const counted = await counting;
  const change: Change = {
    ...versions,
    files: files.map(({ path }) => path),
    message,
    author: process.env.GIT_AUTHOR_NAME,
    authorTime: Number(/^@(\d+)/.exec(process.env.GIT_AUTHOR_DATE ?? "")?.[1]) || undefined,
    lines: () => counted ?? query(repository.root, stagedLines(base, UNCOUNTED)),
    pending: {
      revertHint: () => (amends && head ? head.message : revertHint(repository)),
      unstaged: once(() => unstagedPaths(repository)),
    },
  };
  if (recent) historyOf(repository).remember(await recent);
  return { context, change, head: head?.id, staged: files };
}
