import { CannotCheck } from "../base/errors.js";
import type { GitContext } from "../facts/context.js";
import { historyOf } from "../facts/history.js";
import type { State } from "../facts/state.js";
import { type CommitLink, type CommitWithFiles, findCommit, mergeBases, shortId } from "../git/commits.js";
import { shallowCommits } from "../git/repository.js";
import { judge } from "../judge/judge.js";
import { addNotes, type Report } from "../judge/report.js";
import { checkMessageSize, readMessage } from "../message/read.js";
import { LedgerFetcher, type Page, pagesOf } from "./commit-stream.js";
import { Frontier } from "./frontier.js";

export interface WalkOptions {
  /** Pass over commits from before the config file was first added. */
  fromSetUp?: boolean;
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

async function judgeCommit(
  context: GitContext,
  frontier: Frontier,
  commit: CommitWithFiles,
  { counted }: Page,
  report: Report,
): Promise<void> {
  const { id, author } = commit;
  checkMessageSize(Buffer.byteLength(commit.message), `the message of ${shortId(id)}`);
  const parents: State[] = [];
  for (const parent of commit.parents) parents.push(await frontier.stateOf(parent));
  const after = await frontier.stateOf(id, parents[0]);
  const message = readMessage(commit.message);
  const files = commit.files.map(({ path }) => path);
  // A checkpoint is not measured.
  if (message.claim?.kind !== "checkpoint") await counted;
  const verdict = await judge(context, {
    after,
    parents,
    files,
    message,
    author,
    lines: () => historyOf(context).linesOf(id),
  });

  for (const finding of [...verdict.ofFiles, ...verdict.ofStep])
    report.findings.push({ ...finding, commit: id, subject: message.subject });
  for (const task of verdict.finished) report.finished.push({ id: task.id, title: task.title ?? "", commit: id });
  addNotes(report, verdict.notes);
  report.ledger = after.ledger ?? report.ledger;
  report.commits++;
}

/** Judges each commit against its parents, which must come before it in `links`, and adds to the report. */
export async function walk(
  context: GitContext,
  links: readonly CommitLink[],
  report: Report,
  options: WalkOptions = {},
): Promise<void> {
  await checkVisible(context, links);
  const frontier = new Frontier(context, links);
  const base = links[0]?.parents[0];
  // Read while git is at the first page. Should that fail, it fails again for the commit that needs it.
  const baseIsRead = base === undefined ? undefined : frontier.stateOf(base).catch(() => {});
  let done = 0;
  for await (const page of pagesOf(context, links)) {
    const ledgers = new LedgerFetcher(context, page.commits);
    await baseIsRead;
    for (const [index, commit] of page.commits.entries()) {
      frontier.enter(commit);
      if (!options.fromSetUp || (await frontier.isSetUp(commit))) {
        ledgers.reach(index);
        await judgeCommit(context, frontier, commit, page, report);
      }
      ledgers.leave(index);
      frontier.leave(commit);
      options.onProgress?.(report, ++done, links.length);
    }
  }
}
