import { PathSet } from "../base/path-set.js";
import { isAtOrBelow } from "../base/paths.js";
import { memoized } from "../base/values.js";
import { CONFIG_FILE, type Config } from "../config/config.js";
import { recentCommits } from "../git/commits.js";
import type { Repository } from "../git/repository.js";
import type { Message } from "../message/read.js";
import { sameValue } from "../model/task.js";
import type { ListChange } from "../rules/rule.js";
import { type Change, parentIds } from "./change.js";
import type { Context } from "./context.js";

const VERSION = /^v?\d+(?:\.\d+){1,3}(?:[-+][\w.+-]+)?(?: \(#\d+\))?$/;
// GitLab marks its commits in no other way.
const GITLAB_SUGGESTION = /^Apply \d+ suggestion\(s\) to \d+ file\(s\)$/;
// The patterns are the user's, so they get a subject of bounded length.
const LONGEST_SUBJECT = 500;
const MOST_CONFIG_EDITS = 1000;

/** Whether any of these commits or their ancestors had the config file. */
export function everHadConfig(repository: Repository, commits: readonly string[]): boolean {
  return recentCommits(repository, commits, 1, { paths: [CONFIG_FILE] }).length > 0;
}

function isSetUpCommit({ repository }: Context, change: Change): boolean {
  const addsConfig = change.after.own !== undefined && change.parents.every(({ own }) => !own);
  return addsConfig && repository !== undefined && !everHadConfig(repository, parentIds(change));
}

const setUpTimes = memoized((_: Repository): { time?: number } => ({}));

/** Written before the set-up commit, and rebased onto it since. */
function predatesSetUp({ repository }: Context, change: Change): boolean {
  if (!repository || change.authorTime === undefined || !change.parents[0]?.own) return false;
  const known = setUpTimes(repository);
  known.time ??= recentCommits(repository, parentIds(change), MOST_CONFIG_EDITS, { paths: [CONFIG_FILE] }).at(
    -1,
  )?.authorTime;
  return change.authorTime < (known.time ?? 0);
}

const choresOf = memoized(({ chores }: Config) => PathSet.of(chores));

function isChore(config: Config, { files = [] }: Change, changes: readonly ListChange[]): boolean {
  const keepsTasks = ({ before, after }: ListChange) =>
    (after !== undefined && !after.filePaths.some((path) => files.some((file) => isAtOrBelow(path, file)))) ||
    (after?.isWhole &&
      before?.tasks.length === after.tasks.length &&
      after.tasks.every(
        (task, index) => task === before.tasks[index] || sameValue(task.data, before.tasks[index]?.data),
      ));
  // A formatter may lay a ledger out anew.
  const lists = new Set(config.chores.length > 0 ? changes.flatMap(({ after }) => after?.filePaths ?? []) : []);
  return files.every((path) => lists.has(path) || choresOf(config).covers(path)) && changes.every(keepsTasks);
}

/** Whether a commit may have any header. That is all that it is let off. Reverts have a file of their own. */
export function isExempt(context: Context, change: Change, message: Message, changes: readonly ListChange[]): boolean {
  const { config } = context;
  const { files, author, parents, host, pending } = change;
  const header = message.subject.slice(0, LONGEST_SUBJECT);
  return (
    parents.length > 1 ||
    (host !== undefined && !host.isLanded()) ||
    message.isFixup ||
    (!pending && GITLAB_SUGGESTION.test(header)) ||
    (author !== undefined && config.ignore.authors.includes(author)) ||
    config.ignore.subjects.some((pattern) => new RegExp(pattern).test(header)) ||
    // With only a message at hand, a release is the one chore that can be told.
    (files === undefined ? VERSION.test(header) : header !== "" && isChore(config, change, changes)) ||
    isSetUpCommit(context, change) ||
    predatesSetUp(context, change)
  );
}
