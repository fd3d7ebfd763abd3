import { type CommitWithFiles, commitsWithFiles, findCommit, isAncestor, recentCommits } from "../git/commits.js";
import { query } from "../git/run.js";
import { editedFields, sameValue, type Task } from "../model/task.js";
import type { Conventions } from "../model/task-list.js";
import type { ListChange } from "../rules/rule.js";
import { findFile } from "../snapshot/snapshot.js";
import { type Change, parentIds } from "./change.js";
import type { GitContext } from "./context.js";
import { bookkeepingTest } from "./file-kinds.js";
import { listChanges } from "./list-changes.js";
import { readCommitVersion, type Version } from "./version.js";

/** A change that undoes what earlier commits did to the tasks, and changes their other files too. */
export interface Revert {
  commits: string[];
  /** The tasks that it puts back as they were, or removes again. */
  tasks: Set<Task>;
  /** It does nothing else. */
  isPure: boolean;
}

/** A commit, against the parent that a revert of it would go back to. */
interface Undone extends Change {
  id: string;
  files: string[];
  parents: Version[];
}

/** A task before and after a change. */
type TaskEdit = { before?: Task; after?: Task };

const MOST_CANDIDATES = 20;
const RECENT = 50;
// core.abbrev may be as low as 4, and such a word is a hash only where git puts one.
const HASH = /\b[0-9a-f]{7,64}\b|(?<=\bcommit )[0-9a-f]{4,6}\b/g;
// What `git revert --reference` writes in place of a subject that quotes.
const REFERENCE = /^This reverts commit [0-9a-f]{4,64} \((.{1,1000}), \d{4}-\d\d-\d\d\)/m;
const GITS_WORDS = /^(?:Revert|Reapply) "|^This reverts commit /m;

export const mentionsRevert = (text: string) => /revert|reappl|\bundo|back out|roll ?back|回滚|撤销/i.test(text);

function editsOf(changes: readonly ListChange[]): Map<string, TaskEdit> {
  const edits = new Map<string, TaskEdit>();
  const keyOf = ({ name, pairsBy }: Conventions, path = "", { id, title }: Task) =>
    `${name} ${path} ${pairsBy === "id" ? id : title}`;
  for (const { format, comparison, before: list, after } of changes) {
    const { path } = after ?? list ?? {};
    for (const task of comparison?.lost ?? []) edits.set(keyOf(format, path, task), { before: task });
    for (const change of comparison?.changed ?? []) edits.set(keyOf(format, path, change.after), change);
  }
  return edits;
}

/** Blockers aside, which auto-clear changes by itself. */
function differences(a: Task, b: Task): string[] {
  return [...editedFields(a, b), ...(a.status === b.status ? [] : ["status"])];
}

function undoes(edit: TaskEdit | undefined, { before: old, after: made }: TaskEdit): boolean {
  if (!old) return !!made && !!edit?.before && !edit.after && differences(made, edit.before).length === 0;
  if (!made) return !!edit?.after && differences(old, edit.after).length === 0;
  const fields = differences(old, made);
  if (fields.length === 0) return true;
  const { before, after } = edit ?? {};
  if (!before || !after) return false;
  const read = (task: Task, field: string) => (field === "status" ? task.status : task.requirement[field]);
  const isPutBack = (field: string) =>
    sameValue(read(before, field), read(made, field)) && sameValue(read(after, field), read(old, field));
  return fields.every(isPutBack) && differences(before, after).every((field) => fields.includes(field));
}

/** How many of the commits' other files are as they were before them. Undefined if one plainly is not. */
async function restoredFiles(
  change: Change,
  group: readonly Undone[],
  paths: readonly string[],
): Promise<number | undefined> {
  let count = 0;
  for (const path of paths) {
    const own = group.filter(({ files }) => files.includes(path));
    const versions = [own[0]?.parents[0], own.at(-1)?.after, change.parents[0], change.after];
    const [old, made, was, now] = await Promise.all(
      versions.map(async (each) => each && (await findFile(each.snapshot, path))?.entry.id),
    );
    if (now === old) count++;
    // A file that has changed since cannot be told by its content, but a revert does change it.
    else if (was === made || !change.files?.includes(path)) return undefined;
  }
  return count;
}

