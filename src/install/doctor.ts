import { existsSync } from "node:fs";
import { join } from "node:path";
import { contextFor } from "../facts/context.js";
import { readVersion } from "../facts/version.js";
import type { Repository } from "../git/repository.js";
import { mergeDriverOf, readSetting } from "../git/survey.js";
import { DiskSnapshot } from "../snapshot/disk.js";
import { INIT } from "./hook-problems.js";
import { currentManager, type Manager } from "./manager.js";
import { DRIVER_KEY, DRIVER_NAME } from "./merge-driver.js";
import { ownFolder } from "./runner.js";
import { scriptProblems } from "./script-problems.js";
import { beginSetup, type Problem } from "./setup.js";

export interface Diagnosis {
  worktree: string;
  manager: Manager["kind"];
  problems: Problem[];
}

async function driverProblems(repository: Repository): Promise<Problem[]> {
  const { root, commonDir } = repository;
  const disk = new DiskSnapshot(root);
  const {
    ledgers: [ledger],
  } = await readVersion(await contextFor(repository, disk), disk);
  const isSet = (await readSetting(root, DRIVER_KEY)) && existsSync(join(ownFolder(commonDir), "dtask-lint"));
  if (!ledger || (isSet && (await mergeDriverOf(root, ledger.path)) === DRIVER_NAME)) return [];
  return [{ message: `the merge driver is not set up for ${ledger.path}`, fix: INIT }];
}

/** What keeps the hooks and the merge driver from running in a worktree. */
export async function diagnose(worktree: string, program: string): Promise<Diagnosis> {
  const setup = await beginSetup(worktree, program);
  const manager = await currentManager(setup);
  const problems = [...(await scriptProblems(setup, manager)), ...(await driverProblems(setup.repository))];
  return { worktree, manager: manager.kind, problems };
}
