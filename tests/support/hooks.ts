import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { addHooks } from "../../src/install/hooks/hook-folder.js";
import { addRunner, recordProgram } from "../../src/install/hooks/runner.js";
import { DRIVER_KEY, DRIVER_LINE, driverAttributes } from "../../src/install/merge-driver.js";

export const PROJECT = fileURLToPath(new URL("../..", import.meta.url));
export const CLI = join(PROJECT, "dist", "cli.cjs");

/** Puts init's plain hooks and merge driver into a repository, and changes no file of its worktree. */
export function installHooks(repo) {
  const gitDir = join(repo.root, ".git");
  const origin = { program: CLI, packageFolder: undefined };
  addHooks(origin, { path: join(gitDir, "hooks"), isHusky: false });
  addRunner(origin, gitDir);
  recordProgram(origin, gitDir);
  repo.write(".git/info/attributes", driverAttributes(repo.ledger));
  repo.git("config", DRIVER_KEY, DRIVER_LINE);
}
