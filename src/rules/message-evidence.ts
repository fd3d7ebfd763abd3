import { counted, listed, quoted } from "../base/text.js";
import { reportedItems, unmetIn } from "../message/acceptance.js";
import { admissionIn, evidenceIn, evidenceLevels, isProven } from "../message/evidence.js";
import { fieldsNamed } from "../message/fields.js";
import { placeIn } from "../message/read.js";
import { claimedStatus } from "../message/values.js";
import { manualItems } from "../model/checks.js";
import { textsOf } from "../model/task.js";
import { completion, working } from "./examples.js";
import type { CommitRule, TaskClaim } from "./rule.js";

const LEVELS =
  "L1: seen at run time. L2: call chain traced. L3: automated assertion. L4: surface observation. L5: inference.";
const ADD = `Add what you ran and saw, such as "Evidence: L3 (npm test: 14 pass)".\n${LEVELS}`;
const REVIEW = 'Otherwise set the task to InReview and write "Status: InReview".';

function missingEvidence(claim: TaskClaim): { message: string; fix: string } | undefined {
  const given = evidenceIn(claim);
  const blocks = claim.parallel ? fieldsNamed(claim.fields, "files") : [];
  const levels = evidenceLevels(claim);
  const name = `Task#${claim.id}`;
  const manual = claimedStatus(claim) === "Done" ? manualItems(claim.task) : [];
  if (manual.length > 0 && given.every(({ value }) => isProven(value))) {
    const fix = `Check it yourself, and add what you saw, such as "Evidence: L1 (opened the page, and the form shows)". ${REVIEW}`;
    return {
      message: `no command checks acceptance item ${listed(manual)} of ${name}, so it needs typed "Evidence:"`,
      fix,
    };
  }
  if (given.length === 0) {
    const isBare = fieldsNamed(claim.fields, "evidence").some(({ value }) => value !== "");
    const message = isBare
      ? `"Evidence:" does not say what was run or seen for ${name}`
      : `the message gives no "Evidence:" for ${name}`;
    return { message, fix: ADD };
  }
  if (given.length < blocks.length) {
    const message = `the message has ${blocks.length} parallel blocks, and "Evidence:" for ${given.length}`;
    return { message, fix: `Each "Files:" starts a block. ${ADD}` };
  }
  if (claimedStatus(claim) === "Done" && ![1, 2, 3].some((level) => levels.has(level))) {
    const fix = `Run it or test it, and name the level. ${REVIEW}\n${LEVELS}`;
    return { message: `Done needs evidence of level L1, L2 or L3, and ${name} has none`, fix };
  }
  return levels.size === 1 && levels.has(5)
    ? { message: `${name} goes to review on inference (L5) alone`, fix: ADD }
    : undefined;
}

export const evidence: CommitRule = {
  id: "message/evidence",
  level: "error",
  readsMessageAlone: true,
  finds:
    "A completed or ahead commit, or a block of a parallel one, without Evidence: that says what was run; Done without any of L1, L2 and L3; InReview on L5 alone. A warning when the evidence for Done says that its check failed or was not run.",
  why: "Finished must mean that someone saw it work, not that it looks right.",
  example: { before: working, wrong: completion("Evidence: L5 (it should work)"), right: completion() },
  *check({ message, claims }) {
    for (const claim of claims) {
      const claimed = claimedStatus(claim);
      if (!claimed) continue;
      const missing = claim.hasOtherEvidence ? undefined : missingEvidence(claim);
      const admission = claimed === "Done" ? admissionIn(claim) : undefined;
      if (missing) {
        const place = placeIn(message, fieldsNamed(claim.fields, "evidence")[0] ?? claim.line);
        yield { ...missing, task: claim.id, place };
      } else if (admission) {
        yield {
          task: claim.id,
          message: `Task#${claim.id} is Done, but its evidence tells of a check that failed or was not run: ${quoted(admission.value)}`,
          fix: `Make it pass. ${REVIEW}`,
          severity: "warning",
          place: placeIn(message, admission),
        };
      }
    }
  },
};

/** How the items that the message reports on differ from the task's. */
function mismatchOf(claim: TaskClaim, isAlone: boolean): string | undefined {
  const count = textsOf(claim.task?.requirement.acceptance).length;
  const reported = count > 0 && isAlone ? reportedItems(fieldsNamed(claim.fields, "acceptance")) : undefined;
  if (!reported) return undefined;
  const has = `Task#${claim.id} has ${counted(count, "acceptance item")}`;
  const unknown = [...reported].filter((number) => number < 1 || number > count);
  if (unknown.length > 0) return `${has}, so there is no item ${listed(unknown)} to tick`;
  const left = Array.from({ length: count }, (_, index) => index + 1).filter((number) => !reported.has(number));
  return left.length > 0 && !claim.checks ? `${has}, and the message leaves out item ${listed(left)}` : undefined;
}

export const acceptance: CommitRule = {
  id: "message/acceptance",
  level: "error",
  readsMessageAlone: true,
  finds:
    "A Done task whose Acceptance: has an item that is unticked, failed or skipped, leaves one out, or ticks one that does not exist. For InReview it is a warning.",
  why: "The message itself says that the task is not finished.",
  example: {
    before: working,
    wrong: completion("Evidence: L3 (npm test)\nAcceptance: [ ] GWT-1 FAIL"),
    right: completion("Evidence: L3 (npm test)\nAcceptance: [x] GWT-1 PASS"),
  },
  *check({ message, claims }) {
    // Trailers share their fields, so the items of one task cannot be told from another's.
    const sharing = claims.filter((claim) => claim.source !== "header" && claimedStatus(claim)).length;
    for (const claim of claims) {
      const claimed = claimedStatus(claim);
      const fields = fieldsNamed(claim.fields, "acceptance");
      if (!claimed || !fields[0]) continue;
      const common = { task: claim.id, severity: claimed === "InReview" ? "warning" : undefined } as const;
      const failed = unmetIn(claim);
      const mismatch = mismatchOf(claim, (claim.source === "header" || sharing === 1) && !claim.parallel);
      if (failed) {
        yield {
          ...common,
          message: `Task#${claim.id} is ${claimed} with acceptance not met: ${listed(failed.items, 3)}`,
          fix: `Make it pass, or keep the task InProgress and ${claim.source === "header" ? 'end the header with "- checkpoint"' : `write "Task: ${claim.id} checkpoint"`}.`,
          place: placeIn(message, failed.field),
        };
      } else if (mismatch) {
        const fix = 'Check each item, and give it one box: "[x] GWT-1 PASS [x] GWT-2 PASS".';
        yield { ...common, message: mismatch, fix, place: placeIn(message, fields[0]) };
      }
    }
  },
};
