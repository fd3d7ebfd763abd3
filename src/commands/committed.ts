// What the commits hold of the tasks on disk.
import { type Context, isInGit } from "../facts/context.js";
import { inputFor, readCommitVersion, type Version } from "../facts/version.js";
import type { Ledger } from "../formats/dtask/ledger.js";
import { FORMATS, readLists } from "../formats/registry.js";
import { type Commit, findCommit, recentCommits } from "../git/commits.js";
import { mergeHeads } from "../git/repository.js";
import { pairByText } from "../model/pair.js";
import type { Task } from "../model/task.js";
import type { TaskList } from "../model/task-list.js";
import { commitsOfTask } from "./task-commits.js";

export const MOST_VERSIONS = 200;

/** A ledger in another version. The only one there may have been moved or converted since. */
function ledgerIn(version: Version, { ledgers }: Version, path: string): Ledger | undefined {
  const isOnlyOne = ledgers.length === 1 && version.ledgers.length === 1;
  return version.ledgers.find((each) => each.path === path || isOnlyOne);
}

/** A list of `now`, of any format, as `version` has it. */
export async function listIn(context: Context, version: Version, now: Version, list: TaskList) {
  const format = FORMATS.find(({ name }) => name === list.format.name);
  if (!format || format.isLedger) return ledgerIn(version, now, list.path);
  const { lists } = await readLists(format, inputFor(context, format, version), [list.path]);
  return lists.find(({ key }) => key === list.key);
}

export async function committedVersion(
  context: Context,
  similar: Version,
  name = "HEAD",
): Promise<Version | undefined> {
  const commit = isInGit(context) ? await findCommit(context.repository, name) : undefined;
  return commit && isInGit(context) ? readCommitVersion(context, commit.id, similar) : undefined;
}

/** A ledger of `version` as a commit has it. */
export async function committedLedger(context: Context, version: Version, { path }: TaskList, name?: string) {
  const committed = await committedVersion(context, version, name);
  return committed && ledgerIn(committed, version, path);
}

/** Done is final once it is committed. Where git does not track the ledger, a commit's message tells. */
export async function isFinal(context: Context, version: Version, ledger: TaskList, id: string): Promise<boolean> {
  const { repository } = context;
  if (!repository) return true;
  const names = ["HEAD", ...mergeHeads(repository)];
  const committed = await Promise.all(names.map((name) => committedLedger(context, version, ledger, name)));
  if (committed[0]?.isWhole) return committed.some((each) => each?.statusOf(id) === "Done");
  const commits = await commitsOfTask(repository, version.ledgers, ledger, id);
  return commits.some(({ claim }) => claim.kind === "completed");
}

/** The versions of a list that can be read, from HEAD backwards, each with the commit that made it. */
async function* versionsOf(context: Context, now: Version, list: TaskList) {
  if (!isInGit(context) || !(await findCommit(context.repository, "HEAD"))) return;
  const filter = { paths: [list.path, ...list.filePaths], firstParent: true };
  let version = now;
  for (const commit of recentCommits(context.repository, ["HEAD"], MOST_VERSIONS, filter)) {
    version = await readCommitVersion(context, commit.id, version);
    const earlier = await listIn(context, version, now, list);
    if (!earlier) return;
    if (earlier.isWhole) yield { list: earlier, commit };
  }
}

export interface TaskVersion {
  task: Task;
  commit: Commit;
  dependents: string[];
}

export function dependentsOf({ dependents }: TaskList, task: Task): string[] {
  return dependents.filter(({ blockedBy }) => blockedBy.includes(task.id)).map(({ id }) => id);
}

/** The committed versions of each task, newest first. A task's walk ends where it is absent, or once it `isEnough`. */
export async function taskVersions(
  context: Context,
  now: Version,
  list: TaskList,
  tasks: readonly Task[],
  isEnough: (versions: TaskVersion[]) => boolean,
): Promise<Map<Task, TaskVersion[]>> {
  const found = new Map(tasks.map((task): [Task, TaskVersion[]] => [task, []]));
  const walking = new Map(found);
  let later = list;
  for await (const { list: earlier, commit } of versionsOf(context, now, list)) {
    // Before the format's tool replaced the list, the same ids were other tasks'.
    if (list.format.continues?.(earlier, later) === false) break;
    const pairs = list.format.pairsBy === "text" ? pairByText(earlier, later).pairs : undefined;
    for (const [task, versions] of walking) {
      const last = versions.at(-1)?.task ?? task;
      const before = pairs?.has(last) ? pairs.get(last) : pairs ? last : earlier.byId.get(task.id);
      if (before) versions.push({ task: before, commit, dependents: dependentsOf(earlier, before) });
      if (!before || isEnough(versions)) walking.delete(task);
    }
    if (walking.size === 0) break;
    later = earlier;
  }
  return found;
}
