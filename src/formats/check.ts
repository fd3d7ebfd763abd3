import { PastLimit } from "../base/limits.js";
import { shown } from "../base/text.js";
import { groupBy } from "../base/values.js";
import type { Snapshot } from "../snapshot/snapshot.js";
import { type Fault, isPlan, type Plan, type PlanFormat, type PlanKind, type Version } from "./format.js";
import { settingOf } from "./kinds.js";
import type { PlanCheck, PlanRequest } from "./request.js";

const byRule = (faults: readonly Fault[]) => groupBy(faults, ({ rule }) => rule);
const identityOf = ({ rule, field }: Fault) => `${rule.id} ${field}`;

/** An earlier version past a limit counts as absent, or no commit could mend it. */
async function readEarlier(format: PlanFormat, version: Version, key: string): Promise<Plan | undefined> {
  try {
    const read = await format.read(version, key);
    return isPlan(read) ? read : undefined;
  } catch (error) {
    if (error instanceof PastLimit) return undefined;
    throw error;
  }
}

/**
 * A fault against one parent is no fault if another parent brought it in: the fault is absent against that parent, and
 * present against what both started from.
 */
function ownDamage(againstParents: Fault[][], againstBases: Fault[][]): Fault[] {
  const identities = (lists: Fault[][]) => lists.map((faults) => new Set(faults.map(identityOf)));
  const [parents, bases] = [identities(againstParents), identities(againstBases)];
  const isOwn = (id: string) =>
    parents.every((side) => side.has(id)) || (bases.length > 0 && !bases.some((base) => base.has(id)));
  return againstParents.flatMap((faults, index) =>
    faults.filter((fault) => {
      const id = identityOf(fault);
      return isOwn(id) && parents.findIndex((side) => side.has(id)) === index;
    }),
  );
}

/** Judges one format's plans, and adds to `result`. `named` are the keys to read, if the request's paths do not decide. */
export async function checkKind(
  kind: PlanKind,
  request: PlanRequest,
  result: PlanCheck,
  named?: string[],
): Promise<void> {
  const setting = settingOf(kind, request.config);
  const versionOf = (snapshot: Snapshot): Version => ({ snapshot, setting });
  const [now, parents, origin] = [versionOf(request.after), request.earlier.map(versionOf), request.origin?.()];
  const paths = [...new Set([...(request.paths ?? []), ...(origin?.paths ?? [])])];
  const owned = paths.filter((path) => kind.owns(path, setting));
  if (!named && request.paths && owned.length === 0) return;
  const format = await kind.load();
  const keys = named ?? (request.paths ? await format.touched(owned, now, parents) : await format.all(now));

  const plans: { after: Plan | undefined; before: (Plan | undefined)[] }[] = [];
  for (const key of new Set(keys)) {
    const read = await format.read(now, key);
    if (read && !isPlan(read) && !result.notes.includes(read.note)) result.notes.push(read.note);
    const after = isPlan(read) ? read : undefined;
    if (after?.faults.length === 0 && format.needsEarlier?.(after) === false) {
      plans.push({ after, before: [] });
      continue;
    }
    const faultsAgainst = async (versions: Version[]) => {
      const lists: Fault[][] = [];
      for (const before of versions) {
        const plan = await readEarlier(format, before, key);
        lists.push(plan ? await format.compare(plan, after, { before, now, paths, isMerge: parents.length > 1 }) : []);
      }
      return lists;
    };
    const againstParents = await faultsAgainst(parents);
    const isClean = againstParents.every((faults) => faults.length === 0);
    const damage = isClean ? [] : ownDamage(againstParents, await faultsAgainst(origin?.bases.map(versionOf) ?? []));
    for (const [rule, problems] of byRule(damage)) result.changes.push({ rule, problems });
    plans.push({ after, before: await Promise.all(parents.map((parent) => readEarlier(format, parent, key))) });
  }

  // A plan that is new may be one that was renamed, with its old faults.
  const departed = parents.map((_, side) =>
    plans.flatMap(({ after, before }) => (after ? [] : (before[side]?.faults ?? []))),
  );
  for (const { after, before } of plans) {
    for (const [rule, faults] of byRule(after?.faults ?? [])) {
      const earlier = before.map((plan, side) =>
        (plan?.faults ?? departed[side] ?? []).filter((old) => old.rule === rule),
      );
      result.states.push({ rule, now: faults, earlier });
    }
  }
  const count = plans.filter(({ after }) => after).length;
  result.count += count;
  if (request.paths) return;
  const isInUse = count > 0 || ((await format.hasTraces?.(now)) ?? false);
  result.isInUse ||= isInUse;
  if (!isInUse && setting !== undefined)
    result.notes.push(`plans.${kind.name} is ${shown(setting)}, where there is no such plan`);
}
