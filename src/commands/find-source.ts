import { CannotCheck } from "../base/errors.js";
import type { PlanName } from "../config/config.js";
import type { Context } from "../facts/context.js";
import { readDisk } from "./context.js";
import { ledgerSource } from "./ledger-source.js";
import { requireLedger } from "./parsed-ledger.js";
import type { TaskSource } from "./source.js";

export const SOURCE_NAMES = ["dtask", "rune", "features", "spec", "control"] as const;

export async function planSource(context: Context, wanted?: PlanName): Promise<TaskSource | undefined> {
  return (await import("./plan-sources.js")).findPlanSource(context, context, wanted);
}

/** The source that `wanted` names; else the ledger; else the first plan format in use. */
export async function findSource(context: Context, wanted?: PlanName | "dtask"): Promise<TaskSource> {
  if (wanted === undefined || wanted === "dtask") {
    const version = await readDisk(context);
    const plan = version.ledgers.length > 0 || wanted ? undefined : await planSource(context);
    return plan ?? ledgerSource(context, requireLedger(context, version));
  }
  const source = await planSource(context, wanted);
  if (source) return source;
  throw new CannotCheck(
    `there is no ${wanted} plan here`,
    "Leave --plan out, or give its path under plans: in the config.",
  );
}
