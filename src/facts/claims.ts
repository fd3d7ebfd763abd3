import { groupBy } from "../base/values.js";
import type { Ledger } from "../formats/dtask/ledger.js";
import type { Claim, Message } from "../message/read.js";
import { claimedStatus } from "../message/values.js";
import { sameTitle } from "../rules/message-header.js";
import type { TaskClaim } from "../rules/rule.js";

function soundClaim(claim: Claim | undefined, ledger: Ledger | undefined): TaskClaim[] {
  const id = claim?.tasks[0];
  if (!claim?.kind || id === undefined) return [];
  const task = ledger?.collisions.has(id) ? undefined : ledger?.byId.get(id);
  // A task's own title may hold another task's tag.
  return claim.tasks.length === 1 || sameTitle(claim.title, task?.title) ? [{ ...claim, id, task }] : [];
}

const finishes = (claim: Claim) => claimedStatus(claim) === "Done";

/**
 * A squash keeps only the last state of the ledger. A part that another part of the same task overtook, or whose task a
 * listed bookkeeping commit may have moved since, is judged by its own words alone.
 */
function withoutOvertaken(parts: TaskClaim[], listsTagged: boolean): TaskClaim[] {
  const finalKinds = new Map<number, (claim: TaskClaim) => boolean>();
  for (const [id, own] of groupBy(parts, (part) => part.id)) {
    const isInReview = own[0]?.task?.status === "InReview";
    const reachesReview = (claim: TaskClaim) => claimedStatus(claim) === "InReview";
    if (own.some(finishes)) finalKinds.set(id, finishes);
    else if (listsTagged) finalKinds.set(id, () => false);
    else if (own.length > 1 && !isInReview && !own.every(reachesReview))
      finalKinds.set(id, (claim) => !reachesReview(claim));
  }
  return parts.map((part) => (finalKinds.get(part.id)?.(part) === false ? { ...part, task: undefined } : part));
}

/** The claims that rules judge: the header's, or in a squash each listed part's. */
export function claimsOf(message: Message, ledger: Ledger | undefined): TaskClaim[] {
  const own = soundClaim(message.claim, ledger);
  if (message.parts.length === 0) return own;
  const parts = message.parts.flatMap((part) => soundClaim(part, ledger));
  // The header of a squash is often one of its parts, without that part's fields.
  const isListed = ({ id, kind }: TaskClaim) => parts.some((part) => part.id === id && part.kind === kind);
  const unlisted = own.filter((claim) => claim.fields.length > 0 || !isListed(claim));
  return withoutOvertaken([...unlisted, ...parts], message.listsTagged);
}
