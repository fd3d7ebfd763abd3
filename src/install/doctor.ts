import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { contextFor } from "../facts/context.js";
import { readState } from "../facts/state.js";
import { findRepository, type Repository, readSettings } from "../git/repository.js";
import { mergeDriverOf } from "../git/survey.js";
import { DiskSnapshot, pathFromRoot } from "../snapshot/disk.js";
import { hookProblems, INIT, type Problems } from "./hook-problems.js";
import { currentManager, type Manager } from "./manager.js";
import { DRIVER_KEY, DRIVER_NAME } from "./merge-driver.js";
import { lefthookFolder } from "./other-managers.js";
import { ownFolder } from "./runner.js";
import { FINDER } from "./scripts.js";

export interface Diagnosis {
  worktree: string;
  manager: Manager["kind"];
  problems: { message: string; fix: string }[];
}

function finderOf({ root, commonDir }: Repository, manager: Manager): string | undefined {
  if (manager.kind === "husky") return join(root, manager.folder, FINDER);
  if (manager.kind === "lefthook") return join(root, lefthookFolder(root, manager.config), FINDER);
  if (manager.kind === "pre-commit") return undefined;
  return join(manager.kind === "plain" ? manager.hooks : ownFolder(commonDir), FINDER);
}

/** Starts the program the way the hooks do. */
function* programProblems(repository: Repository, manager: Manager): Problems {
  const finder = finderOf(repository, manager);
  if (finder === undefined) return;
  if (!existsSync(finder))
    return yield { message: `${pathFromRoot(repository.root, finder) ?? finder} is missing`, fix: INIT };
  const { status, stderr } = spawnSync("sh", ["-c", '. "$0"; dtask_lint --version', finder], {
    cwd: repository.root,
    encoding: "utf8",
  });
  // Without sh on the PATH, as on Windows, there is nothing to try.
  if (!status) return;
  const [message = "", fix = ""] = stderr.split("\n").map((line) => line.replace("dtask-lint: ", "").trim());
  yield status === 127 && fix ? { message, fix } : { message: `the program does not start: ${message}`, fix: INIT };
}

async function driverProblems(repository: Repository): Promise<Problems> {
  const { root, commonDir } = repository;
  const disk = new DiskSnapshot(root);
  const { ledger } = await readState(await contextFor(repository, disk), disk);
  const isSet = readSettings(repository, DRIVER_KEY).size > 0 && existsSync(join(ownFolder(commonDir), "dtask-lint"));
  if (!ledger || (isSet && (await mergeDriverOf(root, ledger.path)) === DRIVER_NAME)) return [];
  return [{ message: `the merge driver is not set up for ${ledger.path}`, fix: INIT }];
}

/** What keeps the hooks and the merge driver from running in a worktree. */
export async function diagnose(worktree: string): Promise<Diagnosis> {
  const repository = findRepository(worktree) as Repository;
  const manager = await currentManager({ root: worktree, repository });
  const ofHooks = [...hookProblems(worktree, manager)];
  const ofProgram = ofHooks.length > 0 ? [] : programProblems(repository, manager);
  return {
    worktree,
    manager: manager.kind,
    problems: [...ofHooks, ...ofProgram, ...(await driverProblems(repository))],
  };
}
