import { PathSet } from "../base/path-set.js";
import type { Problem } from "../base/rule.js";
import { listed } from "../base/text.js";
import { evidenceLevels } from "../message/evidence.js";
import { placeIn } from "../message/read.js";
import { approverIn, claimedStatus } from "../message/values.js";
import { completion, working } from "./examples.js";
import { backToReview } from "./fitting.js";
import type { CommitFacts, CommitRule, TaskClaim } from "./rule.js";

const askFor = (command: string) =>
  `Ask a person to review it. Until then set it to InReview (${command}) and write "Status: InReview"; once they agree, add "Approved-by: <their name>".`;
const ASK_LATER = 'Ask a person to review it. Once they agree, add "Approved-by: <their name>".';
const schemaChange = { files: { "api/openapi.yaml": "…" } };

function measure({ config, workOn, isBookkeeping, isGenerated }: CommitFacts, claim: TaskClaim) {
  const work = workOn(claim);
  const total = (counts: ReadonlyMap<string, number>) =>
    [...counts].reduce((sum, [path, count]) => (isBookkeeping(path) || isGenerated(path) ? sum : sum + count), 0);
  const lines = total(work.lines);
  const isFollowUp = claim.kind === "follow-up";
  // What was let through before is not asked about again, so follow-ups need approval once for each `limit` lines.
  const isOver = (limit: number) =>
    lines > limit * (isFollowUp ? Math.max(1, Math.ceil((lines - total(work.own)) / (limit || 1))) : 1);
  const contracts = PathSet.of(config.largeChange.contracts);
  const touched = [...(isFollowUp ? work.own : work.lines).keys()].filter((path) => contracts.covers(path));
  return { lines, isOver, touched };
}

/** `measured` are all the claims that are, and `claim` is one of them. */
function problemsOf(commit: CommitFacts, claim: TaskClaim, measured: readonly TaskClaim[]): Problem[] {
  const { message, claims, config, isSquash } = commit;
  // A squash does not show which of its tasks changed what, so they share the allowance, approval and evidence.
  const limitFor = (some: readonly TaskClaim[]) =>
    config.largeChange.lines * (isSquash ? new Set(some.map(({ id }) => id)).size : 1);
  const { lines, isOver, touched } = measure(commit, claim);
  if (touched.length === 0 && !isOver(config.largeChange.lines)) return [];
  const problems: Problem[] = [];
  const [isDone, limit] = [claim.kind !== "follow-up", limitFor(measured)];
  const common = { task: claim.id, place: placeIn(message, claim.line) };
  const what = touched.length > 0 ? `the contract ${listed(touched, 3)}` : `${lines} lines (the limit is ${limit})`;
  if (approverIn(message) === undefined && (touched.length > 0 || isOver(limit))) {
    const [how, fix] = isDone
      ? ["and is Done", askFor(backToReview(commit, claim.list, claim.id))]
      : ["with this follow-up,", ASK_LATER];
    // The other lines may be those of a listed checkpoint, but anyone can list one.
    const severity = touched.length > 0 || isOver(limitFor(claims)) ? undefined : "warning";
    const text = `Task#${claim.id} changes ${what}, ${how} without a person's approval`;
    problems.push({ ...common, message: text, fix, severity });
  }
  const isSeen = () => measured.map(evidenceLevels).some((levels) => levels.has(1) || levels.has(2));
  if (touched.length > 0 && isDone && !isSeen()) {
    const fix = "Run it (L1) or trace its callers (L2), and say so under Evidence:.";
    problems.push({ ...common, message: `Task#${claim.id} changes ${what}, without L1 or L2 evidence`, fix });
  }
  return problems;
}

export const large: CommitRule = {
  id: "commit/large",
  level: "error",
  finds:
    "Done without Approved-by:, when the task's commits change over largeChange.lines (2,000) lines, lock, generated and bookkeeping files aside, or touch largeChange.contracts. A contract also needs L1 or L2 evidence. A follow-up needs approval when it takes the task over that limit, or touches a contract.",
  why: "A worker should not be the only judge of a change that is large, or that other systems rely on.",
  example: {
    before: { ...working, files: { "dtask-lint.yaml": "largeChange: {contracts: [api/**]}" } },
    wrong: { ...completion(), ...schemaChange },
    right: { ...completion("Evidence: L1 (called the endpoint)\nApproved-by: the API's owner"), ...schemaChange },
  },
  check(commit) {
    const isDone = (claim: TaskClaim) => claimedStatus(claim) === "Done" && (claim.task?.status ?? "Done") === "Done";
    const isKnown = ({ list, id }: TaskClaim) => !list?.isWhole || list.byId.has(id);
    const measured = commit.claims.filter((claim) => isKnown(claim) && (isDone(claim) || claim.kind === "follow-up"));
    // One approval covers them all, so the first that needs it is enough.
    for (const claim of new Map(measured.map((each) => [`${each.list?.key} ${each.id} ${each.kind}`, each])).values()) {
      const problems = problemsOf(commit, claim, measured);
      if (problems.length > 0) return problems;
    }
    return [];
  },
};
