// What init, uninstall and doctor ask and set. simple-git's timers are too slow for a hook.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { simpleGit } from "simple-git";
import { gitFailed, splitLines } from "./run.js";

// simple-git sets keys that make git run a program only when they are named.
const WRITTEN = ["core.hooksPath", "merge.dtask-lint.driver"];

async function ask(root: string, ...args: string[]): Promise<string> {
  // The survey must see the settings that the user's own git sees.
  const allowEnvironment = Object.keys(process.env).filter((name) => !/^GIT_(?:DIR|WORK_TREE|INDEX_FILE)$/.test(name));
  try {
    return await simpleGit(root, { allowEnvironment, allowConfig: WRITTEN }).raw(args);
  } catch (error) {
    throw gitFailed(args[0], String(error instanceof Error ? error.message : error));
  }
}

export interface HooksPath {
  value: string;
  /** It is this repository's own setting, not the user's or the machine's. */
  isLocal: boolean;
}

export async function readHooksPath(root: string): Promise<HooksPath | undefined> {
  const answer = await ask(root, "config", "-z", "--show-scope", "--type=path", "--get", "core.hooksPath");
  const [scope, value] = answer.split("\0");
  return value === undefined ? undefined : { value, isLocal: scope === "local" || scope === "worktree" };
}

/** Sets one of this repository's own settings, or with `undefined` removes it. */
export async function writeSetting(root: string, key: string, value: string | undefined): Promise<void> {
  await ask(root, "config", "--local", ...(value === undefined ? ["--unset-all", key] : ["--replace-all", key, value]));
}

/** The top of each worktree that is on disk. `root` comes first, as git gives a submodule's git directory for it. */
export async function listWorktrees(root: string): Promise<string[]> {
  const listed = splitLines(await ask(root, "worktree", "list", "--porcelain"))
    .filter((line) => line.startsWith("worktree "))
    .map((line) => resolve(line.slice("worktree ".length)));
  return [...new Set([root, ...listed])].filter((path) => existsSync(resolve(path, ".git")));
}

/** The name of the driver that merges this file. */
export async function mergeDriverOf(root: string, path: string): Promise<string | undefined> {
  return (await ask(root, "check-attr", "-z", "merge", "--", path)).split("\0")[2];
}

/** The tracked files of this name, in any folder. */
export async function trackedFilesNamed(root: string, name: string): Promise<string[]> {
  return splitLines(await ask(root, "ls-files", "-z", "--", `:(glob)**/${name}`), "\0");
}
