import { PathSet } from "../base/path-set.js";
import { listed, shellWord, shown } from "../base/text.js";
import { statusMoved } from "../formats/dtask/compare.js";
import { taskNames } from "../formats/dtask/task.js";
import { placeIn } from "../message/read.js";
import { claimedStatus } from "../message/values.js";
import { checkpoint, completion } from "./examples.js";
import type { CommitRule } from "./rule.js";

const scoped = (status: string) => ({ tasks: [{ id: 1, status, files_modified: ["src/login.ts"] }] });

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
  *check({ message, claims, workFiles, comparison, isSquash, ledger }) {
    const [claim] = claims;
    if (!claim) return;
    const place = placeIn(message, message.header);
    const scopes = claims.map(({ id }) => ledger?.byId.get(id)?.files ?? []);
    const allowed = PathSet.of(scopes.flat());
    const outside = scopes.every(({ length }) => length > 0) ? workFiles.filter((path) => !allowed.covers(path)) : [];
    if (outside.length > 0) {
      const text = `the files_modified of ${listed(taskNames([...new Set(claims.map(({ id }) => id))]))} do not cover ${listed(outside)}`;
      yield {
        task: claim.id,
        message: text,
        fix: "Commit them with their own task, or add them to files_modified.",
        place,
      };
    }
    // A task that became Done has a rule of its own.
    const others = (isSquash ? [] : (comparison?.changed ?? []))
      .filter(
        (change) =>
          change.before && change.after.id !== claim.id && change.after.status !== "Done" && statusMoved(change),
      )
      .map(({ after }) => after.id);
    if (others.length > 0) {
      const text = `this commit of Task#${claim.id} also changes the status of ${listed(taskNames(others))}`;
      yield { task: claim.id, message: text, fix: "Commit that by itself, as: [Plan] <subject>", place };
    }
  },
};

export const leftBehind: CommitRule = {
  id: "commit/left-behind",
  level: "error",
  finds:
    "At commit time: a Done task whose files_modified have uncommitted changes, while the commit holds none of them.",
  why: "A forgotten git add marks the task as finished and leaves its code on one machine.",
  example: {
    before: scoped("InProgress"),
    wrong: { ...completion(), ...scoped("Done"), files: {}, unstaged: { "src/login.ts": "…" } },
    right: { ...completion(), ...scoped("Done") },
  },
  *check({ message, claims, workFiles, unstaged, isBookkeeping }) {
    for (const claim of claims) {
      const { id, task } = claim;
      if (!unstaged || task?.status !== "Done" || claimedStatus(claim) !== "Done" || task.files.length === 0) continue;
      const own = PathSet.of(task.files);
      if (workFiles.some((path) => own.covers(path))) continue;
      const left = unstaged().filter((path) => own.covers(path) && !isBookkeeping(path));
      if (left.length === 0) continue;
      yield {
        task: id,
        message: `Task#${id} is Done, but its changes to ${listed(left)} are not in the commit`,
        fix: `Stage them: git add -- ${left
          .slice(0, 8)
          .map((path) => shown(shellWord(path), 300))
          .join(" ")}`,
        place: placeIn(message, claim.line),
      };
    }
  },
};
