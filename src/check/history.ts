import { memoized } from "../base/values.js";
import { type Commit, recentCommits } from "../git/commits.js";
import { countLines, type LineCounts } from "../git/diff.js";
import { shallowCommits } from "../git/repository.js";
import { USUAL_PATHS } from "../ledger/find.js";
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

  remember({ id, parents, time, message }: Commit): void {
    this.#seen.set(id, { id, parents, time, header: headerOf(message) });
  }

  /** Counts the lines of many commits with one call to git. */
  countAhead(ids: readonly string[]): void {
    if (this.#counts.size > MOST_COUNTS_KEPT) this.#counts.clear();
    const { repository, config } = this.#context;
    const ledgers = config.ledger === undefined ? USUAL_PATHS : [config.ledger];
    const uncounted = ids.filter((id) => !this.#counts.has(id));
    for (const [id, lines] of countLines(repository, uncounted, ledgers)) this.#counts.set(id, lines);
  }

  linesOf(id: string): LineCounts {
    if (!this.#counts.has(id)) this.countAhead([id]);
    return this.#counts.get(id) ?? new Map();
  }

  workOn(task: number, parents: readonly string[], own: LineCounts): TaskWork {
    const window = this.#before(parents);
    // Reading a header costs more than looking for the number, a range or a full-width digit.
    const mayName = new RegExp(`${task}|\\d ?[-–~－～] ?[#＃]?\\d|[０-９]`);
    const ids = window
      .filter(({ header }) => mayName.test(header) && tasksInHeader(header).includes(task))
      .map(({ id }) => id);
    this.countAhead(ids);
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
        if (seen) queue.splice(queue.findLastIndex(({ time }) => time < seen.time) + 1, 0, seen);
      }
      const next = queue.pop();
      if (!next) break;
      window.push(next);
      ids = next.parents;
    }
    return window;
  }

  #load(id: string): Seen | undefined {
    for (const commit of recentCommits(this.#context.repository, [id], WINDOW)) this.remember(commit);
    return this.#seen.get(id);
  }
}

export const historyOf = memoized((context: GitContext) => new History(context));
