import { once } from "../base/values.js";
import { planFormats, readLists } from "../formats/registry.js";
import type { Message } from "../message/read.js";
import { sharedFields } from "../message/trailers.js";
import { claimedStatus } from "../message/values.js";
import { type Comparison, compareTasks } from "../model/compare.js";
import type { TaskList } from "../model/task-list.js";
import { isUntagged } from "../rules/message-header.js";
import type { CommitFacts, ListChange, ListedTask, TaskClaim } from "../rules/rule.js";
import { type Change, parentIds } from "./change.js";
import { checksOf } from "./checks.js";
import { claimsOf, type Resolve } from "./claims.js";
import type { Context } from "./context.js";
import { isExempt } from "./exemptions.js";
import { bookkeepingTest, generatedTest } from "./file-kinds.js";
import { historyOf } from "./history.js";
import type { Revert } from "./revert.js";
import { inputFor } from "./version.js";
import { ledgerHolding, taggedLedger, tagOf } from "./which-ledger.js";
import { tasksVerifiedInLog } from "./work-log.js";

const isLedger = ({ format }: TaskList) => format.traits.includes("method");

/** `TASK-007` and `7` are one id. */
const comparable = (id: string) => id.toLowerCase().replace(/^[a-z]+-(?=\d)|(?<!\d)0+(?=\d)/g, "");

/** The lists of other formats that may hold these ids: those that the commit changes, and only if need be all. */
async function otherLists(
  context: Context,
  { after }: Change,
  changes: readonly ListChange[],
  ids: readonly string[],
): Promise<TaskList[]> {
  const lists = changes.flatMap((change) => (change.after && !isLedger(change.after) ? change.after : []));
  const changed = new Set(
    changes.flatMap(({ comparison }) => comparison?.changed.map((each) => comparable(each.after.id)) ?? []),
  );
  if (lists.length > 0 && ids.every((id) => changed.has(comparable(id)))) return lists;
  for (const format of planFormats(context.config)) {
    const input = inputFor(context, format, after);
    if (await format.mayBeIn(input)) lists.push(...(await readLists(format, input)).lists);
  }
  return lists;
}

function findInLists(
  lists: readonly TaskList[],
  written: string,
  tag: string | undefined,
  changes: readonly ListChange[],
) {
  const tagged = lists.filter(({ key }) => tag !== undefined && key.includes(tag));
  const found = (tagged.length > 0 ? tagged : lists).flatMap((list) => {
    const id = list.byId.has(written)
      ? written
      : [...list.byId.keys()].find((each) => comparable(each) === comparable(written));
    return id === undefined ? [] : { list, id };
  });
  // Ids start again in each list, so the one that this commit changes is meant.
  const isChanged = ({ list, id }: (typeof found)[number]) =>
    changes.some(({ after, comparison }) => after === list && comparison?.changed.some((each) => each.after.id === id));
  return found.find(isChanged) ?? found.find(({ list, id }) => list.statusOf(id) !== "Done") ?? found[0];
}

