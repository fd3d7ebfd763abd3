import { groupBy } from "../base/values.js";
import type { Claim, Message } from "../message/read.js";
import { claimedStatus } from "../message/values.js";
import { sameTitle } from "../rules/message-header.js";
import type { TaskClaim } from "../rules/rule.js";
import type { ListFinder } from "./which-list.js";

function resolved(claim: Claim | undefined, resolve: ListFinder["resolve"]): TaskClaim[] {
  const [written] = claim?.tasks ?? [];
  const found = claim?.kind && written !== undefined ? resolve(claim, written) : undefined;
  if (!claim || !found) return [];
  const { list, id } = found;
  const task = list?.collisions.has(id) ? undefined : list?.byId.get(id);
  // A task's own title may hold another task's tag.
  return claim.tasks.length === 1 || sameTitle(claim.title, task?.title) ? [{ ...claim, id, list, task }] : [];
}

const finishes = (claim: Claim) => claimedStatus(claim) === "Done";
const keyOf = ({ list, id }: TaskClaim) => `${list?.key} ${id}`;
const sayingOf = (claim: TaskClaim) => `${keyOf(claim)} ${claim.kind}`;

/**
 * A squash keeps only the last state of the ledger. A part that another part of the same task overtook, or whose task a
 * listed bookkeeping commit may have moved since, is judged by its own words alone.
 */
function withoutOvertaken(parts: TaskClaim[], listsTagged: boolean): TaskClaim[] {
  const finalKinds = new Map<string, (claim: TaskClaim) => boolean>();
  for (const [key, own] of groupBy(parts, keyOf)) {
    const isInReview = own[0]?.task?.status === "InReview";
    const reachesReview = (claim: TaskClaim) => claimedStatus(claim) === "InReview";
    if (own.some(finishes)) finalKinds.set(key, finishes);
    else if (listsTagged) finalKinds.set(key, () => false);
    else if (own.length > 1 && !isInReview && !own.every(reachesReview))
      finalKinds.set(key, (claim) => !reachesReview(claim));
  }
  return parts.map((part) => (finalKinds.get(keyOf(part))?.(part) === false ? { ...part, task: undefined } : part));
}

/** What a message claims: in its header, in each part of a squash, and in its `Task:` lines. */
export function claimsOf(message: Message, resolve: ListFinder["resolve"]): { claims: TaskClaim[]; isSquash: boolean } {
  const own = resolved(message.claim, resolve);
  if (!message.isSquash && message.trailers.length === 0) return { claims: own, isSquash: false };
  const parts = message.parts.flatMap((part) => resolved(part, resolve));
  const said = (claims: TaskClaim[]) => new Set(claims.map(sayingOf));
  const [inHeaders, inParts] = [said([...own, ...parts]), said(parts)];
  const written = message.trailers.flatMap((each) => resolved(each, resolve));
  const distinct = new Map(written.map((claim) => [`${sayingOf(claim)} ${claim.fields[0]?.line.number}`, claim]));
  const trailers = [...distinct.values()].filter((each) => !inHeaders.has(sayingOf(each)));
  // Only a squash has several trailers for one task.
  const isSquash = message.isSquash || new Set(trailers.map(keyOf)).size < trailers.length;
  if (!isSquash) return { claims: [...own, ...trailers], isSquash };
  // The header of a squash is often one of its parts, without that part's fields.
  const unlisted = own.filter((claim) => claim.fields.length > 0 || !inParts.has(sayingOf(claim)));
  return { claims: withoutOvertaken([...unlisted, ...parts, ...trailers], message.listsTagged), isSquash };
}
