import { CannotCheck } from "../base/errors.js";
import type { PlanName } from "../config/config.js";
import type { Site } from "./site.js";
import type { TaskSource } from "./source.js";

export const SOURCE_NAMES = ["dtask", "rune", "features", "spec", "control"] as const;

/** The source that `wanted` names; else the ledger; else the first plan format in use. */
export async function findSource(site: Site, wanted?: PlanName | "dtask"): Promise<TaskSource> {
  const source =
    wanted === "dtask" ? undefined : await (await import("./plan-sources.js")).findPlanSource(site, site, wanted);
  if (source) return source;
  throw new CannotCheck(`there is no ${wanted ?? "ledger or"} plan here`, "See dtask-lint init --help.");
}