/** `group` is oldest first. */
async function asRevertOf(
  context: GitContext,
  change: Change,
  changes: readonly ListChange[],
  group: readonly Undone[],
  text: string,
): Promise<Revert | undefined> {
  const isBookkeeping = bookkeepingTest(context.config, [
    change.after,
    ...change.parents,
    ...group.map(({ after }) => after),
  ]);
  const paths = new Set(group.flatMap(({ files }) => files));
  const otherFiles = [...paths].filter((path) => !isBookkeeping(path));
  // With no other file to go by, a careless edit looks just like a revert.
  if (group.length === 0 || (otherFiles.length === 0 && !mentionsRevert(text) && !change.host)) return undefined;
  const made = new Map<string, TaskEdit>();
  for (const undone of group)
    for (const [key, edit] of editsOf((await listChanges(context, undone)).changes))
      made.set(key, { before: made.has(key) ? made.get(key)?.before : edit.before, after: edit.after });
  const edits = editsOf(changes);
  const tasks = new Set<Task>();
  for (const [key, edit] of made) {
    const own = edits.get(key);
    if ((edit.before || edit.after) && !undoes(own, edit)) return undefined;
    const isSame = own?.before && own.after && differences(own.before, own.after).length === 0;
    const hadEffect = !edit.before || !edit.after || differences(edit.before, edit.after).length > 0;
    if (own && (hadEffect || isSame)) tasks.add((own.after ?? own.before) as Task);
  }
  const restored = await restoredFiles(change, group, otherFiles);
  const keepsFile = otherFiles.some((path) => !change.files?.includes(path));
  if (restored === undefined && (keepsFile || tasks.size === 0)) return undefined;
  const isPlain = tasks.size > 0 || otherFiles.length === 0 || (restored ?? 0) > 0 || GITS_WORDS.test(text);
  const isPure =
    isPlain &&
    !!change.files?.some((path) => paths.has(path)) &&
    change.files.every((path) => paths.has(path) || isBookkeeping(path));
  return isPure || tasks.size > 0 ? { commits: group.map(({ id }) => id), tasks, isPure } : undefined;
}

/** Each commit against each of its parents, leaving out those that a shallow clone lacks. */
async function sidesOf(
  { repository }: GitContext,
  commits: readonly { id: string; parents: string[] }[],
): Promise<CommitWithFiles[]> {
  const sides = commits.flatMap(({ id, parents }) =>
    parents.length > 1 ? parents.map((parent) => ({ id, parents: [parent] })) : { id, parents },
  );
  const isHere = await Promise.all(
    sides.map(({ parents: [parent] }) => parent === undefined || findCommit(repository, parent)),
  );
  const present = sides.filter((_, index) => isHere[index]);
  return present.length === 0 ? [] : query(repository.root, commitsWithFiles(present));
}

/** The groups of commits that a change may undo, the likeliest first. The message only helps to find them. */
async function* candidates(context: GitContext, change: Change, text: string): AsyncGenerator<CommitWithFiles[]> {
  const { repository } = context;
  const tips = parentIds(change);
  const named = new Map<string, { id: string; parents: string[] }>();
  for (const hash of [...new Set(text.match(HASH))].slice(0, MOST_CANDIDATES)) {
    const commit = await findCommit(repository, hash);
    if (commit && tips.some((tip) => isAncestor(repository, commit.id, tip))) named.set(commit.id, commit);
  }
  const inOrder = [...named.values()].sort((a, b) => (isAncestor(repository, a.id, b.id) ? -1 : 1));
  const sides = await sidesOf(context, inOrder);
  if (named.size > 1) yield sides.filter((side, index) => side.id !== sides[index - 1]?.id);
  for (const side of sides) yield [side];

  // A rebase gave the commit another hash, or a host's button quotes the title of a pull request.
  const title = /^(?:revert|reapply) "(.+)"/i.exec(text)?.[1] ?? REFERENCE.exec(text)?.[1];
  const quoted =
    title === undefined ? [] : recentCommits(repository, tips, MOST_CANDIDATES, { text: title.slice(0, 1000) });
  const recent = recentCommits(repository, tips, RECENT, { firstParent: true }).filter(
    ({ parents }) => parents.length > 0,
  );
  const [files, isBookkeeping] = [
    new Set(change.files),
    bookkeepingTest(context.config, [change.after, ...change.parents]),
  ];
  const mayBeUndone = (side: CommitWithFiles) =>
    side.files.some(({ path }) => files.has(path)) &&
    side.files.every(({ path }) => files.has(path) || isBookkeeping(path));
  for (const side of (await sidesOf(context, [...quoted, ...recent])).filter(mayBeUndone).slice(0, MOST_CANDIDATES))
    yield [side];
}

/** The revert that a change is, if it is one. */
export async function findRevert(
  context: GitContext,
  change: Change,
  changes: readonly ListChange[],
  text: string,
): Promise<Revert | undefined> {
  if (change.parents.length !== 1 || parentIds(change).length === 0) return undefined;
  const read = (id: string) => readCommitVersion(context, id, change.after);
  for await (const commits of candidates(context, change, text)) {
    const group: Undone[] = [];
    for (const { id, parents, files } of commits)
      group.push({
        id,
        after: await read(id),
        parents: await Promise.all(parents.map(read)),
        files: files.map(({ path }) => path),
      });
    const revert = await asRevertOf(context, change, changes, group, text);
    if (revert) return revert;
  }
  return undefined;
}
