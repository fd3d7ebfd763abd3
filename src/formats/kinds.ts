import type { Config } from "../config/config.js";
import { control } from "./control/kind.js";
import { features } from "./features/kind.js";
import type { PlanKind } from "./format.js";
import { rune } from "./rune/kind.js";
import { spec } from "./spec/kind.js";

/** Every format, in the order in which the commands try them. */
export const KINDS: readonly PlanKind[] = [rune, features, spec, control];

export function kindsOn({ plans }: Config): PlanKind[] {
  return KINDS.filter(({ name }) => plans[name] !== false);
}

export function settingOf({ name }: PlanKind, { plans }: Config): string | undefined {
  const path = plans[name] || undefined;
  return path === "." ? "" : path;
}
