import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Finding } from "../base/finding.js";
import { listed } from "../base/text.js";
import { addTo } from "../base/values.js";
import { levelOf } from "../config/config.js";
import type { GitContext } from "../facts/context.js";
import { CHANGES_BEHAVIOUR } from "../formats/dtask/fields.js";
import { type Commit, recentCommits } from "../git/commits.js";
import { emptyTree } from "../git/diff.js";
import { ABSENT, changesBetween, readStatus } from "../git/worktree.js";
import { categoryOf } from "../message/complete.js";
import { tasksNamedIn } from "../message/read.js";
import { checkText } from "../model/checks.js";
import { vacuous } from "../rules/proof.js";
import { changesScripts } from "./check-files.js";
import { type CheckedTask, findingAt, namesOf } from "./findings.js";
import { distinct, hasPassed, runChecks } from "./runner.js";
import { type OldFile, oldFiles, withOldFiles } from "./swap-files.js";
import { isBuildFile, isTestFile } from "./test-files.js";

const MOST_EARLIER_COMMITS = 200;

export interface Scope {
  isRecord(path: string): boolean;
  /** The ids of the range's commits, if there is a range. */
  range: ReadonlySet<string>;
  /** Where to look back from for a task's commits. */
  tip: string;
  notes: string[];
}

type Finished = CheckedTask & { commit?: string };

/** The task's changes to all but test files, each as it was before the task first touched it. */
function beforeTask({ repository }: GitContext, item: Finished, commits: readonly Commit[], scope: Scope): OldFile[] {
  const parentOf = new Map<string, string>();
  for (const { id, parents } of commits.toReversed()) {
    for (const { path } of changesBetween(repository, id))
      if (!parentOf.has(path)) parentOf.set(path, parents[0] ?? emptyTree(id));
  }
  const commands = item.checks.map(checkText);
  const isCode = (path: string) => !scope.isRecord(path) && !isTestFile(path) && !isBuildFile(path);
  return [...new Set(parentOf.values())]
    .flatMap((parent) => oldFiles(repository, parent, (path) => parentOf.get(path) === parent && isCode(path)))
    .filter((file) => !changesScripts(repository, file, commands));
}

/** Rust keeps tests in the file that they test, so taking back the code takes them along. */
function holdsOwnTests(root: string, { path, after }: OldFile): boolean {
  return path.endsWith(".rs") && after !== ABSENT && readFileSync(join(root, path)).includes("#[cfg(test)]");
}

/** Runs each task's checks with its changes taken back. Returns a finding for each task whose checks all pass then. */
export async function findVacuous(context: GitContext, tasks: readonly Finished[], scope: Scope) {
  const { repository, root, config } = context;
  const findings = new Map<CheckedTask, Finding[]>();
  const tested = tasks.filter(({ task, checks }) => checks.length > 0 && CHANGES_BEHAVIOUR.includes(categoryOf(task)));
  if (tested.length === 0 || levelOf(vacuous, config) === "off") return findings;
  const commitsOn = new Map<string | undefined, Commit[]>();
  const recent = recentCommits(repository, [scope.tip], scope.range.size + MOST_EARLIER_COMMITS);
  for (const commit of recent) {
    const named = tasksNamedIn(commit.message).map(({ id }) => id);
    // Where a commit need not name a task, one that names none may hold any task's work.
    const isAnyones = named.length === 0 && config.untagged !== "reject" && scope.range.has(commit.id);
    for (const { task, commit: finishing } of tested)
      if (isAnyones || named.includes(task.id) || finishing === commit.id) addTo(commitsOn, task.id, commit);
  }

  // In a pipeline, installing may have rewritten a lock file.
  const edited = new Set(readStatus(repository).paths.map(({ path }) => path));
  for (const item of tested) {
    const commits = commitsOn.get(item.task.id);
    if (!commits) {
      scope.notes.push(`no recent commit names ${namesOf([item])}, so its checks were not tried without its changes`);
      continue;
    }
    const files = beforeTask(context, item, commits, scope).filter(({ path }) => !edited.has(path));
    const allPass = async () => {
      for (const check of distinct(item.checks))
        if (!(await runChecks(root, [check], config.verifyTimeout)).every(hasPassed)) return false;
      return true;
    };
    if (files.length > 0 && !(await withOldFiles(repository, files, scope.notes, allPass))) continue;
    if (files.some((file) => holdsOwnTests(root, file))) {
      scope.notes.push(
        `${namesOf([item])} has tests and code in one file, so it is not known whether its checks can fail`,
      );
      continue;
    }
    const message =
      files.length > 0
        ? `the checks of ${namesOf([item])} pass without its changes to ${listed(
            files.map(({ path }) => path),
            3,
          )}`
        : `${namesOf([item])} changes no code, so its checks pass without it`;
    const fix = `Add ${files.length > 0 ? "" : "the code, and "}a test that fails without the task's code, in a commit whose header ends in "- follow-up".`;
    findings.set(item, findingAt(item, vacuous, { message, fix }, config));
  }
  return findings;
}
