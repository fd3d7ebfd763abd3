import { listed } from "../base/text.js";
import { fieldsNamed } from "../message/fields.js";
import { placeIn } from "../message/read.js";
import { claimedStatus, evidenceLevels, isFilled, unmetItems } from "../message/values.js";
import { completion, working } from "./examples.js";
import type { CommitRule } from "./rule.js";

const LEVELS =
  "L1: seen at run time. L2: call chain traced. L3: automated assertion. L4: surface observation. L5: inference.";
const ADD = `Add what you ran and saw, such as "Evidence: L3 (npm test: 14 pass)".\n${LEVELS}`;

export const evidence: CommitRule = {
  id: "message/evidence",
  level: "error",
  readsMessageAlone: true,
  finds:
    "A completed or ahead commit, or a block of a parallel one, without Evidence:; Done without any of L1, L2 and L3; InReview on L5 alone.",
  why: "Finished must mean that someone saw it work, not that it looks right.",
  example: { before: working, wrong: completion("Evidence: L5 (it should work)"), right: completion() },
  *check({ message, claims }) {
    for (const claim of claims) {
      const claimed = claimedStatus(claim);
      if (!claimed) continue;
      const fields = fieldsNamed(claim.fields, "evidence");
      const given = fields.filter(isFilled);
      const blocks = claim.parallel ? fieldsNamed(claim.fields, "files") : [];
      const levels = evidenceLevels(claim);
      const problem = { task: claim.id, place: placeIn(message, fields[0] ?? claim.line) };
      if (given.length === 0) {
        yield { ...problem, message: `the message gives no "Evidence:" for Task#${claim.id}`, fix: ADD };
      } else if (given.length < blocks.length) {
        const text = `the message has ${blocks.length} parallel blocks, and "Evidence:" for ${given.length}`;
        yield { ...problem, message: text, fix: `Each "Files:" starts a block. ${ADD}` };
      } else if (claimed === "Done" && ![1, 2, 3].some((level) => levels.has(level))) {
        const fix = `Run it or test it, and name the level. Otherwise set the task to InReview and write "Status: InReview".\n${LEVELS}`;
        yield { ...problem, message: `Done needs evidence of level L1, L2 or L3, and Task#${claim.id} has none`, fix };
      } else if (levels.size === 1 && levels.has(5)) {
        yield { ...problem, message: `Task#${claim.id} goes to review on inference (L5) alone`, fix: ADD };
      }
    }
  },
};

export const acceptance: CommitRule = {
  id: "message/acceptance",
  level: "error",
  readsMessageAlone: true,
  finds: "A Done task with an Acceptance: item that is unticked or FAIL. For InReview it is a warning.",
  why: "The message itself says that the task is not finished.",
  example: {
    before: working,
    wrong: completion("Evidence: L3 (npm test)\nAcceptance: [x] GWT-1 PASS [ ] GWT-2 FAIL"),
    right: completion("Evidence: L3 (npm test)\nAcceptance: [x] GWT-1 PASS [x] GWT-2 PASS"),
  },
  *check({ message, claims }) {
    for (const claim of claims) {
      const claimed = claimedStatus(claim);
      for (const field of claimed ? fieldsNamed(claim.fields, "acceptance") : []) {
        const unmet = unmetItems(field);
        if (unmet.length === 0) continue;
        yield {
          task: claim.id,
          message: `Task#${claim.id} is ${claimed} with acceptance not met: ${listed(unmet, 3)}`,
          fix: 'Make it pass, or keep the task InProgress and end the header with "- checkpoint".',
          isWarning: claimed === "InReview",
          place: placeIn(message, field),
        };
      }
    }
  },
};
