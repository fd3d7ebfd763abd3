import type { Finding } from "../base/finding.js";
import { checksOf } from "../facts/checks.js";
import type { GitContext } from "../facts/context.js";
import { recordTest } from "../facts/file-kinds.js";
import type { Version } from "../facts/version.js";
import type { Commit } from "../git/commits.js";
import { ABSENT } from "../git/worktree.js";
import type { FinishedTask, Report } from "../judge/report.js";
import type { Check } from "../model/checks.js";
import { checkKey } from "../model/checks.js";
import { failed } from "../rules/proof.js";
import type { ListedTask } from "../rules/rule.js";
import { droppedChecks, findWeakened, runAsInBase } from "./base-checks.js";
import { findVacuous } from "./fail-first.js";
import {
  type CheckedTask,
  commandOf,
  failures,
  findingAt,
  howItFailed,
  namesOf,
  outputOf,
  passLines,
  ranOnOtherFiles,
  tasksWith,
} from "./findings.js";
import { hasPassed, runUnlessPassed } from "./runner.js";

/** The commits whose tasks are verified. */
interface VerifiedRange {
  commits: Commit[];
  tip: string;
  /** What it is proposed for, and where it forked from that. Absent for a whole history. */
  base?: { version: Version; start: string };
  /** It is merged already, and a squash may have dropped its approvals. */
  isLanded: boolean;
}

export interface VerifyRequest {
  tasks: (ListedTask & { finished?: FinishedTask })[];
  /** To run besides, for no task in particular. */
  checks?: Check[];
  range?: VerifiedRange;
  failFirst: boolean;
  ignoresPasses: boolean;
  isCi: boolean;
}

type Item = CheckedTask & { finished?: FinishedTask; commit?: string };

/** Runs the base's checks that the range changed or dropped. */
async function judgeByBase(
  context: GitContext,
  range: VerifiedRange | undefined,
  tasks: readonly Item[],
  report: Report,
) {
  const failing = new Set<ListedTask["task"]>();
  const base = range?.base?.version;
  const dropped: Item[] = [];
  for (const item of range && base ? tasks : []) {
    const { checks, findings } = await droppedChecks(context, base as Version, range?.commits ?? [], item);
    dropped.push({ ...item, checks });
    report.findings.push(...findings);
  }
  const runs = await runAsInBase(
    context,
    base?.commit ?? "",
    dropped.flatMap(({ checks }) => checks),
    report.notes,
  );
  for (const run of runs.filter((each) => !hasPassed(each))) {
    const own = tasksWith(dropped, run.check);
    for (const { task } of own) failing.add(task);
    const message = `${namesOf(own)}: the base's check ${commandOf(run.check)} ${howItFailed(run, context.config)}`;
    const remedy =
      'This range changes or drops that check, so the base\'s counts. Make it pass; or ask a person, and add "Approved-by: <their name>" to the commit that changes it.';
    const fix = [...outputOf(run), remedy].join("\n");
    report.findings.push(
      ...findingAt(own[0], failed, { message, fix, severity: range?.isLanded ? "warning" : undefined }, context.config),
    );
  }
  return { failing, passes: passLines(runs).map((line) => `as in the base, ${line}`) };
}

/** Runs the tasks' checks on the files on disk, into the report. Returns what passed, in words. */
export async function verify(
  context: GitContext,
  disk: Version,
  request: VerifyRequest,
  report: Report,
): Promise<string[]> {
  const { repository, config } = context;
  const { range, ignoresPasses } = request;
  const { notes } = report;
  const lists = request.tasks.map(({ list }) => list);
  const isRecord = recordTest(config, [disk], lists);
  const tasks: Item[] = [];
  for (const item of request.tasks)
    tasks.push({
      ...item,
      ...(await checksOf(disk.snapshot, config, item.list, item.task)),
      commit: item.finished?.commit,
    });

  // The runs on old files come first, so that whatever a check builds is left as the checkout's own.
  const scope = { isRecord, range: new Set(range?.commits.map(({ id }) => id)), tip: range?.tip ?? "HEAD", notes };
  const vacuous = request.failFirst ? await findVacuous(context, tasks, scope) : undefined;
  const weakened = range?.base && (await findWeakened(context, { ...range, start: range.base.start }, tasks, notes));
  const byBase = await judgeByBase(context, range, tasks, report);
  const checks = [...tasks.flatMap((each) => each.checks), ...(request.checks ?? [])];
  const { runs, changed } = await runUnlessPassed(repository, checks, {
    timeout: config.verifyTimeout,
    isRecord,
    ignoresPasses,
  });

  const passed = new Set(runs.filter(hasPassed).map(({ check }) => checkKey(check)));
  const doubts = new Set<Finding>();
  const stated: Item[] = [];
  for (const item of tasks) {
    const keys = item.checks.map(checkKey);
    const hasFailed = byBase.failing.has(item.task) || !keys.every((key) => passed.has(key));
    const own = hasFailed ? [] : [...(vacuous?.get(item) ?? []), ...keys.flatMap((key) => weakened?.get(key) ?? [])];
    for (const finding of own) doubts.add(finding);
    if (keys.length === 0 && !hasFailed) stated.push(item);
    else if (item.manual.length > 0)
      notes.push(`${namesOf([item])}: no command checks acceptance item ${item.manual.join(", ")}`);
    const passing = own[0] ? `not proven (${own[0].rule})` : item.manual.length > 0 ? "partly proven" : "proven";
    if (item.finished) item.finished.proof = hasFailed ? "failed" : keys.length === 0 ? "stated" : passing;
  }
  if (stated.length > 0) notes.push(`no check proves ${namesOf(stated)}, so typed evidence is all there is`);
  // A pipeline's earlier steps leave their reports in the checkout.
  const uncommitted = changed.filter(({ inHead }) => range && (!request.isCi || inHead !== ABSENT));
  report.findings.push(
    ...failures(tasks, runs, config),
    ...doubts,
    ...ranOnOtherFiles(
      uncommitted.map(({ path }) => path),
      config,
    ),
  );
  return [...byBase.passes, ...passLines(runs)];
}
