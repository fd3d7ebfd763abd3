import { PathSet } from "../base/path-set.js";
import { listed, shellWord, shown } from "../base/text.js";
import { placeIn } from "../message/read.js";
import { claimedStatus } from "../message/values.js";
import { completion, scoped, working } from "./examples.js";
import type { CommitFacts, CommitRule, TaskClaim } from "./rule.js";

const MOST_PATHS = 8;

const finishes = (claim: TaskClaim) => claim.task?.status === "Done" && claimedStatus(claim) === "Done";

function stageThem(paths: readonly string[]): string {
  const words = paths.map((path) => shown(shellWord(path), 300));
  return `Stage them: git add ${paths.length > MOST_PATHS ? "-A" : `-- ${words.join(" ")}`}`;
}

/** The unstaged changes to a task's own files, if the commit holds none of them. */
function ownFilesLeft({ workFiles, unstaged, isBookkeeping }: CommitFacts, { task }: TaskClaim): string[] {
  if (!unstaged || !task?.files.length) return [];
  const own = PathSet.of(task.files);
  if (workFiles.some((path) => own.covers(path))) return [];
  return unstaged().filter((path) => own.covers(path) && !isBookkeeping(path));
}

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
  *check(commit) {
    for (const claim of commit.claims.filter(finishes)) {
      const left = ownFilesLeft(commit, claim);
      if (left.length === 0) continue;
      const message = `Task#${claim.id} is Done, but its changes to ${listed(left)} are not in the commit`;
      yield { task: claim.id, message, fix: stageThem(left), place: placeIn(commit.message, claim.line) };
    }
  },
};

export const noWork: CommitRule = {
  id: "commit/no-work",
  level: "warn",
  finds:
    "A Done task whose commits change nothing but bookkeeping files. Under untagged: reject it is an error at commit time, while new or changed files lie unstaged.",
  why: "git commit -a leaves new files out, so the task is marked finished without its code.",
  example: { before: working, wrong: { ...completion(), files: {} }, right: completion() },
  *check(commit) {
    const { config, workFiles, unstaged, isBookkeeping } = commit;
    for (const claim of workFiles.length > 0 ? [] : commit.claims.filter(finishes)) {
      const { lines, isPartial } = commit.workOn(claim);
      const isFinishedHere = commit.finished.some(({ task }) => task === claim.task);
      if (!isFinishedHere || isPartial || ![...lines.keys()].every(isBookkeeping)) continue;
      if (ownFilesLeft(commit, claim).length > 0) continue;
      const left = config.untagged === "reject" ? (unstaged?.().filter((path) => !isBookkeeping(path)) ?? []) : [];
      const message = `Task#${claim.id} is Done, but its commits change only bookkeeping files`;
      const common = { task: claim.id, place: placeIn(commit.message, claim.line) };
      if (left.length === 0) yield { ...common, message, fix: "Check that its work is committed." };
      else {
        const fix = `${stageThem(left)}\nIf they are not this task's, set them aside (git stash --keep-index --include-untracked), commit, and take them back (git stash pop).`;
        yield {
          ...common,
          message: `${message}, and ${listed(left)} ${left.length === 1 ? "is" : "are"} not staged`,
          fix,
          severity: "error",
        };
      }
    }
  },
};
