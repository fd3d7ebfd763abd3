import { once } from "../base/values.js";
import type { PlanRequest } from "../formats/request.js";
import { changedPaths, mergeBases } from "../git/commits.js";
import { GitSnapshot } from "../snapshot/git.js";
import type { Context } from "./context.js";
import type { State } from "./state.js";

/** Undefined unless `parents` are a merge's. Git is asked only if a plan needs the answer. */
export function mergeOrigin({ repository }: Context, parents: readonly State[]): PlanRequest["origin"] {
  const [first, ...others] = parents.flatMap(({ commit }) => commit ?? []);
  if (!repository || first === undefined || others.length === 0) return undefined;
  return once(() => {
    const sides = others.map((id) => ({ id, parents: mergeBases(repository, first, [id]) }));
    return {
      bases: sides.flatMap((side) => side.parents).map((id) => GitSnapshot.of(repository.objects, id)),
      paths: changedPaths(repository, sides),
    };
  });
}
