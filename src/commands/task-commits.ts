import { ledgerHolding, taggedLedger } from "../facts/which-ledger.js";
import { type Commit, commitsWithFiles, findCommit, recentCommits } from "../git/commits.js";
import type { Repository } from "../git/repository.js";
import { query } from "../git/run.js";
import { readFields } from "../message/fields.js";
import type { ClaimKind } from "../message/header.js";
import { isBlank } from "../message/line.js";
import { type Claim, isTrailer, type Message, readMessage } from "../message/read.js";
import type { TaskList } from "../model/task-list.js";

/** A commit that names a task, with what it claims of it. */
export interface TaskCommit extends Commit {
  claim: Claim & { kind: ClaimKind };
}

const MOST_COMMITS = 1000;

function claimOn({ claim, parts, trailers }: Message, id: string): TaskCommit["claim"] | undefined {
  const claims = [...(claim ? [claim] : []), ...parts, ...trailers].filter(
    ({ kind, tasks }) => kind && tasks.includes(id),
  );
  // Of the parts of a squash, the last one tells how it ended.
  return (claims.findLast(({ kind }) => kind === "completed") ?? claims.at(-1)) as TaskCommit["claim"] | undefined;
}

/**
 * The commits up to HEAD that name a task, in a header or in a `Task:` line, newest first. `lists` are all those of its
 * format, whose ids may be the same.
 */
export async function commitsOfTask(
  repository: Repository | undefined,
  lists: readonly TaskList[],
  list: TaskList,
  id: string,
): Promise<TaskCommit[]> {
  if (!repository || id === "" || !(await findCommit(repository, "HEAD"))) return [];
  const pattern = `(task|任务)(.*[^0-9])?${id.replace(/[^\w-]/g, ".")}([^0-9]|$)`;
  const found = recentCommits(repository, ["HEAD"], MOST_COMMITS, { pattern }).flatMap((commit) => {
    const claim = claimOn(readMessage(commit.message), id);
    return claim ? { ...commit, claim } : [];
  });
  if (lists.length < 2 || found.length === 0) return found;
  const diffs = query(repository.root, commitsWithFiles(found));
  return found.filter(({ claim }, index) => {
    const paths = diffs[index]?.files.map(({ path }) => path) ?? [];
    const changed = lists.filter(({ filePaths }) => filePaths.some((path) => paths.includes(path)));
    const meant = taggedLedger(lists, claim.tag) ?? (changed.length === 1 ? changed[0] : ledgerHolding(lists, paths));
    return meant?.key === list.key;
  });
}

/** Where the work on a task stopped: what its last checkpoint says below the header, without fields and trailers. */
export async function lastCheckpoint(...task: Parameters<typeof commitsOfTask>) {
  const last = (await commitsOfTask(...task)).find(({ claim }) => claim.kind === "checkpoint");
  if (!last) return undefined;
  const { lines, header } = readMessage(last.message);
  const { others } = readFields(lines.slice(lines.indexOf(header) + 1));
  const prose = others.filter((line) => !isTrailer(line) && !isBlank(line));
  return { commit: last.id, body: prose.map(({ text }) => text.trimEnd()).join("\n") };
}
