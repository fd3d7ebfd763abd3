import { counted, shown } from "../base/text.js";
import { earlierVersions } from "../facts/baseline.js";
import { type Context, type GitContext, isInGit } from "../facts/context.js";
import { notesOn, readCommitState, type State } from "../facts/state.js";
import type { Subject } from "../facts/subject.js";
import type { Ledger } from "../formats/dtask/ledger.js";
import { checkPlans } from "../formats/index.js";
import { findCommit } from "../git/commits.js";
import { uncommittedPaths } from "../git/diff.js";
import { mergeHeads } from "../git/repository.js";
import { type Fault, ledgerFaults, planFaults } from "../judge/faults.js";
import { judge } from "../judge/judge.js";
import { toFinding } from "../judge/raised.js";
import { addNotes, type Report } from "../judge/report.js";
import { findFile } from "../snapshot/snapshot.js";
import { revertHint, withParents } from "./pending.js";

export function describeLedger({ path, tasks }: Ledger): string {
  return `${shown(path)} (${counted(tasks.length, "task")})`;
}

/** The step from HEAD to the files on disk. */
async function uncommittedStep(context: GitContext, disk: State): Promise<Subject> {
  const { repository } = context;
  const head = await findCommit(repository, "HEAD");
  const { after, parents } = await withParents(context, disk, head ? [head.id, ...mergeHeads(repository)] : []);
  const files = uncommittedPaths(repository);
  const pending = { revertHint: () => revertHint(repository) };
  const [parent] = parents;
  if (after.ledger && parents.every(({ ledger }) => !ledger)) {
    const isAdded = files.includes(after.ledger.file.path);
    return {
      after: isAdded ? after : { ...after, untrackedIn: after.untrackedIn ?? repository.root },
      parents,
      files,
      pending,
    };
  }
  // A sparse checkout leaves a tracked ledger off the disk.
  const isSparse =
    parent?.ledger &&
    !after.ledger &&
    !files.includes(parent.ledger.path) &&
    !(await findFile(after.snapshot, parent.ledger.path));
  return { after: isSparse ? { ...after, ledger: parent.ledger } : after, parents, files, pending };
}

/** A blocker may have fallen back many commits ago, so look through the ledger's history for an excuse. */
async function excuse(context: Context, { after, parents }: Subject, faults: readonly Fault[]): Promise<void> {
  let open = faults.filter(({ problem }) => problem.isExcusedBy);
  const weigh = (ledger: Ledger | undefined) => {
    for (const fault of open) fault.isWarning ||= fault.problem.isExcusedBy?.(ledger);
    open = open.filter(({ isWarning }) => !isWarning);
  };
  if (after.untrackedIn !== undefined) weigh(undefined);
  for (const parent of parents) {
    for await (const { state } of open.length > 0 && isInGit(context) ? earlierVersions(context, parent) : []) {
      if (state.ledger) weigh(state.ledger);
      if (open.length === 0) return;
    }
  }
}

/**
 * Judges the files on disk, with faults of any age, and their change since HEAD. Faults that `bases` already had are
 * warnings, but for `ledger/*` and cycles. Returns whether there was anything to check.
 */
export async function checkDisk(
  context: Context,
  disk: State,
  report: Report,
  bases: readonly string[] = [],
): Promise<boolean> {
  const { config } = context;
  const subject = isInGit(context) ? await uncommittedStep(context, disk) : { after: disk, parents: [], files: [] };
  const { ledger, snapshot } = subject.after;
  const earlier: State[] = [];
  if (isInGit(context)) for (const base of bases) earlier.push(await readCommitState(context, base, disk));
  const ledgersOf = (states: readonly State[]) => states.flatMap((state) => state.ledger ?? []);

  const plans = await checkPlans({
    config,
    after: snapshot,
    earlier: earlier.map((state) => state.snapshot),
    paths: undefined,
  });
  const faults = [
    ...(ledger ? ledgerFaults(config, ledger, ledgersOf(earlier), ledgersOf(subject.parents)) : []),
    ...planFaults(config, plans),
  ];
  for (const fault of faults)
    fault.isWarning = fault.isOld && !fault.blocksAtAnyAge && !fault.rule.id.startsWith("ledger/");
  await excuse(context, subject, faults);
  const { ofStep } = await judge(context, subject);

  for (const finding of [...faults.map((fault) => toFinding(fault, config, ledger)), ...ofStep])
    report.findings.push(finding);
  addNotes(report, [...notesOn(context, subject.after), ...plans.notes]);
  report.ledger = ledger ?? report.ledger;
  if (ledger) report.checked.push(describeLedger(ledger));
  if (plans.count > 0) report.checked.push(counted(plans.count, "plan"));
  return ledger !== undefined || plans.isInUse || config.ledger !== undefined || ofStep.length > 0;
}
