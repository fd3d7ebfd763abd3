import type { Repository } from "../git/repository.js";
import { ABSENT, type GitStatus, type PathStatus, readStatus } from "../git/worktree.js";
import type { Check } from "../model/checks.js";
import { checkKey } from "../model/checks.js";
import { type Content, contentOnDisk, Passes } from "./passes.js";
import type { Outcome } from "./run-command.js";

/** A check with its outcome. One that had passed on the same content has none. */
export interface Run {
  check: Check;
  outcome?: Outcome;
}

export interface Runs {
  runs: Run[];
  /** The files that were not as in HEAD, if the disk was looked at. */
  changed: PathStatus[];
}

export const hasPassed = ({ outcome }: Run) => !outcome || outcome.exitCode === 0;
export const distinct = (checks: readonly Check[]) => [
  ...new Map(checks.map((each) => [checkKey(each), each])).values(),
];

/** Runs each different command once. */
export async function runChecks(root: string, checks: readonly Check[], timeout: number): Promise<Run[]> {
  const { runCommand } = await import("./run-command.js");
  const runs: Run[] = [];
  for (const check of distinct(checks)) runs.push({ check, outcome: await runCommand(root, check, timeout) });
  return runs;
}

interface Options {
  timeout: number;
  /** A change to such a file leaves a pass standing. */
  isRecord: (path: string) => boolean;
  /** What is being committed. A pass on just that needs no look at the disk. */
  committed?: Content;
  ignoresPasses?: boolean;
}

/** Runs the checks that have not passed on this content, and remembers those that do. */
export async function runUnlessPassed(repository: Repository, all: readonly Check[], options: Options): Promise<Runs> {
  const { timeout, isRecord, committed, ignoresPasses } = options;
  const passes = new Passes(repository, isRecord);
  const checks = distinct(all);
  const remembered = () => checks.filter((check) => !missing.includes(checkKey(check))).map((check) => ({ check }));
  const scan = (): GitStatus => {
    const { head, paths } = readStatus(repository);
    return { head, paths: paths.filter(({ path }) => !isRecord(path)) };
  };
  let missing = checks.map(checkKey);
  if (committed) missing = passes.missing(committed, missing);
  if (missing.length === 0) return { runs: remembered(), changed: [] };

  const before = scan();
  const content = contentOnDisk(repository, before);
  if (content && !ignoresPasses) missing = passes.missing(content, missing);
  if (missing.length === 0) return { runs: remembered(), changed: before.paths };

  const runs = await runChecks(
    repository.root,
    checks.filter((check) => missing.includes(checkKey(check))),
    timeout,
  );
  // New files are taken for what the checks wrote. Any other change leaves open what they passed on.
  const known = new Set(before.paths.map(({ path }) => path));
  const { head, paths } = scan();
  const changed = paths.filter(({ path, inHead }) => known.has(path) || inHead !== ABSENT);
  const after = content && contentOnDisk(repository, { head, paths: changed });
  const keysOf = (passed: boolean) =>
    runs.filter((run) => hasPassed(run) === passed).map(({ check }) => checkKey(check));
  passes.record(after && passes.isSame(content, after) ? content : undefined, keysOf(true), keysOf(false));
  return { runs: [...remembered(), ...runs], changed };
}
