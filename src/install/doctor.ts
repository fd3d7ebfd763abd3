import type { Problem } from "../base/rule.js";
import { commitlintProblems } from "./commitlint.js";
import { currentManager, type Manager } from "./hooks/manager.js";
import { scriptProblems } from "./hooks/script-problems.js";
import { driverProblems } from "./merge-driver.js";
import { readProject } from "./project/read-project.js";
import { beginSetup } from "./setup.js";

export interface Diagnosis {
  worktree: string;
  manager: Manager["kind"];
  problems: Problem[];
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
