import type { Context } from "../check/context.js";
import type { PlanName } from "../config/config.js";
import type { Workplace } from "../edit/write.js";
import type { TaskSource } from "./source.js";

/** The plan format that `wanted` names, or else the first that this folder uses. */
export async function findPlanSource(
  _workplace: Workplace,
  _context: Context,
  _wanted?: PlanName,
): Promise<TaskSource | undefined> {
  return undefined;
}
