import { CannotCheck } from "../base/errors.js";
import type { PlanName } from "../config/config.js";
import { readDisk, type Site } from "./context.js";
import { ledgerSource } from "./ledger-source.js";
import { requireLedger } from "./parsed-ledger.js";
import type { TaskSource } from "./source.js";

export const SOURCE_NAMES = ["dtask", "rune", "features", "spec", "control"] as const;

export async function planSource(site: Site, wanted?: PlanName): Promise<TaskSource | undefined> {
  return (await import("./plan-sources.js")).findPlanSource(site, site, wanted);
}

/** The source that `wanted` names; else the ledger; else the first plan format in use. */
export async function findSource(site: Site, wanted?: PlanName | "dtask"): Promise<TaskSource> {
  if (wanted === undefined || wanted === "dtask") {
    const state = await readDisk(site);
    const plan = state.ledger || wanted ? undefined : await planSource(site);
    return plan ?? ledgerSource(site, requireLedger(site, state));
  }
  const source = await planSource(site, wanted);
  if (source) return source;
  throw new CannotCheck(
    `there is no ${wanted} plan here`,
    "Leave --plan out, or give its path under plans: in the config.",
  );
}
