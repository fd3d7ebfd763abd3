import { counted, listed, shown } from "../../base/text.js";
import { groupBy, isRecord } from "../../base/values.js";
import { placeOf } from "../../document/document.js";
import { sameData } from "../../document/same-data.js";
import { atTop } from "../files.js";
import type { Change, Fault } from "../format.js";
import { DEPENDENCY_KEYS, type Feature, idFrom, labelOf } from "./feature.js";
import type { FeatureList } from "./list.js";
import { duplicateId, locked as rule } from "./rules.js";

type KeyOf = (feature: Feature) => string | undefined;

const sortedKeys = (_: string, value: unknown) =>
  isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
const spelling = (value: unknown) => JSON.stringify(value, sortedKeys);

/** From the surest sign that two features are one, to the least sure. */
const SIGNS: KeyOf[] = [
  // As written, which is quick to spell and leaves few for the others.
  ({ data }) => JSON.stringify({ ...data, passes: undefined }),
  ({ data }) => spelling({ ...data, passes: undefined }),
  ({ id, data }) => spelling([id, data.description]),
  ({ data }) => idFrom(data.description),
  ({ id }) => id,
];

/** Each earlier feature with what it is now, if it is still there. */
function pairUp(before: Feature[], after: Feature[]): Map<Feature, Feature> {
  const pairs = new Map<Feature, Feature>();
  for (const keyOf of SIGNS) {
    const taken = new Set(pairs.values());
    const spare = groupBy(after.filter((feature) => !taken.has(feature)).reverse(), keyOf);
    spare.delete(undefined);
    for (const old of before) {
      const match = pairs.has(old) ? undefined : spare.get(keyOf(old))?.pop();
      if (match) pairs.set(old, match);
    }
  }
  return pairs;
}

/** The dependencies that a repair may drop or point elsewhere: unknown, in a cycle, or on an id that collided. */
function looseLinks({ byName, cycles }: FeatureList, collided: Set<string | undefined>) {
  const cycleOf = new Map(cycles.flatMap((cycle) => [...cycle.members].map((name) => [name, cycle] as const)));
  return (from: Feature, to: string) =>
    !byName.has(to) || collided.has(to) || cycleOf.get(from.name)?.members.has(to) === true;
}

function changedKeys(old: Feature, now: Feature, isLoose: (from: Feature, to: string) => boolean): string[] {
  if (sameData(old.data, now.data)) return [];
  const free = new Set(["passes", ...old.slips.flatMap(({ keys }) => keys)]);
  const kept = new Set(now.dependencies.map(({ name }) => name));
  const dropped = old.dependencies.filter(({ name }) => !kept.has(name));
  if (dropped.length > 0 && dropped.every(({ name }) => isLoose(old, name)) && kept.size <= old.dependencies.length)
    for (const key of DEPENDENCY_KEYS) free.add(key);
  const keys = [...new Set([...Object.keys(old.data), ...Object.keys(now.data)])];
  return keys.filter((key) => !free.has(key) && spelling(old.data[key]) !== spelling(now.data[key]));
}

export function lockFaults(before: FeatureList, after: FeatureList | undefined, { isMerge }: Change): Fault[] {
  const { path } = before.source;
  if (before.features.length === 0) return [];
  if (!after) {
    const message = `${shown(path)} no longer holds its ${counted(before.features.length, "feature")}`;
    return [{ rule, message, fix: 'Restore the list, each feature with its "passes".', field: "list", ...atTop(path) }];
  }
  const { document } = after;
  if (!document) return [];

  const pairs = pairUp(before.features, after.features);
  const collided = new Set(before.faults.filter((fault) => fault.rule === duplicateId).map(({ field }) => field));
  // Two branches gave one id to two features, and the merge keeps both.
  for (const [{ id }, now] of isMerge ? pairs : []) if (id && id !== now.id && after.byName.has(id)) collided.add(id);
  const isLoose = looseLinks(before, collided);
  return before.features.flatMap((old) => {
    const now = pairs.get(old);
    if (!now) {
      const fix = 'Put it back, in the same words. A feature that is not done stays, with "passes": false.';
      const message = `${labelOf(old)} was removed`;
      return old.name === "" ? [] : { rule, message, fix, field: old.name, ...atTop(after.source.path) };
    }
    const keys = changedKeys(old, now, isLoose).filter((key) => key !== "id" || !collided.has(old.id));
    if (keys.length === 0) return [];
    return {
      rule,
      message: `${labelOf(old)}: ${listed(keys.map((key) => `"${key}"`))} changed, but only "passes" may`,
      fix: "Restore it. Add a new feature for a new requirement.",
      field: `${old.name} ${keys}`,
      place: () => placeOf(document, [...now.path, keys[0] ?? ""]),
    };
  });
}
