import { CannotCheck } from "../base/errors.js";
import { CONFIG_FILE } from "../config/config.js";
import { type CommitLink, type CommitWithFiles, findCommit, mergeBases, readCommits, shortId } from "../git/commits.js";
import { shallowCommits } from "../git/repository.js";
import { isArchiveName, USUAL_PATHS } from "../ledger/find.js";
import { checkMessageSize, headerOf, readMessage } from "../message/read.js";
import { GitSnapshot } from "../snapshot/git.js";
import type { GitContext } from "./context.js";
import { everHadConfig } from "./exemptions.js";
import { historyOf } from "./history.js";
import { judge } from "./judge.js";
import { addNotes, type Report } from "./report.js";
import { readState, type State } from "./state.js";

export interface WalkOptions {
  /** Pass over commits from before the config file was first added. */
  fromSetUp?: boolean;
  /** Called after each commit. The report holds its findings by then. */
  onProgress?(report: Report, done: number, total: number): void;
}

interface Visited {
  snapshot: GitSnapshot;
  state?: State;
  /** The set-up commit is this one or an ancestor. */
  isSetUp?: boolean;
}

const PAGE = 512;
const READ_AHEAD = 8;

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

/** Keeps each commit's state until its last child has been judged, and no longer. */
class Frontier {
  readonly #context: GitContext;
  readonly #visited = new Map<string, Visited>();
  readonly #childrenLeft = new Map<string, number>();
  #lastState: State | undefined;

  constructor(context: GitContext, links: readonly CommitLink[]) {
    this.#context = context;
    for (const { parents } of links)
      for (const id of parents) this.#childrenLeft.set(id, (this.#childrenLeft.get(id) ?? 0) + 1);
  }

  enter({ id, parents, files }: CommitWithFiles): void {
    const parent = parents[0] === undefined ? undefined : this.#at(parents[0]);
    if (parent) this.#visited.set(id, { snapshot: parent.snapshot.child(id, files) });
  }

  leave({ id, parents }: CommitLink): void {
    for (const parent of parents) this.#childrenLeft.set(parent, (this.#childrenLeft.get(parent) ?? 0) - 1);
    for (const each of [id, ...parents]) if (!this.#childrenLeft.get(each)) this.#visited.delete(each);
  }

  async stateOf(id: string, like = this.#lastState): Promise<State> {
    const visited = this.#at(id);
    visited.state ??= await readState(this.#context, visited.snapshot, like, id);
    this.#lastState = visited.state;
    return visited.state;
  }

  async isSetUp({ id, parents }: CommitLink): Promise<boolean> {
    const visited = this.#at(id);
    visited.isSetUp =
      (await visited.snapshot.list("")).has(CONFIG_FILE) ||
      parents.some((parent) => this.#at(parent).isSetUp ?? everHadConfig(this.#context.repository, [parent]));
    return visited.isSetUp;
  }

  #at(id: string): Visited {
    const visited = this.#visited.get(id) ?? { snapshot: GitSnapshot.of(this.#context.repository.objects, id) };
    this.#visited.set(id, visited);
    return visited;
  }
}

async function judgeCommit(
  context: GitContext,
  frontier: Frontier,
  commit: CommitWithFiles,
  report: Report,
): Promise<void> {
  const { id, author } = commit;
  checkMessageSize(Buffer.byteLength(commit.message), `the message of ${shortId(id)}`);
  const parents: State[] = [];
  for (const parent of commit.parents) parents.push(await frontier.stateOf(parent));
  const after = await frontier.stateOf(id, parents[0]);
  const message = readMessage(commit.message);
  const files = commit.files.map(({ path }) => path);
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
  const { repository, config } = context;
  const history = historyOf(context);
  const frontier = new Frontier(context, links);
  const ledgerPaths = new Set([config.ledger, ...USUAL_PATHS]);
  const ledgersOf = (commit: CommitWithFiles | undefined) =>
    commit?.files.flatMap(({ path, now }) =>
      now && (ledgerPaths.has(path) || isArchiveName(path)) ? { path, id: now.id } : [],
    ) ?? [];

  for (let start = 0; start < links.length; start += PAGE) {
    const page = readCommits(repository, links.slice(start, start + PAGE));
    for (const commit of page) history.remember(commit);
    const namesTask = page.filter(({ message, parents }) => parents.length < 2 && /task/i.test(headerOf(message)));
    history.countAhead(namesTask.map(({ id }) => id));
    for (const [index, commit] of page.entries()) {
      frontier.enter(commit);
      if (!options.fromSetUp || (await frontier.isSetUp(commit))) {
        for (const { id, path } of ledgersOf(page[index + READ_AHEAD])) repository.objects.prefetch(id, path);
        await judgeCommit(context, frontier, commit, report);
      }
      for (const { id } of ledgersOf(commit)) repository.objects.forget(id);
      frontier.leave(commit);
      options.onProgress?.(report, start + index + 1, links.length);
    }
  }
}
