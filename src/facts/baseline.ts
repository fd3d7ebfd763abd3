import { becameDone, type Comparison, compareTasks } from "../formats/dtask/compare.js";
import { type Ledger, TaskSet } from "../formats/dtask/ledger.js";
import type { Task } from "../formats/dtask/task.js";
import { expectedMerge } from "../formats/dtask/three-way.js";
import { mergeBases, recentCommits } from "../git/commits.js";
import { tasksInHeader } from "../message/read.js";
import { type Context, type GitContext, isInGit } from "./context.js";
import { readCommitState, type State } from "./state.js";
import type { Subject } from "./subject.js";

/** What a subject's ledger is measured against. */
export interface Baseline {
  /** The versions whose faults are old ones. */
  earlier: Ledger[];
  comparison?: Comparison;
  removedLedger?: string;
  /** Tasks that became Done, and that no earlier commit has answered for. */
  finished: Task[];
}

const NO_TASKS = new TaskSet([]);
const MOST_VERSIONS = 50;

/** The versions of a ledger from a commit backwards, each with the message of the commit that made it. */
export async function* earlierVersions(
  context: GitContext,
  from: State,
): AsyncGenerator<{ state: State; message: string }> {
  const { commit, ledger } = from;
  const paths = ledger?.files.map(({ path }) => path) ?? [];
  let state = from;
  for (const { id, message } of commit && ledger
    ? recentCommits(context.repository, [commit], MOST_VERSIONS, { paths })
    : []) {
    state = await readCommitState(context, id, state);
    yield { state, message };
  }
}

/** The last version that parses. `named` gains the tasks that the commits since then named. */
async function lastReadable(context: Context, state: State, named: Set<number>): Promise<Ledger | undefined> {
  if (!state.ledger || state.ledger.isWhole) return state.ledger;
  for await (const version of isInGit(context) ? earlierVersions(context, state) : []) {
    if (version.state.ledger?.isWhole) return version.state.ledger;
    for (const id of tasksInHeader(version.message)) named.add(id);
  }
  return undefined;
}

async function mergeOf(context: GitContext, { parents, after }: Subject, sides: (Ledger | undefined)[]) {
  const ids = parents.map(({ commit = "" }) => commit);
  let tasks: TaskSet = sides[0] ?? NO_TASKS;
  let baseHasLedger = false;
  for (let index = 1; index < ids.length; index++) {
    const bases: TaskSet[] = [];
    for (const id of mergeBases(context.repository, ids[index] as string, ids.slice(0, index))) {
      const base = await lastReadable(context, await readCommitState(context, id, after), new Set());
      baseHasLedger ||= base !== undefined;
      bases.push(base ?? NO_TASKS);
    }
    tasks = expectedMerge(bases, tasks, sides[index] ?? NO_TASKS, after.ledger ?? NO_TASKS);
  }
  return { tasks, sideRemovedLedger: baseHasLedger && parents.some(({ ledger }) => !ledger) };
}

export async function baselineOf(context: Context, subject: Subject): Promise<Baseline> {
  const { after, parents } = subject;
  const namedBefore = new Set<number>();
  const sides: (Ledger | undefined)[] = [];
  for (const parent of parents) sides.push(await lastReadable(context, parent, namedBefore));
  const earlier = [...new Set([...parents.map(({ ledger }) => ledger), ...sides])].filter(
    (ledger) => ledger !== undefined,
  );
  if (earlier.length === 0 || after.ledger?.isWhole === false) return { earlier, finished: [] };

  const merge = parents.length > 1 && isInGit(context) ? await mergeOf(context, subject, sides) : undefined;
  const removedLedger = after.ledger || merge?.sideRemovedLedger ? undefined : earlier[0]?.path;
  if (sides.every((side) => !side) || (!after.ledger && !removedLedger))
    return { earlier, removedLedger, finished: [] };

  const comparison = compareTasks(merge?.tasks ?? sides[0] ?? NO_TASKS, after.ledger ?? NO_TASKS);
  const finished = comparison.changed
    .filter((change) => becameDone(change) && !namedBefore.has(change.after.id))
    .map((change) => change.after)
    .filter(({ id }) => !merge || !sides.some((side) => side?.statusOf(id) === "Done"));
  return { earlier, comparison, removedLedger, finished };
}
