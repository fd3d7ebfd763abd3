// What a range's base still has to say: its commands, its check scripts and its tests.

import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Finding } from "../base/finding.js";
import { listed, shown } from "../base/text.js";
import { DEFAULT_CONFIG, levelOf } from "../config/config.js";
import { checksOf } from "../facts/checks.js";
import type { GitContext } from "../facts/context.js";
import { readCommitVersion, type Version } from "../facts/version.js";
import type { Commit } from "../git/commits.js";
import { ABSENT, changesBetween } from "../git/worktree.js";
import { readMessage } from "../message/read.js";
import { approverIn } from "../message/values.js";
import { type Check, checkKey, checkText } from "../model/checks.js";
import { weakened } from "../rules/proof.js";
import { changesScripts, programsOf } from "./check-files.js";
import { type CheckedTask, commandOf, findingAt, namesOf, outputOf, tasksWith } from "./findings.js";
import { distinct, hasPassed, type Run, runChecks } from "./runner.js";
import { oldFiles, withOldFiles } from "./swap-files.js";
import { isTestFile } from "./test-files.js";

async function checksIn(context: GitContext, version: Version, { list, task }: CheckedTask): Promise<Check[]> {
  const { verify } = context.isConfigGiven ? context.config : (version.own?.config ?? DEFAULT_CONFIG);
  // A project's only ledger may have moved.
  const ledger =
    version.ledgers.find(({ key }) => key === list.key) ??
    (version.ledgers.length === 1 && !context.config.ledger?.[1] ? version.ledgers[0] : undefined);
  // Only the task's own commands come from the version. It may lack the task.
  const own = ledger?.byId.get(task.id);
  const renumbered = own
    ? undefined
    : ledger?.tasks.find(({ id, title }) => title === task.title && !list.byId.has(id));
  const { id, requirement } = own ?? renumbered ?? { id: task.id, requirement: {} };
  const config = { ...context.config, verify };
  return (await checksOf(version.snapshot, config, list, { ...task, id, requirement })).checks;
}

/** Who approved the commit that made the checks from one source what they are now. */
async function approverOf(context: GitContext, commits: readonly Commit[], item: CheckedTask, source: Check["source"]) {
  const summary = (checks: Check[]) => JSON.stringify(checks.filter((each) => each.source === source).map(checkText));
  const at = async (id: string) => summary(await checksIn(context, await readCommitVersion(context, id), item));
  const now = summary(item.checks);
  for (const {
    id,
    parents: [parent],
    message,
  } of commits) {
    const approver = approverIn(readMessage(message));
    if (approver !== undefined && parent && (await at(id)) === now && (await at(parent)) !== now) return approver;
  }
  return undefined;
}

/** The base's checks that the range changed or dropped without approval, and a warning for each approved script. */
export async function droppedChecks(context: GitContext, base: Version, commits: readonly Commit[], item: CheckedTask) {
  const kept = new Set(item.checks.map(checkText));
  const [checks, findings]: [Check[], Finding[]] = [[], []];
  for (const check of (await checksIn(context, base, item)).filter((each) => !kept.has(checkText(each)))) {
    const approver = await approverOf(context, commits, item, check.source);
    if (approver === undefined) checks.push(check);
    // An approved change to the config or to the task is reported by the check of that commit.
    else if (check.script) {
      const message = `${namesOf([item])}: ${shown(check.script.path)} is not what the base has (approved by ${shown(approver)})`;
      findings.push(
        ...findingAt(item, weakened, { message, fix: "Check that it still tests the task." }, context.config),
      );
    }
  }
  return { checks, findings };
}

/** Runs checks as the base has them, with its scripts in their places. */
export function runAsInBase(
  context: GitContext,
  base: string,
  checks: readonly Check[],
  notes: string[],
): Promise<Run[]> {
  const { repository, root, config } = context;
  const scripts = new Set(checks.map(({ script }) => script?.path));
  const run = () => runChecks(root, checks, config.verifyTimeout);
  const files = checks.some(({ script }) => script) ? oldFiles(repository, base, (path) => scripts.has(path)) : [];
  return files.length > 0 ? withOldFiles(repository, files, notes, run) : run();
}

// Such a command may pick a test that the base does not have yet.
const PICKS_BY_NAME = /\s(?:-[ktgm]|-run|--(?:test-name-pattern|testNamePattern|grep|filter))\b|::/;

/** Runs the checks on the range's code with the tests that it started from, if it changed or deleted any. */
export async function findWeakened(
  context: GitContext,
  range: { start: string; tip: string },
  tasks: readonly CheckedTask[],
  notes: string[],
): Promise<Map<string, Finding[]>> {
  const { repository, root, config } = context;
  const findings = new Map<string, Finding[]>();
  const checks = distinct(tasks.flatMap((each) => each.checks)).filter(
    (check) => check.source === "config" || !PICKS_BY_NAME.test(checkText(check)),
  );
  if (checks.length === 0 || levelOf(weakened, config) === "off") return findings;
  const programs = new Set(tasks.flatMap((item) => programsOf(root, item)));
  const ofTests = changesBetween(repository, range.start, range.tip).filter(
    (change) =>
      ((isTestFile(change.path) || programs.has(change.path)) &&
        !/(?:^|\/)checks\/task_\d+_verify\.sh$/.test(change.path)) ||
      changesScripts(repository, change, checks.map(checkText), "existing"),
  );
  const edited = ofTests.filter(({ before }) => before !== ABSENT).map(({ path }) => path);
  if (edited.length === 0) return findings;

  const paths = new Set(ofTests.map(({ path }) => path));
  const named = (check: Check) =>
    checkText(check)
      .split(/[\s"'=;&|()]+/)
      .filter((word) => existsSync(join(root, check.folder, word)));
  const namedNow = checks.map((check) => named(check).length);
  const runs = await withOldFiles(
    repository,
    oldFiles(repository, range.start, (path) => paths.has(path)),
    notes,
    () =>
      // A command that names a new test has nothing to run here.
      runChecks(
        root,
        checks.filter((check, index) => named(check).length >= (namedNow[index] ?? 0)),
        config.verifyTimeout,
      ),
  );
  for (const run of runs.filter((each) => !hasPassed(each))) {
    const own = tasksWith(tasks, run.check);
    const message = `${namesOf(own)}: the check ${commandOf(run.check)} passes only with the changes to ${listed(edited)}`;
    const fix = [
      "With the tests as the base has them:",
      ...outputOf(run),
      "Keep the changes only if those tests were wrong or out of date.",
    ];
    findings.set(checkKey(run.check), findingAt(own[0], weakened, { message, fix: fix.join("\n") }, config));
  }
  return findings;
}
