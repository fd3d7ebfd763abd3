import { once } from "../base/values.js";
import { type Config, levelOf } from "../config/config.js";
import { type Change, parentIds } from "../facts/change.js";
import type { Context } from "../facts/context.js";
import { checkPlans, type PlanCheck } from "../formats/index.js";
import { changedPaths, mergeBases } from "../git/commits.js";
import { GitSnapshot } from "../snapshot/git.js";
import type { ListProblem } from "./lists.js";
import { newProblems } from "./problems.js";

export function planProblems(config: Config, { states }: PlanCheck): ListProblem[] {
  return states.flatMap(({ rule, now, earlier }) => {
    const added = new Set(newProblems(now, earlier));
    return levelOf(rule, config) === "off" ? [] : now.map((each) => ({ ...each, rule, isOld: !added.has(each) }));
  });
}

/** The formats that are not adapters yet. */
export async function judgePlans({ config, repository }: Context, change: Change, isRevert: boolean) {
  const [first, ...others] = parentIds(change);
  const origin =
    repository && first !== undefined && others.length > 0
      ? once(() => {
          const sides = others.map((id) => ({ id, parents: mergeBases(repository, first, [id]) }));
          const bases = sides.flatMap((side) => side.parents).map((id) => GitSnapshot.of(repository.objects, id));
          return { bases, paths: changedPaths(repository, sides) };
        })
      : undefined;
  const earlier = change.parents.map(({ snapshot }) => snapshot);
  const plans = await checkPlans({ config, after: change.after.snapshot, earlier, paths: change.files ?? [], origin });
  const all = planProblems(config, plans);
  const blamed = all.filter(({ isOld }) => !isOld);
  const ofChange = plans.changes
    .filter(({ rule }) => levelOf(rule, config) !== "off" && !isRevert)
    .flatMap(({ rule, problems }) => problems.map((problem) => ({ ...problem, rule })));
  return { blamed, older: all.length - blamed.length, ofChange, notes: plans.notes };
}
