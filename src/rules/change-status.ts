import { setback, statusMoved } from "../model/compare.js";
import { isStarted, STEPS } from "../model/status.js";
import { sameValue } from "../model/task.js";
import { ledger } from "./examples.js";
import { at, type ChangeRule } from "./rule.js";

export const unconfirmed: ChangeRule = {
  id: "change/unconfirmed",
  level: "warn",
  strict: true,
  needs: "isLedger",
  finds: "A task that is InProgress or later, and in the parent was absent, InDraft or Cancelled.",
  why: "No commit shows that a person confirmed the requirement before work began.",
  example: {
    before: ledger({ status: "InDraft" }),
    wrong: ledger({ status: "InProgress" }),
    right: ledger({ status: "InSpec" }),
  },
  *check({ comparison }) {
    for (const change of comparison.changed) {
      const { before, after } = change;
      const wasUnconfirmed = !before || before.status === "InDraft" || before.status === "Cancelled";
      if (!wasUnconfirmed || !isStarted(after.status) || !statusMoved(change)) continue;
      yield {
        ...at(after, "status"),
        message: `Task#${after.id} is ${after.status}, and was ${before?.status ?? "not in the ledger"} before`,
        fix: "Have a person confirm it, and commit it as InSpec before work starts.",
      };
    }
  },
};

export const unrecorded: ChangeRule = {
  id: "change/unrecorded",
  level: "warn",
  strict: true,
  needs: "isLedger",
  finds:
    "A confirmed task that went back to InDraft or InSpec, was cancelled or lost an open blocker, with no reason in the message's body, the work log or the task's own reason field.",
  why: "The next worker sees that the plan changed, and needs to know why.",
  example: {
    before: ledger({ status: "InProgress" }),
    wrong: { tasks: [{ id: 1, status: "Cancelled" }], message: "[Plan] Cancel the login form" },
    right: {
      tasks: [{ id: 1, status: "Cancelled" }],
      message: "[Plan] Cancel the login form\n\nSingle sign-on replaces it.",
    },
  },
  *check({ comparison, isExplained }) {
    for (const change of comparison.changed) {
      const { before, after } = change;
      const what = setback(change, comparison);
      const hasNewReason = after.data.reason && !sameValue(before?.data.reason, after.data.reason);
      if (!what || hasNewReason || isExplained(after.id)) continue;
      const fix = 'Say why in the body of the message (a second -m "…"), or in the work log.';
      yield { ...at(after, "status"), message: `Task#${after.id} ${what}, and no reason is given`, fix };
    }
  },
};

export const skippedStep: ChangeRule = {
  id: "change/skipped-step",
  level: "off",
  // The guard sees every step. The commands keep to the steps themselves, and also let an InSpec task be cancelled.
  editLevels: { command: "off", hand: "error" },
  needs: "isLedger",
  finds: "A status change that is not one step, or a new task that is not InDraft.",
  why: "For teams that commit each step. Most commit less often than a status changes, so it is off by default.",
  example: {
    before: ledger({ status: "InSpec" }),
    wrong: ledger({ status: "InReview" }),
    right: ledger({ status: "InProgress" }),
  },
  *check({ comparison }) {
    for (const change of comparison.changed) {
      const { before, after } = change;
      const open = before?.status ? STEPS[before.status] : ["InDraft"];
      if (!after.status || !statusMoved(change) || before?.status === "Done" || open.includes(after.status)) continue;
      const message = before
        ? `Task#${after.id} went from ${before.status} to ${after.status}, which is not one step`
        : `Task#${after.id} is new, and is ${after.status}`;
      yield { ...at(after, "status"), message, fix: `Set it to ${open.join(" or ")} first.` };
    }
  },
};
