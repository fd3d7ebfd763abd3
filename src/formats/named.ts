import { resolve, sep } from "node:path";
import { nameOf } from "../base/paths.js";
import type { Config } from "../config/config.js";
import type { Format } from "./adapter.js";
import { PLAN_FORMATS, pathSetting } from "./registry.js";

export interface NamedPlan {
  format: Format;
  setting: string | undefined;
  /** The project that the file belongs to, and its path from there. */
  root: string;
  path: string;
}

/** A file that is given by name is known by that name, wherever it lies and whatever folder we are in. */
export function namedPlan(place: { root: string; path: string }, config: Config): NamedPlan | undefined {
  if (config.ledger?.includes(place.path)) return undefined;
  const inPlace = (format: Format) => ({ ...place, format, setting: pathSetting(format, config) });
  const owner = PLAN_FORMATS.find((format) => format.owns(place.path, pathSetting(format, config)));
  if (owner) return inPlace(owner);
  const whole = resolve(place.root, place.path).replaceAll(sep, "/");
  const inUsualFolder = PLAN_FORMATS.flatMap((format) => {
    const at = format.usualFolder === undefined ? -1 : whole.lastIndexOf(`/${format.usualFolder}/`);
    const [root, path] = [whole.slice(0, at + 1), whole.slice(at + 1)];
    return at >= 0 && format.owns(path, undefined) ? { format, setting: undefined, root, path } : [];
  });
  // The longest path tells most: `.kiro/specs/…` is not Spec Kit's `specs/…`.
  if (inUsualFolder.length > 0) return inUsualFolder.sort((a, b) => b.path.length - a.path.length)[0];
  const format = PLAN_FORMATS.find(({ fileName }) => fileName?.test(nameOf(place.path)));
  return format && inPlace(format);
}
