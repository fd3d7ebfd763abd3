import { PastLimit } from "../base/limits.js";
import { once } from "../base/values.js";
import { CONFIG_FILE } from "../config/config.js";
import type { Format } from "../formats/adapter.js";
import { anotherToolsFile } from "../formats/dtask/find.js";
import { dtask } from "../formats/dtask/format.js";
import { isPlanFile, planFormats, type ReadLists, readLists } from "../formats/registry.js";
import { changedPaths, mergeBases } from "../git/commits.js";
import { completesTask } from "../message/read.js";
import { becameDone, type Comparison, compareTasks } from "../model/compare.js";
import { expectedMerge } from "../model/merge.js";
import { pairLists, withMovedTasks } from "../model/pair-lists.js";
import type { TaskList } from "../model/task-list.js";
import { NO_TASKS, type TaskSet } from "../model/task-set.js";
import type { ListChange, ListedTask } from "../rules/rule.js";
import { type Change, parentIds } from "./change.js";
import { type Context, isInGit } from "./context.js";
import { withRestoredTasks } from "./restored.js";
import { earlierVersions, inputFor, readCommitVersion, type Version } from "./version.js";

/** What the sides of a merge started from: for each parent after the first, its merge bases with those before it. */
interface MergeOrigin {
  bases: Version[][];
  /** The paths that those parents have changed since. */
  paths(): string[];
}

type Reader = (version: Version, paths?: readonly string[]) => Promise<ReadLists>;

/** One list in every version that a change involves. */
interface Lineage {
  after: TaskList | undefined;
  /** In each parent, the last version that can be read. */
  sides: (TaskList | undefined)[];
  bases: (TaskList | undefined)[][];
}

interface ListChanges {
  changes: ListChange[];
  notes: string[];
  /** The changed files that have a list's name and are another tool's. */
  skipped: string[];
}

const NO_MERGE: MergeOrigin = { bases: [], paths: () => [] };

async function mergeOrigin(context: Context, change: Change): Promise<MergeOrigin> {
  const ids = parentIds(change);
  if (!isInGit(context) || ids.length < 2) return NO_MERGE;
  const sides = ids
    .slice(1)
    .map((id, index) => ({ id, parents: mergeBases(context.repository, id, ids.slice(0, index + 1)) }));
  const bases: Version[][] = [];
  for (const { parents } of sides)
    bases.push(await Promise.all(parents.map((id) => readCommitVersion(context, id, change.after))));
  return { bases, paths: once(() => changedPaths(context.repository, sides)) };
}

/** How to read the lists of a format that the change can affect. Undefined if it affects none. */
async function readerFor(
  context: Context,
  change: Change,
  format: Format,
  origin: MergeOrigin,
): Promise<Reader | undefined> {
  if (format.isLedger) return async ({ ledgers }) => ({ lists: ledgers, notes: [] });
  const { after, parents, files = [] } = change;
  const inputs = [after, ...parents].map((version) => inputFor(context, format, version));
  let paths = files;
  // A merge that keeps its first parent's file changes no path, and may still lose the other side's work.
  for (const input of inputs.slice(2))
    if (paths === files && (await format.mayBeIn(input))) paths = [...files, ...origin.paths()];
  const hasMoved = files.includes(CONFIG_FILE) && new Set(inputs.map(({ setting }) => setting)).size > 1;
  const changed = hasMoved
    ? undefined
    : paths.filter((path) => inputs.some(({ setting }) => format.owns(path, setting)));
  if (changed?.length === 0) return undefined;
  const adapter = await format.load();
  const found = await Promise.all(inputs.map((input) => adapter.find({ ...input, changed, files })));
  const versions = [after, ...parents, ...origin.bases.flat()].map(({ snapshot }) => snapshot);
  return async (version, wanted = found.flat()) => {
    try {
      return await readLists(format, { ...inputFor(context, format, version), changed, versions }, wanted);
    } catch (error) {
      // An earlier version past a limit counts as absent, or no commit could mend it.
      if (error instanceof PastLimit && version !== after) return { lists: [], notes: [] };
      throw error;
    }
  };
}

/** Each list that does not parse gives way to its last version that does. `messages` gains those of the commits since. */
async function lastReadable(context: Context, read: Reader, from: Version, lists: TaskList[], messages?: string[]) {
  const readable = lists.filter(({ isWhole }) => isWhole);
  for (const { path, filePaths } of lists.filter(({ isWhole }) => !isWhole)) {
    for await (const { version, message } of earlierVersions(context, from, filePaths)) {
      const old = (await read(version, [path])).lists.filter((list) => list.path === path);
      if (old.every(({ isWhole }) => isWhole)) {
        readable.push(...old);
        break;
      }
      messages?.push(message);
    }
  }
  return readable;
}

