import { resolve, sep } from "node:path";
import type { Config } from "../config/config.js";
import { nameOf } from "../snapshot/snapshot.js";
import type { PlanKind } from "./format.js";
import { KINDS, settingOf } from "./kinds.js";

export interface NamedPlan {
  kind: PlanKind;
  /** The project that the file belongs to, and its path from there. */
  root: string;
  path: string;
  config: Config;
}

/** A file that is given by name is known by that name, wherever it lies and whatever folder we are in. */
export function namedPlan(place: { root: string; path: string }, config: Config): NamedPlan | undefined {
  if (config.ledger?.includes(place.path)) return undefined;
  const owner = KINDS.find((kind) => kind.owns(place.path, settingOf(kind, config)));
  if (owner) return { ...place, kind: owner, config };
  const whole = resolve(place.root, place.path).replaceAll(sep, "/");
  for (const kind of KINDS) {
    const at = kind.usualFolder === undefined ? -1 : whole.lastIndexOf(`/${kind.usualFolder}/`);
    const path = whole.slice(at + 1);
    if (at >= 0 && kind.owns(path, undefined))
      return { kind, root: whole.slice(0, at + 1), path, config: { ...config, plans: {} } };
  }
  const kind = KINDS.find(({ fileName }) => fileName.test(nameOf(place.path)));
  return kind && { ...place, kind, config };
}
