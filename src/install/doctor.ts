import { existsSync } from "node:fs";
import { join } from "node:path";
import { mergeDriverOf, readSetting } from "../git/survey.js";
import { commitlintProblems } from "./commitlint.js";
import { INIT } from "./hook-problems.js";
import { currentManager, type Manager } from "./manager.js";
import { DRIVER_KEY, DRIVER_NAME } from "./merge-driver.js";
import { readProject } from "./read-project.js";
import { ownFolder } from "./runner.js";
import { scriptProblems } from "./script-problems.js";
import { beginSetup, type Problem, type Setup } from "./setup.js";

export interface Diagnosis {
  worktree: string;
  manager: Manager["kind"];
  problems: Problem[];
}

async function driverProblems({ root, repository }: Setup, ledgers: readonly string[]): Promise<Problem[]> {
  const isSet =
    (await readSetting(root, DRIVER_KEY)) && existsSync(join(ownFolder(repository.commonDir), "dtask-lint"));
  const drivers = await Promise.all(ledgers.map((path) => isSet && mergeDriverOf(root, path)));
  return ledgers
    .filter((_, index) => drivers[index] !== DRIVER_NAME)
    .map((path) => ({ message: `the merge driver is not set up for ${path}`, fix: INIT }));
}

/** What keeps the hooks and the merge driver from doing their work in a worktree. */
export async function diagnose(worktree: string, program: string): Promise<Diagnosis> {
  const setup = await beginSetup(worktree, program);
  const manager = await currentManager(setup);
  const { context, disk } = await readProject(setup).finally(() => setup.repository.objects.close());
  const ledgers = disk.ledgers.map(({ path }) => path);
  const problems = [
    ...(await scriptProblems(setup, manager)),
    ...commitlintProblems(setup, manager, context.config, ledgers.length > 0 || context.config.ledger !== undefined),
    ...(await driverProblems(setup, ledgers)),
  ];
  return { worktree, manager: manager.kind, problems };
}
