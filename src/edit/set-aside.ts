import { existsSync, readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { Repository } from "../git/repository.js";

function isOwnProcess(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** The pre-commit framework and prek keep their old patches. A patch's name ends in the id of the process that made it. */
function frameworkPatches(): string[] {
  const { PRE_COMMIT, PRE_COMMIT_HOME, PREK_HOME, XDG_CACHE_HOME } = process.env;
  if (PRE_COMMIT !== "1") return [];
  const cache = XDG_CACHE_HOME || join(homedir(), ".cache");
  const folders = [PRE_COMMIT_HOME || join(cache, "pre-commit"), join(PREK_HOME || join(cache, "prek"), "patches")];
  return folders.filter(existsSync).flatMap((folder) =>
    readdirSync(folder).flatMap((name) => {
      const pid = /^(?:patch)?\d+-(\d+)(?:\.patch)?$/.exec(name)?.[1];
      return pid && isOwnProcess(Number(pid)) ? join(folder, name) : [];
    }),
  );
}

/**
 * While hooks run, lefthook and the pre-commit framework keep unstaged edits in a patch. If we changed such a file, the
 * patch would fail or land on the wrong lines.
 */
export function hasEditsSetAside({ commonDir }: Repository, path: string): boolean {
  const patches = [join(commonDir, "info", "lefthook-unstaged.patch"), ...frameworkPatches()].filter(existsSync);
  // Git quotes other characters in a patch's header.
  const header = /^[\w ./-]+$/.test(path) ? `/${path}` : "";
  return patches.some((patch) =>
    readFileSync(patch, "latin1")
      .match(/^diff --git .*/gm)
      ?.some((line) => line.endsWith(header)),
  );
}
