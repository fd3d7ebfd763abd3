import { memoized } from "../base/values.js";
import { USUAL_PATHS } from "../formats/dtask/find.js";
import { type Commit, latestCommits, recentCommits } from "../git/commits.js";
import { type LineCounts, linesChanged } from "../git/diff.js";
import { type Repository, shallowCommits } from "../git/repository.js";
import { query, queryAsync } from "../git/run.js";
import { namingLines, tasksNamedIn } from "../message/read.js";
import type { TaskWork } from "../rules/rule.js";

interface Seen {
  id: string;
  parents: readonly string[];
  time: number;
  /** The lines that may name a task. */
  naming: string;
}

/** Whether a commit that has this tag and changes these paths means the ledger in question. */
type IsOfLedger = (tag: string | undefined, paths: Iterable<string>) => boolean;

// Diffing a large ledger would take most of the time, and its lines never count.
export const UNCOUNTED = USUAL_PATHS;
const WINDOW = 200;
const MOST_COUNTS_KEPT = 4096;

export const mayNameTask = ({ message, parents }: Commit) => parents.length < 2 && /task|任务/i.test(message);

const namedIn = memoized(({ naming }: Seen) => tasksNamedIn(naming));

function idsNaming(tasks: readonly string[], commits: readonly Seen[]): string[] {
  // Reading a header costs more than looking for the number, a range or a full-width digit.
  const mayName = new RegExp(`(?<![1-9])(?:${tasks.map(Number).join("|")})(?!\\d)|\\d ?[-–~－～] ?[#＃]?\\d|[０-９]`);
  return commits
    .filter((seen) => mayName.test(seen.naming) && namedIn(seen).some(({ id }) => tasks.includes(id)))
    .map(({ id }) => id);
}

/** Finds a task's earlier commits. It asks git only for commits that no walk has shown it. */
class History {
  readonly #repository: Repository;
  readonly #seen = new Map<string, Seen>();
  readonly #counts = new Map<string, LineCounts>();
  readonly #shallow: Set<string>;

  constructor(repository: Repository) {
    this.#repository = repository;
    this.#shallow = shallowCommits(repository);
  }

  remember(commits: readonly Commit[]): void {
    for (const { id, parents, time, message } of commits)
      this.#seen.set(id, { id, parents, time, naming: namingLines(message) });
  }

  /** Counts with one call to git what these commits may ask for: their own lines, and their tasks' in `earlier`. */
  async countAhead(commits: readonly Commit[], earlier: readonly Commit[]): Promise<void> {
    const own = commits.filter(mayNameTask);
    if (own.length === 0) return;
    const tasks =
      earlier.length > 0
        ? own.flatMap(({ message }) =>
            tasksNamedIn(message)
              .map(({ id }) => id)
              .filter((id) => /^\d+$/.test(id)),
          )
        : [];
    const seenEarlier = earlier.map(({ id }) => this.#seen.get(id) as Seen);
    const ids = [...own.map(({ id }) => id), ...idsNaming(tasks, seenEarlier)];
    this.#keep(await queryAsync(this.#repository.root, linesChanged(ids, UNCOUNTED)));
  }

  #count(ids: readonly string[]): void {
    const uncounted = ids.filter((id) => !this.#counts.has(id));
    if (uncounted.length > 0) this.#keep(query(this.#repository.root, linesChanged(uncounted, UNCOUNTED)));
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

  /** Against its first parent, as at commit time. As one of a task's earlier commits, a merge has no lines. */
  linesOfMerge(id: string, parent: string): LineCounts {
    return query(this.#repository.root, linesChanged([`${id} ${parent}`], UNCOUNTED)).get(id) ?? new Map();
  }

  workOn(task: string, parents: readonly string[], own: LineCounts, isOfLedger: IsOfLedger): TaskWork {
    const window = this.#before(parents);
    const ids = idsNaming([task], window);
    this.#count(ids);
    const lines = new Map(own);
    for (const id of ids) {
      const counts = this.linesOf(id);
      const named = namedIn(this.#seen.get(id) as Seen);
      // A commit of several tasks does not show which of them changed what.
      const sharers = new Set(named.map((each) => each.id)).size;
      if (isOfLedger(named.find((each) => each.id === task)?.tag, counts.keys()))
        for (const [path, count] of counts) lines.set(path, (lines.get(path) ?? 0) + Math.ceil(count / sharers));
    }
    return { lines, own, isPartial: this.#shallow.size > 0 && window.some(({ id }) => this.#shallow.has(id)) };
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
    this.remember(recentCommits(this.#repository, [id], WINDOW));
    return this.#seen.get(id);
  }
}

export const historyOf = memoized((repository: Repository) => new History(repository));

/** Starts to read what `remember` will want for a commit on top of `tip`, or one that replaces it. Nothing, if there is no `tip` yet. */
export function readWindowAsync({ root }: Repository, tip: string): Promise<Commit[]> {
  return queryAsync(root, latestCommits([tip], WINDOW + 1)).catch(() => []);
}
