// What each clone keeps in its git directory, where a path of this machine may stand.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { removeIfEmpty, writeScript } from "../files.js";
import { FINDER, finderLines, GIT_HOOKS, type Origin, type Scripts, SHEBANG } from "./scripts.js";

/** Our folder in the git directory, for a shell at the top of any worktree. */
export const OWN_FOLDER = '"$(git rev-parse --git-common-dir)"/dtask-lint';
/** Starts the program wherever it is installed. */
export const RUNNER = `${OWN_FOLDER}/dtask-lint`;

export const ownFolder = (commonDir: string) => join(commonDir, "dtask-lint");

export function runnerScript(origin: Origin, commonDir: string): Scripts[0] {
  return [join(ownFolder(commonDir), "dtask-lint"), `${SHEBANG}${finderLines(origin)}\ndtask_lint "$@"\n`];
}

export function addRunner(origin: Origin, commonDir: string): void {
  writeScript(...runnerScript(origin, commonDir));
}

export function recordProgram({ program }: Origin, commonDir: string): void {
  writeScript(join(ownFolder(commonDir), "program"), `${program}\n`, 0o644);
}

export function removeRunner(commonDir: string): void {
  const folder = ownFolder(commonDir);
  // A refused message is the user's text, and stays.
  for (const name of ["dtask-lint", "program", "cache", "cleared.json", "undo-clear.json", FINDER, ...GIT_HOOKS])
    rmSync(join(folder, name), { recursive: true, force: true });
  removeIfEmpty(folder);
}
