import { once } from "../base/values.js";
import type { Message } from "../message/read.js";
import { sharedFields } from "../message/trailers.js";
import { claimedStatus } from "../message/values.js";
import { type Comparison, compareTasks } from "../model/compare.js";
import type { Task } from "../model/task.js";
import type { TaskList } from "../model/task-list.js";
import { isUntagged } from "../rules/message-header.js";
import type { CommitFacts, ListChange, ListedTask, TaskClaim } from "../rules/rule.js";
import { type Change, parentIds } from "./change.js";
import { checksOf } from "./checks.js";
import { claimsOf } from "./claims.js";
import type { Context } from "./context.js";
import { isExempt } from "./exemptions.js";
import { bookkeepingTest, generatedTest } from "./file-kinds.js";
import { historyOf } from "./history.js";
import { finishedIn } from "./list-changes.js";
import { ledgersAmongFiles } from "./project.js";
import type { Revert } from "./revert.js";
import { ledgerHolding, taggedLedger, tagOf } from "./which-ledger.js";
import { listFinder } from "./which-list.js";
import { tasksVerifiedInLog } from "./work-log.js";

type Commit = Change & { message: Message };

/** Under a free header, finishing a task is itself the claim. */
function impliedClaims({ fields, header }: Message, tasks: readonly ListedTask[], others: number): TaskClaim[] {
  const claim = { source: "implied", kind: "completed", line: header, title: "", parallel: false } as const;
  const shared = sharedFields(fields, others + tasks.length);
  return tasks.map(({ list, task }) => ({
    ...claim,
    blockers: [],
    tasks: [task.id],
    id: task.id,
    list,
    task,
    fields: shared,
  }));
}

/** A completion with what stands in for its typed evidence: a section of the work log, or checks that are about to run. */
async function withOtherEvidence(
  { config }: Context,
  commit: Commit,
  claim: TaskClaim,
  logged: () => Promise<Set<string>>,
  runsChecks = false,
): Promise<TaskClaim> {
  const { list, task } = claim as ListedTask;
  const isLogged = claim.source !== "header" && (await logged()).has(claim.id);
  const checks = runsChecks ? await checksOf(commit.after.snapshot, config, list, task) : undefined;
  if (!checks?.checks.length) return { ...claim, hasOtherEvidence: isLogged };
  return { ...claim, checks, hasOtherEvidence: isLogged || checks.manual.length === 0 };
}

/** Gathers what message and commit rules look at. Undefined where there is no task for a message to speak of. */
export async function commitFacts(
  context: Context,
  commit: Commit,
  {
    changes,
    skipped,
    revert,
    runsChecks,
  }: { changes: readonly ListChange[]; skipped: readonly string[]; revert?: Revert; runsChecks?: boolean },
): Promise<CommitFacts | undefined> {
  const { config, repository } = context;
  const { after, parents, message, files, pending } = commit;
  const [isUsual, unlisted] = [bookkeepingTest(config, [after, ...parents]), await ledgersAmongFiles(commit)];
  const isBookkeeping = (path: string) => (isUsual(path) && !skipped.includes(path)) || unlisted.includes(path);
  // A list may have moved to a path that the config does not name yet.
  const isList = (path: string) => changes.some((each) => each.before && each.after?.path === path);
  const workFiles = files?.filter((path) => !isBookkeeping(path) && !isList(path)) ?? [];
  const finder = await listFinder(context, commit, changes, workFiles);
  if (!finder) return undefined;
  const { ledgers, untagged } = finder;
  const hasLedger = ledgers.length > 0 || config.ledger !== undefined;
  const exempt = once(() => !hasLedger || revert?.isPure === true || isExempt(context, commit, message, changes));

  const finished = finishedIn(changes).filter(({ list }) => list.format.isLedger);
  const finishedTasks = new Set<Task | undefined>(finished.map(({ task }) => task));
  const isFinished = ({ task }: TaskClaim) => finishedTasks.has(task);
  const isMerge = parents.length > 1;
  const written = claimsOf(message, finder.resolve);
  const isSquash = written.isSquash && !isMerge;
  const isLongDone = ({ list, id }: TaskClaim) =>
    after.untrackedIn === undefined && list?.statusOf(id) === "Done" && !finishedTasks.has(list.byId.get(id));
  // The commits that a merge lists have answered for themselves, and so have those that release notes quote.
  const isQuoted = (claim: TaskClaim) =>
    claim.source === "header" &&
    claim.line !== message.header &&
    (isMerge ? !isFinished(claim) : claim.kind !== "follow-up" && isLongDone(claim));
  const own = written.claims.filter((claim) => !isQuoted(claim));
  const claimed = new Set(own.map(({ task }) => task));
  const unclaimed = finished.filter(({ task }) => !claimed.has(task) && !revert?.tasks.has(task));
  const listsTasks = isSquash && message.parts.length > 0;
  const implies = unclaimed.length > 0 && !message.claim && !listsTasks && (config.untagged !== "reject" || exempt());
  const logged = once(() => tasksVerifiedInLog(config, commit));
  const allClaims: TaskClaim[] = [];
  for (const claim of implies ? [...own, ...impliedClaims(message, unclaimed, own.length)] : own) {
    // An untracked ledger has no earlier version, so only the message tells what is finished.
    const isSaidDone =
      after.untrackedIn !== undefined && claim.task?.status === "Done" && claimedStatus(claim) === "Done";
    allClaims.push(
      isFinished(claim) || isSaidDone ? await withOtherEvidence(context, commit, claim, logged, runsChecks) : claim,
    );
  }

  const comparisonOf = (list: TaskList | undefined): Comparison | undefined => {
    const change = changes.find((each) => each.after === list);
    return change || !list ? change?.before && change.comparison : compareTasks(list.format, list, list);
  };
  const isMergesOwn = (claim: TaskClaim) =>
    claim.task?.status === "Done"
      ? isFinished(claim)
      : comparisonOf(claim.list)?.changed.some((each) => each.after === claim.task);
  const lines = once(() => commit.lines?.() ?? new Map<string, number>());
  const isMeasured = allClaims.some(({ kind }) => kind !== "checkpoint");
  const facts: CommitFacts = {
    config,
    message,
    ledgers,
    ledger: finder.ledgerOf(message.claim, message.claim?.tasks[0]),
    tagFor: (ledger) => (ledger === untagged || !ledger.format.isLedger ? undefined : tagOf(ledger, ledgers)),
    comparisonOf,
    claims: allClaims.filter(
      (claim) => (!claim.list || claim.list.format.isLedger) && (!isMerge || isMergesOwn(claim)),
    ),
    allClaims,
    finished,
    isExempt: exempt,
    isSquash,
    isMerge,
    files,
    workFiles,
    isPending: pending !== undefined,
    unstaged: pending?.unstaged,
    isBookkeeping,
    isGenerated: isMeasured ? await generatedTest(after.snapshot) : () => false,
    isReverted: (task) => revert?.tasks.has(task) ?? false,
    workOn({ id, list }) {
      if (!repository) return { lines: lines(), own: lines(), isPartial: true };
      const isOfLedger = (tag: string | undefined, paths: Iterable<string>) =>
        ledgers.length < 2 || (taggedLedger(ledgers, tag) ?? ledgerHolding(ledgers, paths) ?? list) === list;
      return historyOf(repository).workOn(id, parentIds(commit), lines(), isOfLedger);
    },
  };
  if (config.untagged === "commitlint" && repository && isUntagged(facts) && !exempt())
    facts.commitlint = await (await import("./commitlint.js")).askCommitlint(repository, message);
  return facts;
}
