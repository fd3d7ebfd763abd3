import { PathSet } from "../base/path-set.js";
import { listed } from "../base/text.js";
import { placeIn } from "../message/read.js";
import { statusMoved } from "../model/compare.js";
import { checkpoint, scoped } from "./examples.js";
import type { CommitRule } from "./rule.js";

export const scope: CommitRule = {
  id: "commit/scope",
  level: "warn",
  strict: true,
  finds:
    "A changed file outside the task's files_modified, if it lists any, bookkeeping files aside; a change to another task's status.",
  why: "Changes that ride along with a task escape that task's review.",
  example: {
    before: scoped("InProgress"),
    wrong: { ...checkpoint, files: { "src/billing.ts": "…" } },
    right: checkpoint,
  },
  *check({ message, claims, workFiles, comparisonOf, isSquash, isMerge }) {
    const [claim] = claims;
    if (!claim || isMerge) return;
    const names = (ids: string[]) => listed([...new Set(ids)].map((id) => `Task#${id}`));
    const place = placeIn(message, message.header);
    const scopes = claims.map(({ id, list }) => list?.byId.get(id)?.files ?? []);
    const allowed = PathSet.of(scopes.flat());
    const outside = scopes.every(({ length }) => length > 0) ? workFiles.filter((path) => !allowed.covers(path)) : [];
    if (outside.length > 0) {
      const text = `the files_modified of ${names(claims.map(({ id }) => id))} do not cover ${listed(outside)}`;
      yield {
        task: claim.id,
        message: text,
        // A closed task's files_modified is locked.
        fix: `Commit them with their own task${claim.kind === "follow-up" ? "" : ", or add them to files_modified"}.`,
        place,
      };
    }
    // A task that became Done has a rule of its own.
    const others = (isSquash ? [] : (comparisonOf(claim.list)?.changed ?? []))
      .filter(
        (change) =>
          change.before &&
          !claims.some(({ id }) => id === change.after.id) &&
          change.after.status !== "Done" &&
          statusMoved(change),
      )
      .map(({ after }) => after.id);
    if (others.length > 0) {
      const text = `this commit of Task#${claim.id} also changes the status of ${names(others)}`;
      yield { task: claim.id, message: text, fix: "Commit that by itself, as: [Plan] <subject>", place };
    }
  },
};
