import { PathSet } from "../base/path-set.js";
import { listed } from "../base/text.js";
import { fieldsNamed } from "../message/fields.js";
import { placeIn } from "../message/read.js";
import { claimedStatus, evidenceLevels, isFilled } from "../message/values.js";
import { completion, working } from "./examples.js";
import type { CommitRule } from "./rule.js";

const ASK =
  'Ask a person to review it. Until then set the task to InReview and write "Status: InReview"; once they agree, add "Approved-by: <their name>".';
const schemaChange = { files: { "api/openapi.yaml": "…" } };

export const large: CommitRule = {
  id: "commit/large",
  level: "error",
  finds:
    "Done without Approved-by:, when the task's commits change over largeChange.lines (2,000) lines, lock, generated and bookkeeping files aside, or touch largeChange.contracts. A contract also needs L1 or L2 evidence.",
  why: "A worker should not be the only judge of a change that is large, or that other systems rely on.",
  example: {
    before: { ...working, files: { "dtask-lint.yaml": "largeChange: {contracts: [api/**]}" } },
    wrong: { ...completion(), ...schemaChange },
    right: { ...completion("Evidence: L1 (called the endpoint)\nApproved-by: the API's owner"), ...schemaChange },
  },
  *check({ message, claims, config, isSquash, workOn, isBookkeeping, isGenerated }) {
    const done = claims.filter((claim) => claimedStatus(claim) === "Done" && (claim.task?.status ?? "Done") === "Done");
    const [claim] = done;
    if (!claim) return;
    // A squash does not show which of its tasks changed what, so they share the allowance, approval and evidence.
    const limit = config.largeChange.lines * (isSquash ? new Set(claims.map(({ id }) => id)).size : 1);
    const isApproved = fieldsNamed(message.fields, "approved-by").some(isFilled);
    const contracts = PathSet.of(config.largeChange.contracts);
    const touched: string[] = [];
    let lines = 0;
    for (const [path, count] of workOn(claim.id).lines) {
      if (contracts.covers(path)) touched.push(path);
      if (!isBookkeeping(path) && !isGenerated(path)) lines += count;
    }

    const problem = { task: claim.id, place: placeIn(message, claim.line) };
    const what = touched.length > 0 ? `the contract ${listed(touched, 3)}` : `${lines} lines (the limit is ${limit})`;
    if (!isApproved && (touched.length > 0 || lines > limit)) {
      yield {
        ...problem,
        message: `Task#${claim.id} changes ${what}, and is Done without a person's approval`,
        fix: ASK,
      };
    }
    if (touched.length > 0 && !done.map(evidenceLevels).some((levels) => levels.has(1) || levels.has(2))) {
      const fix = "Run it (L1) or trace its callers (L2), and say so under Evidence:.";
      yield { ...problem, message: `Task#${claim.id} changes ${what}, without L1 or L2 evidence`, fix };
    }
  },
};
