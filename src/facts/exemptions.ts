import { CONFIG_FILE } from "../config/config.js";
import { recentCommits } from "../git/commits.js";
import type { Repository } from "../git/repository.js";
import type { Message } from "../message/read.js";
import type { Context } from "./context.js";
import { isReleaseFile } from "./file-kinds.js";
import { parentIds, type Subject } from "./subject.js";

const VERSION = /^v?\d+(?:\.\d+){1,3}(?:[-+][\w.+-]+)?(?: \(#\d+\))?$/;
// The patterns are the user's, so they get a subject of bounded length.
const LONGEST_SUBJECT = 500;

/** Whether any of these commits or their ancestors had the config file. */
export function everHadConfig(repository: Repository, commits: readonly string[]): boolean {
  return recentCommits(repository, commits, 1, { paths: [CONFIG_FILE] }).length > 0;
}

function isSetUp({ repository }: Context, subject: Subject): boolean {
  const addsConfig = subject.after.own !== undefined && subject.parents.every(({ own }) => !own);
  return addsConfig && repository !== undefined && !everHadConfig(repository, parentIds(subject));
}

/** Whether the message rules pass over this commit: by fact, never by wording alone. Reverts have their own file. */
export function isExempt(context: Context, subject: Subject, message: Message): boolean {
  const { authors, subjects } = context.config.ignore;
  const { files, author, parents } = subject;
  const header = message.subject.slice(0, LONGEST_SUBJECT);
  return (
    parents.length > 1 ||
    (author !== undefined && authors.includes(author)) ||
    subjects.some((pattern) => new RegExp(pattern).test(header)) ||
    (VERSION.test(header) && (files === undefined || (files.length > 0 && files.every(isReleaseFile)))) ||
    isSetUp(context, subject)
  );
}
