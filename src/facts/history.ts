import { memoized } from "../base/values.js";
import { USUAL_PATHS } from "../formats/dtask/find.js";
import { type Commit, latestCommits, recentCommits } from "../git/commits.js";
import { type LineCounts, linesChanged } from "../git/diff.js";
import { type Repository, shallowCommits } from "../git/repository.js";
import { query, queryAsync } from "../git/run.js";
import { headerOf, tasksInHeader } from "../message/read.js";
import type { TaskWork } from "../rules/rule.js";
import type { GitContext } from "./context.js";

interface Seen {
  id: string;
  parents: readonly string[];
  time: number;
  header: string;
}

const WINDOW = 200;
const MOST_COUNTS_KEPT = 4096;

function idsNaming(tasks: readonly number[], commits: readonly Seen[]): string[] {
  // Reading a header costs more than looking for the number, a range or a full-width digit.
  const mayName = new RegExp(`(?<![1-9])(?:${tasks.join("|")})(?!\\d)|\\d ?[-–~－～] ?[#＃]?\\d|[０-９]`);
  return commits
    .filter(({ header }) => mayName.test(header) && tasksInHeader(header).some((task) => tasks.includes(task)))
    .map(({ id }) => id);
}

/** Finds a task's earlier commits. It asks git only for commits that no walk has shown it. */
class History {
  readonly #context: GitContext;
  readonly #seen = new Map<string, Seen>();
  readonly #counts = new Map<string, LineCounts>();
  readonly #shallow: Set<string>;

  constructor(context: GitContext) {
    this.#context = context;
    this.#shallow = shallowCommits(context.repository);
  }

  remember(commits: readonly Commit[]): void {
    for (const { id, parents, time, message } of commits)
      this.#seen.set(id, { id, parents, time, header: headerOf(message) });
  }

  /** Counts with one call to git what these commits may ask for: their own lines, and their tasks' in `earlier`. */
  async countAhead(commits: readonly Commit[], earlier: readonly Commit[]): Promise<void> {
    const own = commits.filter(({ message, parents }) => parents.length < 2 && /task/i.test(headerOf(message)));
    if (own.length === 0) return;
    const tasks = earlier.length > 0 ? own.flatMap(({ message }) => tasksInHeader(message).slice(0, 1)) : [];
    const seenEarlier = earlier.map(({ id }) => this.#seen.get(id) as Seen);
    const ids = [...own.map(({ id }) => id), ...idsNaming(tasks, seenEarlier)];
    this.#keep(await queryAsync(this.#context.repository.root, this.#counting(ids)));
  }

  #count(ids: readonly string[]): void {
    const uncounted = ids.filter((id) => !this.#counts.has(id));
    if (uncounted.length > 0) this.#keep(query(this.#context.repository.root, this.#counting(uncounted)));
  }

  #counting(ids: readonly string[]) {
    const { ledger } = this.#context.config;
    return linesChanged(ids, ledger === undefined ? USUAL_PATHS : [ledger]);
  }

  #keep(counts: Map<string, LineCounts>): void {
    for (const [id, lines] of counts) this.#counts.set(id, lines);
    for (const oldest of this.#counts.keys()) {
      if (this.#counts.size <= MOST_COUNTS_KEPT) break;
      this.#counts.delete(oldest);
    }
  }

  linesOf(id: string): LineCounts {
    this.#count([id]);
    return this.#counts.get(id) ?? new Map();
  }

  workOn(task: number, parents: readonly string[], own: LineCounts): TaskWork {
    const window = this.#before(parents);
    const ids = idsNaming([task], window);
    this.#count(ids);
    const lines = new Map(own);
    for (const id of ids) for (const [path, count] of this.linesOf(id)) lines.set(path, (lines.get(path) ?? 0) + count);
    return { lines, isPartial: this.#shallow.size > 0 && window.some(({ id }) => this.#shallow.has(id)) };
  }

  /** The newest commits from `tips` backwards, in git's own order, so that every gate sees the same ones. */
  #before(tips: readonly string[]): Seen[] {
    const window: Seen[] = [];
    const queue: Seen[] = [];
    const queued = new Set<string>();
    let ids = tips;
    while (window.length < WINDOW) {
      for (const id of ids) {
        if (queued.has(id)) continue;
        queued.add(id);
        const seen = this.#seen.get(id) ?? this.#load(id);
        if (seen && queue.length === 0) queue.push(seen);
        else if (seen) queue.splice(queue.findLastIndex(({ time }) => time < seen.time) + 1, 0, seen);
      }
      const next = queue.pop();
      if (!next) break;
      window.push(next);
      ids = next.parents;
    }
    return window;
  }

  #load(id: string): Seen | undefined {
    this.remember(recentCommits(this.#context.repository, [id], WINDOW));
    return this.#seen.get(id);
  }
}

export const historyOf = memoized((context: GitContext) => new History(context));

/** Starts to read what `remember` will want for a commit on top of `tip`, or one that replaces it. Nothing, if there is no `tip` yet. */
export function readWindowAsync({ root }: Repository, tip: string): Promise<Commit[]> {
  return queryAsync(root, latestCommits([tip], WINDOW + 1)).catch(() => []);
}