function lineagesOf(after: TaskList[], sides: TaskList[][], bases: TaskList[][][]): Lineage[] {
  const lineages = new Map<TaskList | string, Lineage>();
  const lineageOf = (list: TaskList | undefined, key = "") => {
    const lineage = lineages.get(list ?? key) ?? {
      after: list,
      sides: sides.map(() => undefined),
      bases: bases.map((each) => each.map(() => undefined)),
    };
    lineages.set(list ?? key, lineage);
    return lineage;
  };
  // A file that no longer parses may have held several lists, and none of them is known to be gone.
  const broken = new Map(after.filter(({ isWhole }) => !isWhole).map((list) => [list.path, list]));
  const pairsWith = (lists: TaskList[]) =>
    pairLists(lists, after).flatMap(({ before, after: list }) =>
      before ? { before, list: list ?? broken.get(before.path) } : [],
    );
  for (const list of after) lineageOf(list);
  for (const [side, lists] of sides.entries())
    for (const { before, list } of pairsWith(lists)) lineageOf(list, before.key).sides[side] = before;
  for (const [side, versions] of bases.entries()) {
    for (const [index, lists] of versions.entries()) {
      for (const { before, list } of pairsWith(lists)) {
        const own = lineages.get(list ?? before.key)?.bases[side];
        if (own) own[index] = before;
      }
    }
  }
  return [...lineages.values()];
}

function compare(format: Format, { after, sides, bases }: Lineage): Comparison {
  const result = after ?? NO_TASKS;
  let expected: TaskSet = sides[0] ?? NO_TASKS;
  for (const [index, own] of bases.entries()) {
    const theirs = sides[index + 1] ?? NO_TASKS;
    expected = expectedMerge(format, { bases: own.map((base) => base ?? NO_TASKS), ours: expected, theirs, result });
  }
  return compareTasks(format, expected, result);
}

async function changesOf(context: Context, change: Change, format: Format, read: Reader, origin: MergeOrigin) {
  const { lists, notes, skipped = [] } = await read(change.after);
  const sinceBroken: string[] = [];
  const [written, sides, bases]: [TaskList[][], TaskList[][], TaskList[][][]] = [[], [], []];
  for (const parent of change.parents) {
    const own = (await read(parent)).lists;
    written.push(own);
    sides.push(own.every(({ isWhole }) => isWhole) ? own : await lastReadable(context, read, parent, own, sinceBroken));
  }
  for (const versions of origin.bases)
    bases.push(
      await Promise.all(versions.map(async (base) => lastReadable(context, read, base, (await read(base)).lists))),
    );

  const lineages: Lineage[] = [];
  for (const lineage of lineagesOf(lists, sides, bases)) {
    const { after } = lineage;
    const continued = lineage.sides.map((side) =>
      side && (after?.isWhole === false || format.continues?.(side, after) !== false) ? side : undefined,
    );
    const isOurs = (list: TaskList | undefined) => list && (!list.isUncertain || (list.isWhole && change.after.own));
    if (isOurs(after) || continued.some(isOurs)) lineages.push({ ...lineage, sides: continued });
    else if (after && !after.isWhole) notes.push(anotherToolsFile(after.path).note);
  }
  const readable = lineages.filter(({ after }) => after?.isWhole !== false);
  const comparisons = withMovedTasks(readable.map((lineage) => compare(format, lineage)));
  const changes: ListChange[] = [];
  for (const lineage of lineages) {
    const { after, sides: own } = lineage;
    const before = own.find((side) => side !== undefined);
    let comparison = comparisons[readable.indexOf(lineage)];
    if (comparison?.changed.length && before && format.isLedger)
      comparison = await withRestoredTasks(context, change.parents[0], before, comparison);
    const isDoneIn = (lists: (TaskList | undefined)[], id: string) =>
      lists.map((list) => list?.statusOf(id) === "Done");
    // What was Done before the sides parted, neither of them has finished.
    const isAnswered = (id: string) =>
      sinceBroken.some((message) => completesTask(message, id)) ||
      (own.length > 1 && isDoneIn(own, id).includes(true) && !isDoneIn(lineage.bases.flat(), id).includes(true));
    const unreadable = written.flat().filter(({ isWhole, path }) => !isWhole && path === (before ?? after)?.path);
    changes.push({
      format,
      before,
      after,
      comparison,
      isRemoved: !after && !(own.includes(undefined) && lineage.bases.flat().some(Boolean)),
      earlier: [...new Set([...own.filter((side) => side !== undefined), ...unreadable])],
      // The tasks of a ledger that is imported were finished elsewhere, unless they come from another one here.
      finished: (comparison?.changed ?? [])
        .filter((each) => becameDone(each) && (before || each.before || !format.isLedger) && !isAnswered(each.after.id))
        .map((each) => each.after),
    });
  }
  return { changes, notes, skipped };
}

/** Most commits touch no file of another format, and are spared the question to each. */
function mayTouchPlans({ config }: Context, { after, parents, files = [] }: Change): boolean {
  const own = after.own?.config ?? config;
  return (
    parents.length > 1 ||
    files.some((path) => path === CONFIG_FILE || isPlanFile(path, config) || (own !== config && isPlanFile(path, own)))
  );
}

/** What a change does to each ledger, and to each list of another format that it touches. */
export async function listChanges(context: Context, change: Change): Promise<ListChanges> {
  const origin = change.parents.length > 1 ? await mergeOrigin(context, change) : NO_MERGE;
  const all: ListChanges[] = [];
  for (const format of mayTouchPlans(context, change) ? [dtask, ...planFormats(context.config)] : [dtask]) {
    const read = await readerFor(context, change, format, origin);
    if (read) all.push(await changesOf(context, change, format, read, origin));
  }
  return {
    changes: all.flatMap(({ changes }) => changes),
    notes: all.flatMap(({ notes }) => notes),
    skipped: all.flatMap(({ skipped }) => skipped),
  };
}

export function finishedIn(changes: readonly ListChange[]): ListedTask[] {
  return changes.flatMap(({ after: list, finished }) => (list ? finished.map((task) => ({ list, task })) : []));
}
