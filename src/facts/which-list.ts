import { planFormats, readFormat } from "../formats/registry.js";
import type { Claim, Message } from "../message/read.js";
import type { TaskList } from "../model/task-list.js";
import { sameTitle } from "../rules/message-header.js";
import type { ListChange } from "../rules/rule.js";
import type { Change } from "./change.js";
import type { Context } from "./context.js";
import { inputFor } from "./version.js";
import { ledgerHolding, taggedLedger } from "./which-ledger.js";

/** Tells which list a commit's message speaks of. */
export interface ListFinder {
  ledgers: TaskList[];
  /** The ledger that a header with no tag means. */
  untagged: TaskList | undefined;
  ledgerOf(claim: Claim | undefined, id: string | undefined): TaskList | undefined;
  /** The list that a claim is about, and the id as that list writes it. */
  resolve(claim: Claim, id: string): { list: TaskList | undefined; id: string } | undefined;
}

/** `TASK-007` and `7` are one id. */
const comparable = (id: string) => id.toLowerCase().replace(/^[a-z]+-(?=\d)|(?<!\d)0+(?=\d)/g, "");

const changesTask = ({ comparison }: ListChange, id: string | undefined) =>
  comparison?.changed.some(({ after }) => after.id === id);

/** The lists of other formats that may hold these ids: those that the commit changes, and only if need be all. */
async function otherLists(context: Context, { after }: Change, changes: readonly ListChange[], ids: readonly string[]) {
  const lists = changes.flatMap((change) => (change.after && !change.after.format.isLedger ? change.after : []));
  const changed = new Set(
    changes.flatMap(({ comparison }) => comparison?.changed.map((each) => comparable(each.after.id)) ?? []),
  );
  if (lists.length > 0 && ids.every((id) => changed.has(comparable(id)))) return lists;
  for (const format of planFormats(context.config))
    lists.push(...(await readFormat(format, inputFor(context, format, after))).lists);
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
  const changed = found.find(({ list, id }) => changes.some((each) => each.after === list && changesTask(each, id)));
  return changed ?? found.find(({ list, id }) => list.statusOf(id) !== "Done") ?? found[0];
}

/** Undefined where there is no task for the message to speak of. */
export async function listFinder(
  context: Context,
  change: Change & { message: Message },
  changes: readonly ListChange[],
  workFiles: readonly string[],
): Promise<ListFinder | undefined> {
  const ofLedgers = changes.filter(({ after }) => after?.format.isLedger);
  const ledgers = ofLedgers.map(({ after }) => after as TaskList);
  const usesLedger = ledgers.length > 0 || context.config.ledger !== undefined;
  const isInLedger = (id: string) => ledgers.some(({ byId }) => byId.has(id));
  const otherIds = change.message.trailers.flatMap(({ tasks }) => tasks.filter((id) => !isInLedger(id)));
  const others = otherIds.length === 0 ? [] : await otherLists(context, change, changes, otherIds);
  if (!usesLedger && others.length === 0) return undefined;

  const only = (some: readonly ListChange[]) => (some.length === 1 ? some[0]?.after : undefined);
  const touched = () => ofLedgers.filter(({ comparison }) => comparison?.changed.length || comparison?.lost.length);
  const untagged = only(ofLedgers) ?? only(touched()) ?? ledgerHolding(ledgers, workFiles);
  const ledgerOf: ListFinder["ledgerOf"] = (claim, id = "") => {
    if (ledgers.length < 2) return untagged;
    // The commits that a squash lists each meant their own ledger, and only their titles still tell which.
    const isListed = claim !== undefined && claim.line !== change.message.header;
    const titled = ofLedgers.filter(({ after }) => isListed && sameTitle(claim.title, after?.byId.get(id)?.title));
    const changing = touched().filter((each) => changesTask(each, id));
    return taggedLedger(ledgers, claim?.tag) ?? only(titled) ?? only(changing) ?? untagged;
  };
  return {
    ledgers,
    untagged,
    ledgerOf,
    resolve(claim, id) {
      const { source, tag } = claim;
      const elsewhere = source === "trailer" && !isInLedger(id) ? findInLists(others, id, tag, changes) : undefined;
      if (elsewhere) return elsewhere;
      if (usesLedger) return { list: ledgerOf(claim, id), id };
      return source === "trailer" ? { list: others[0], id } : undefined;
    },
  };
}
