import { CannotCheck } from "../base/errors.js";
import type { GitContext } from "../facts/context.js";
import { historyOf } from "../facts/history.js";
import type { Version } from "../facts/version.js";
import { type CommitLink, type CommitWithFiles, findCommit, mergeBases, shortId } from "../git/commits.js";
import { shallowCommits } from "../git/repository.js";
import { judge, type Verdict } from "../judge/judge.js";
import { addNotes, type Report } from "../judge/report.js";
import { checkMessageSize, readMessage } from "../message/read.js";
import type { CiEvent } from "./ci-event.js";
import { LedgerFetcher, pagesOf } from "./commit-stream.js";
import { Frontier } from "./frontier.js";
import { hostOf } from "./host.js";
import type { OneChange } from "./one-change.js";

export interface WalkOptions {
  /** Pass over commits from before the config file was first added. */
  fromSetUp?: boolean;
  event?: CiEvent;
  /** It gets every commit, also those that are passed over. */
  oneChange?: OneChange;
  /** Called after each commit. The report holds its findings by then. */
  onProgress?(report: Report, done: number, total: number): void;
}

export const DEEPEN =
  "Fetch the whole history: fetch-depth: 0 (GitHub), GIT_DEPTH: 0 (GitLab), or git fetch --unshallow.";

/** Never a pass on commits unseen: a shallow clone must hold each commit's parents, and each merge's base. */
async function checkVisible({ repository }: GitContext, links: readonly CommitLink[]): Promise<void> {
  const shallow = shallowCommits(repository);
  for (const {
    id,
    parents: [first, ...others],
  } of shallow.size > 0 ? links : []) {
    const lacksBase = first !== undefined && others.length > 0 && mergeBases(repository, first, others).length === 0;
    if (lacksBase || (shallow.has(id) && (await findCommit(repository, id))?.parents.length)) {
      throw new CannotCheck(
        `this shallow clone lacks the commits before ${shortId(id)}, so the range cannot be checked`,
        DEEPEN,
      );
    }
  }
}

async function changeOf({ repository }: GitContext, frontier: Frontier, commit: CommitWithFiles, event?: CiEvent) {
  const { id, author, authorTime } = commit;
  checkMessageSize(Buffer.byteLength(commit.message), `the message of ${shortId(id)}`);
  const [history, [first, second]] = [historyOf(repository), commit.parents];
  const parents: Version[] = [];
  for (const parent of commit.parents) parents.push(await frontier.versionOf(parent));
  return {
    after: await frontier.versionOf(id, parents[0]),
    parents,
    files: commit.files.map(({ path }) => path),
    message: readMessage(commit.message),
    author,
    authorTime,
    host: hostOf(repository, commit, event),
    lines: () => (first && second ? history.linesOfMerge(id, first) : history.linesOf(id)),
  };
}

function record(report: Report, commit: string, subject: string, verdict: Verdict): void {
  for (const finding of verdict.findings) report.findings.push({ ...finding, commit, subject });
  for (const {
    list: { format, path, key },
    task,
  } of verdict.finished)
    report.finished.push({ format, path, key, task, commit });
  addNotes(report, verdict.notes);
  report.list = verdict.changes.find(({ after }) => after)?.after ?? report.list;
  report.commits++;
}

/** Judges each commit against its parents, which must come before it in `links`, and adds to the report. Returns the last one's version. */
export async function walk(
  context: GitContext,
  links: readonly CommitLink[],
  report: Report,
  options: WalkOptions = {},
): Promise<Version | undefined> {
  const { fromSetUp, event, oneChange } = options;
  let last: Version | undefined;
  await checkVisible(context, links);
  const frontier = new Frontier(context, links);
  const base = links[0]?.parents[0];
  // Read while git is at the first page. Should that fail, it fails again for the commit that needs it.
  const baseIsRead = base === undefined ? undefined : frontier.versionOf(base).catch(() => {});
  let done = 0;
  for await (const page of pagesOf(context, links)) {
    const ledgers = new LedgerFetcher(context, page.commits);
    await baseIsRead;
    for (const [index, commit] of page.commits.entries()) {
      frontier.enter(commit);
      const isSetUp = !fromSetUp || (await frontier.isSetUp(commit));
      if (isSetUp || oneChange) {
        ledgers.reach(index);
        const change = await changeOf(context, frontier, commit, event);
        // A checkpoint is not measured.
        if (change.message.claim?.kind !== "checkpoint") await page.counted;
        const own = isSetUp ? await judge(context, change) : undefined;
        const verdict = oneChange ? await oneChange.add(change, own) : own;
        if (verdict) record(report, commit.id, change.message.subject, verdict);
        last = change.after;
      }
      ledgers.leave(index);
      frontier.leave(commit);
      options.onProgress?.(report, ++done, links.length);
    }
  }
  return last;
}
