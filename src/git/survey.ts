// What init, uninstall and doctor ask and set. simple-git's timers are too slow for a hook.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { type SimpleGit, simpleGit } from "simple-git";
import { gitFailed, gitProgram, literalPath, splitLines } from "./run.js";

// simple-git sets keys that make git run a program only when they are named.
const WRITTEN = ["core.hooksPath", "merge.dtask-lint.driver"];

async function ask<Answer>(root: string, command: string, call: (git: SimpleGit) => Promise<Answer>): Promise<Answer> {
  // The survey must see the settings that the user's own git sees.
  const allowEnvironment = Object.keys(process.env).filter((name) => !/^GIT_(?:DIR|WORK_TREE|INDEX_FILE)$/.test(name));
  // On Windows this is a full path, which may hold spaces and brackets.
  const program = { binary: gitProgram(), unsafe: { allowUnsafeCustomBinary: true } };
  try {
    return await call(simpleGit(root, { ...program, allowEnvironment, allowConfig: WRITTEN }));
  } catch (error) {
    throw gitFailed(command, String(error instanceof Error ? error.message : error));
  }
}

/** For the commands that simple-git has no method for. */
const askRaw = (root: string, command: string, ...args: string[]) =>
  ask(root, command, (git) => git.raw([command, ...args]));

/** A setting's value, and the file that gives it. */
export async function readSetting(root: string, key: string): Promise<{ value: string; file?: string } | undefined> {
  const { value, paths } = await ask(root, "config", (git) => git.getConfig(key));
  return value === null ? undefined : { value, file: paths.at(-1) };
}

/** Sets one of this repository's own settings, or with `undefined` removes it. */
export async function writeSetting(root: string, key: string, value: string | undefined): Promise<void> {
  if (value === undefined) await askRaw(root, "config", "--local", "--unset-all", key);
  else await ask(root, "config", (git) => git.addConfig(key, value, false, "local"));
}

/** The folder in which git looks for this worktree's hooks. */
export async function hooksFolder(root: string): Promise<string> {
  return resolve(root, await ask(root, "rev-parse", (git) => git.revparse(["--git-path", "hooks"])));
}

/** The top of each worktree that is on disk. `root` comes first, as git gives a submodule's git directory for it. */
export async function listWorktrees(root: string): Promise<string[]> {
  const listed = splitLines(await askRaw(root, "worktree", "list", "--porcelain"))
    .filter((line) => line.startsWith("worktree "))
    .map((line) => resolve(line.slice("worktree ".length)));
  return [...new Set([root, ...listed])].filter((path) => existsSync(resolve(path, ".git")));
}

/** The name of the driver that merges this file. */
export async function mergeDriverOf(root: string, path: string): Promise<string | undefined> {
  return (await askRaw(root, "check-attr", "-z", "merge", "--", path)).split("\0")[2];
}

/** The tracked files at or below a path. */
export async function trackedFilesIn(root: string, path: string): Promise<{ path: string; isExecutable: boolean }[]> {
  // Each entry reads "100644 <id> 0\t<path>".
  const entries = splitLines(await askRaw(root, "ls-files", "-z", "--stage", "--", literalPath(path)), "\0");
  return entries.map((entry) => ({
    path: entry.slice(entry.indexOf("\t") + 1),
    isExecutable: !entry.startsWith("100644"),
  }));
}

/** The project's own files whose names match, in any folder: those that git tracks, or also those that it would add. */
export async function filesNamed(
  root: string,
  pattern: string,
  which: "tracked" | "new too" = "tracked",
): Promise<string[]> {
  const others = which === "tracked" ? [] : ["--others", "--exclude-standard"];
  const pathspecs = [`:(glob)**/${pattern}`, ":(glob,exclude)**/node_modules/**"];
  return splitLines(await askRaw(root, "ls-files", "-z", "--cached", ...others, "--", ...pathspecs), "\0");
}

/** Sets the run bit that these files will be committed with, and stages none of their content. */
export async function markExecutable(root: string, paths: readonly string[]): Promise<void> {
  await ask(root, "add", (git) =>
    git.add([...paths.map((path) => literalPath(path)), "--intent-to-add", "--chmod=+x"]),
  );
}
