import type { Repository } from "../git/repository.js";
import { ABSENT, readStatus, type Status } from "../git/worktree.js";
import { type Content, contentOnDisk, Passes } from "./passes.js";
import { type Command, type Outcome, runCommand } from "./run-command.js";

export interface Check extends Command {
  timeout: number;
}

/** A check's outcome. One that passed on the same content before has none. */
export interface Run {
  check: Check;
  outcome?: Outcome;
}

export const keyOf = ({ folder, command }: Command) => `${folder}\0${command}`;
export const hasPassed = ({ outcome }: Run) => !outcome || outcome.exitCode === 0;

/** Runs each different command once. */
export async function runChecks(repository: Repository, checks: readonly Check[]): Promise<Map<string, Run>> {
  const runs = new Map<string, Run>();
  for (const check of checks) {
    if (!runs.has(keyOf(check)))
      runs.set(keyOf(check), { check, outcome: await runCommand(repository.root, check, check.timeout) });
  }
  return runs;
}

interface Options {
  /** Task lists and logs, which no check depends on. */
  isAside: (path: string) => boolean;
  /** What is being committed. A pass on just that needs no look at the disk. */
  committed?: Content;
  ignoresPasses?: boolean;
}

/** Runs the checks that have not passed on this content. `unstaged` names the files in which the disk and the index differ. */
export async function runUnlessPassed(
  repository: Repository,
  checks: readonly Check[],
  { isAside, committed, ignoresPasses }: Options,
): Promise<{ runs: Map<string, Run>; unstaged: string[] }> {
  const passes = new Passes(repository, isAside);
  const runs = new Map<string, Run>(checks.map((check) => [keyOf(check), { check }]));
  let missing = [...runs.keys()];
  if (committed) missing = passes.missing(committed, missing);
  if (missing.length === 0) return { runs, unstaged: [] };

  const scan = (): Status => {
    const { head, paths } = readStatus(repository);
    return { head, paths: paths.filter(({ path }) => !isAside(path)) };
  };
  const before = scan();
  const content = contentOnDisk(repository, before);
  if (content && !ignoresPasses) missing = passes.missing(content, missing);
  let status = before;
  if (missing.length > 0) {
    const fresh = await runChecks(
      repository,
      checks.filter((check) => missing.includes(keyOf(check))),
    );
    for (const [key, run] of fresh) runs.set(key, run);
    // New files are taken for what the checks wrote. Any other change leaves open what they passed on.
    const known = new Set(before.paths.map(({ path }) => path));
    const { head, paths } = scan();
    status = { head, paths: paths.filter(({ path, inHead }) => known.has(path) || inHead !== ABSENT) };
    const after = content && contentOnDisk(repository, status);
    const passed = missing.filter((key) => hasPassed(fresh.get(key) as Run));
    const failed = missing.filter((key) => !passed.includes(key));
    passes.record(after && passes.isSame(content, after) ? content : undefined, passed, failed);
  }
  return { runs, unstaged: status.paths.filter(({ diskMode }) => diskMode !== undefined).map(({ path }) => path) };
}
