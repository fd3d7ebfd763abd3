import { type Context, isInGit } from "../facts/context.js";
import { readCommitVersion, readVersion, type Version } from "../facts/version.js";
import { otherWorktrees } from "../git/branches.js";
import { findCommit, mergeBases } from "../git/commits.js";
import { isStarted } from "../model/status.js";
import type { Task } from "../model/task.js";
import type { TaskList } from "../model/task-list.js";
import { DiskSnapshot } from "../snapshot/disk.js";

/** The tasks that wait here and that another worktree has started, each with that worktree's root. */
export async function startedElsewhere(context: Context, version: Version, list: TaskList): Promise<Map<Task, string>> {
  const found = new Map<Task, string>();
  if (!isInGit(context)) return found;
  const { repository } = context;
  for (const root of otherWorktrees(repository)) {
    const { listIn } = await import("./committed.js");
    const theirs = await listIn(context, await readVersion(context, new DiskSnapshot(root), version), version, list);
    const started = list.tasks.filter(({ id, title, status }) => {
      const other = theirs?.byId.get(id);
      return status === "InSpec" && isStarted(other?.status) && other?.title === title;
    });
    if (started.length === 0) continue;
    // A task that was under way when the two parted has since been sent back here, and is free.
    const head = await findCommit(repository, "HEAD");
    const [base] = head ? mergeBases({ ...repository, root }, "HEAD", [head.id]) : [];
    const parted = base && (await listIn(context, await readCommitVersion(context, base, version), version, list));
    for (const task of started) if (!(parted && isStarted(parted.statusOf(task.id)))) found.set(task, root);
  }
  return found;
}