/** Gathers what message and commit rules look at. Undefined where there is no task for a message to speak of. */
export async function commitFacts(
  context: Context,
  change: Change & { message: Message },
  { changes, revert, runsChecks }: { changes: readonly ListChange[]; revert?: Revert; runsChecks?: boolean },
): Promise<CommitFacts | undefined> {
  const { config, repository } = context;
  const { after, parents, message, files, pending } = change;
  const ofLedgers = changes.filter((each) => each.after && isLedger(each.after));
  const ledgers = ofLedgers.map((each) => each.after as TaskList);
  const usesLedger = ledgers.length > 0 || config.ledger !== undefined;
  const isInLedger = (id: string) => ledgers.some(({ byId }) => byId.has(id));
  const otherIds = message.trailers.flatMap(({ tasks }) => tasks.filter((id) => !isInLedger(id)));
  const others = otherIds.length === 0 ? [] : await otherLists(context, change, changes, otherIds);
  if (!usesLedger && others.length === 0) return undefined;

  const isBookkeeping = bookkeepingTest(config, [after, ...parents]);
  const workFiles = files?.filter((path) => !isBookkeeping(path)) ?? [];
  const only = (some: readonly ListChange[]) => (some.length === 1 ? some[0]?.after : undefined);
  const touched = ofLedgers.filter(({ comparison }) => comparison?.changed.length || comparison?.lost.length);
  const untagged = only(ofLedgers) ?? only(touched) ?? ledgerHolding(ledgers, workFiles);
  const ledgerOf = (tag: string | undefined, id?: string) =>
    (ledgers.length > 1 ? taggedLedger(ledgers, tag) : undefined) ??
    only(touched.filter(({ comparison }) => comparison?.changed.some((each) => each.after.id === id))) ??
    untagged;
  const resolve: Resolve = ({ source, tag }, id) => {
    const elsewhere = source === "trailer" && !isInLedger(id) ? findInLists(others, id, tag, changes) : undefined;
    if (elsewhere) return elsewhere;
    return usesLedger ? { list: ledgerOf(tag, id), id } : source === "trailer" ? { list: others[0], id } : undefined;
  };

  const isMerge = parents.length > 1;
  const finished = ofLedgers.flatMap((each) => each.finished.map((task) => ({ list: each.after as TaskList, task })));
  const isFinished = (claim: TaskClaim) => finished.some(({ task }) => task === claim.task);
  const written = claimsOf(message, resolve);
  const isSquash = written.isSquash && !isMerge;
  // The commits that a merge lists have answered for themselves.
  const allClaims = written.claims.filter(
    (claim) => !isMerge || claim.line === message.header || claim.source === "trailer" || isFinished(claim),
  );
  const exempt = once(() => !usesLedger || revert?.isPure === true || isExempt(context, change, message, changes));
  const unclaimed = finished.filter(
    ({ task }) => !allClaims.some((claim) => claim.task === task) && !revert?.tasks.has(task),
  );
  if (unclaimed.length > 0 && !message.claim && !isSquash && (config.untagged !== "reject" || exempt())) {
    const logged = await tasksVerifiedInLog(config, change);
    const fields = sharedFields(message.fields, allClaims.length + unclaimed.length);
    const claim = { source: "implied", kind: "completed", line: message.header, title: "", parallel: false } as const;
    for (const { list, task } of unclaimed)
      allClaims.push({
        ...claim,
        blockers: [],
        tasks: [task.id],
        id: task.id,
        list,
        task,
        fields,
        hasOtherEvidence: logged.has(task.id),
      });
  }
  // An untracked ledger has no earlier version, so only the message tells what is finished.
  const isSaidDone = (claim: TaskClaim) =>
    after.untrackedIn !== undefined && claim.task?.status === "Done" && claimedStatus(claim) === "Done";
  for (const claim of allClaims.filter((each) => isFinished(each) || isSaidDone(each))) {
    const { list, task } = claim as ListedTask;
    if (claim.source === "trailer") claim.hasOtherEvidence = (await tasksVerifiedInLog(config, change)).has(claim.id);
    const own = runsChecks ? await checksOf(after.snapshot, config, list, task) : undefined;
    if (!own?.checks.length) continue;
    claim.checks = own;
    claim.hasOtherEvidence ||= own.manual.length === 0;
  }

  const comparisonOf = (list: TaskList | undefined): Comparison | undefined => {
    const own = changes.find((each) => each.after === list);
    return own || !list ? own?.before && own.comparison : compareTasks(list.format, list, list);
  };
  const movedHere = ({ list, task }: TaskClaim) => comparisonOf(list)?.changed.some((each) => each.after === task);
  const lines = once(() => change.lines?.() ?? new Map<string, number>());
  const commit: CommitFacts = {
    config,
    message,
    ledgers,
    ledger: ledgerOf(message.claim?.tag, message.claim?.tasks[0]),
    tagFor: (ledger) => (ledger === untagged || !isLedger(ledger) ? undefined : tagOf(ledger, ledgers)),
    comparisonOf,
    claims: allClaims.filter(
      (claim) =>
        (!claim.list || isLedger(claim.list)) &&
        (!isMerge || (claim.task?.status === "Done" ? isFinished(claim) : movedHere(claim))),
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
    isGenerated: allClaims.length > 0 ? await generatedTest(after.snapshot) : () => false,
    isReverted: (task) => revert?.tasks.has(task) ?? false,
    workOn({ id, list }) {
      if (!repository) return { lines: lines(), own: lines(), isPartial: true };
      const isOfLedger = (tag: string | undefined, paths: Iterable<string>) =>
        ledgers.length < 2 || (taggedLedger(ledgers, tag) ?? ledgerHolding(ledgers, paths) ?? list) === list;
      return historyOf(repository).workOn(id, parentIds(change), lines(), isOfLedger);
    },
  };
  if (config.untagged === "commitlint" && repository && isUntagged(commit) && !exempt())
    commit.commitlint = await (await import("./commitlint.js")).askCommitlint(repository, message);
  return commit;
}
