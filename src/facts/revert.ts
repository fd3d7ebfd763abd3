import { type Comparison, missingFrom, type TaskChange } from "../formats/dtask/compare.js";
import { FIELDS } from "../formats/dtask/fields.js";
import type { TaskSet } from "../formats/dtask/ledger.js";
import { sameValue } from "../formats/dtask/task.js";
import { changedPaths, findCommit, isAncestor, recentCommits } from "../git/commits.js";
import type { GitContext } from "./context.js";
import { workLogTest } from "./file-kinds.js";
import { readCommitState, type State } from "./state.js";
import { parentIds, type Subject } from "./subject.js";

interface Undone {
  paths: string[];
  before: State[];
  after: State;
}

const MOST_NAMED = 20;
// core.abbrev may be as low as 4, and such a word is a hash only where git puts one.
const HASH = /\b[0-9a-f]{7,64}\b|(?<=\bcommit )[0-9a-f]{4,6}\b/g;
// What `git revert --reference` writes in place of a subject that quotes.
const REFERENCE = /^This reverts commit [0-9a-f]{4,64} \((.{1,1000}), \d{4}-\d\d-\d\d\)/m;

function* namesakes(context: GitContext, tips: string[], subject: string, text: string): Generator<string> {
  const [, verb, inner = REFERENCE.exec(text)?.[1]] = /^(revert|reapply) "(.+)"/i.exec(subject) ?? [];
  if (inner === undefined) return;
  const wanted = verb?.toLowerCase() === "reapply" ? [`Revert "${inner}"`, inner] : [inner];
  for (const { id, message } of recentCommits(context.repository, tips, MOST_NAMED, { text: inner.slice(0, 1000) })) {
    // Git folds a subject that has no blank line below it.
    const subjects = [message.split("\n", 1)[0], message.split("\n\n", 1)[0]?.trim().replaceAll("\n", " ")];
    if (subjects.some((each) => each !== undefined && wanted.includes(each))) yield id;
  }
}

async function readUndone(
  context: GitContext,
  name: string,
  { after }: Subject,
  tips: string[],
): Promise<Undone | undefined> {
  const commit = await findCommit(context.repository, name);
  if (!commit || !tips.some((tip) => isAncestor(context.repository, commit.id, tip))) return undefined;
  const before: State[] = [];
  for (const parent of commit.parents) {
    if (!(await findCommit(context.repository, parent))) return undefined;
    before.push(await readCommitState(context, parent, after));
  }
  const sides =
    commit.parents.length > 1 ? commit.parents.map((parent) => ({ id: commit.id, parents: [parent] })) : [commit];
  const paths = changedPaths(context.repository, sides);
  return { paths, before, after: await readCommitState(context, commit.id, after) };
}

function restoresTask({ before, after }: TaskChange, later: TaskSet, undone: Undone[]): boolean {
  const steps = undone.flatMap((commit) =>
    commit.before.map(({ ledger }) => ({
      old: ledger?.byId.get(after.id),
      made: commit.after.ledger?.byId.get(after.id),
    })),
  );
  const restoresField = (field: (typeof FIELDS)[number]) =>
    sameValue(before?.data[field], after.data[field]) ||
    steps.some(
      ({ old, made }) =>
        old && sameValue(old.data[field], after.data[field]) && !sameValue(old.data[field], made?.data[field]),
    );
  const wasEdge = (id: number) => steps.some(({ old }) => old?.blockedBy.includes(id));
  return (
    FIELDS.every((field) => field === "blocked_by" || restoresField(field)) &&
    missingFrom(after.blockedBy, before?.blockedBy ?? []).every(wasEdge) &&
    missingFrom(before?.blockedBy ?? [], after.blockedBy).every((id) => !wasEdge(id) || later.statusOf(id) === "Done")
  );
}

function restores(
  context: GitContext,
  subject: Subject,
  comparison: Comparison | undefined,
  undone: Undone[],
): boolean {
  const paths = new Set(undone.flatMap((commit) => commit.paths));
  const isWorkLog = workLogTest(context.config, [subject.after]);
  if (
    undone.length === 0 ||
    !subject.files?.length ||
    !subject.files.every((path) => paths.has(path) || isWorkLog(path))
  )
    return false;
  const wasAdded = (id: number) =>
    undone.some(
      ({ before, after }) =>
        after.ledger?.byId.has(id) && (before.length === 0 || before.some(({ ledger }) => !ledger?.byId.has(id))),
    );
  return (
    !comparison ||
    (comparison.lost.every(({ id }) => wasAdded(id)) &&
      comparison.changed.every((change) => restoresTask(change, comparison.later, undone)))
  );
}

/**
 * If the subject is a revert in fact, the states that it goes back to. It must name an ancestor, change only files that
 * the ancestor changed, and give tasks only the values that they had before it.
 */
export async function statesRestored(
  context: GitContext,
  subject: Subject,
  comparison: Comparison | undefined,
): Promise<State[] | undefined> {
  const text = subject.message?.text ?? subject.pending?.revertHint() ?? "";
  if (subject.parents.length !== 1 || !/revert|reappl/i.test(text)) return undefined;
  const tips = parentIds(subject);
  const read = (name: string) => readUndone(context, name, subject, tips);

  const byHash: Undone[] = [];
  for (const name of [...new Set(text.match(HASH))].slice(0, MOST_NAMED)) {
    const undone = await read(name);
    if (undone) byHash.push(undone);
  }
  if (restores(context, subject, comparison, byHash)) return byHash.flatMap(({ before }) => before);
  // A rebase gave the ancestor another hash.
  for (const id of namesakes(context, tips, subject.message?.subject ?? text.split("\n", 1)[0] ?? "", text)) {
    const undone = await read(id);
    if (undone && restores(context, subject, comparison, [undone])) return undone.before;
  }
  return undefined;
}
