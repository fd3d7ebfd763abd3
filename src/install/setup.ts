import { existsSync, lstatSync, rmSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { CannotCheck } from "../base/errors.js";
import { updateFile, writablePath } from "../edit/write.js";
import { findRepository, type Repository } from "../git/repository.js";
import { pathFromRoot, readDiskFile } from "../snapshot/disk.js";

/** One run of init or uninstall: where it works, and what it has to tell. */
export interface Setup {
  root: string;
  repository: Repository;
  /** The running dist/cli.cjs. */
  program: string;
  /** The folder of the package.json that installs dtask-lint, from the root. */
  packageFolder: string | undefined;
  changes: [verb: string, what: string][];
  /** The files in the worktree that were written or removed. */
  touched: Set<string>;
  /** What is left for the user to do or know. */
  advice: string[];
}

/** The nearest package.json above the user, or else the one that holds the running program. */
function findPackage(root: string, cwd: string, program: string): string | undefined {
  for (const start of [cwd, program.split(/[\\/]node_modules[\\/]/)[0] ?? cwd]) {
    for (let folder = start; pathFromRoot(root, folder) !== undefined; folder = dirname(folder)) {
      if (existsSync(join(folder, "package.json"))) return pathFromRoot(root, folder);
      if (folder === root) break;
    }
  }
  return undefined;
}

export function beginSetup(cwd: string, program: string): Setup {
  const repository = findRepository(cwd);
  if (!repository) throw new CannotCheck("this is not a git repository", "Run it inside one, or start one: git init");
  const { root } = repository;
  const packageFolder = findPackage(root, cwd, program);
  return { root, repository, program, packageFolder, changes: [], touched: new Set(), advice: [] };
}

export function readText(root: string, path: string): string | undefined {
  return readDiskFile(resolve(root, path), path)?.text;
}

/** Changes a file of the worktree. No file reads as "", and one that is left with "" is removed. */
export async function editFile(setup: Setup, path: string, change: (text: string) => string): Promise<void> {
  let verb: string | undefined;
  await updateFile(setup, path, (current) => {
    const text = change(current?.text ?? "");
    if (text === (current?.text ?? "")) return undefined;
    const isPlainFile = current && writablePath(setup.root, path) && lstatSync(join(setup.root, path)).isFile();
    verb = text === "" && isPlainFile ? "removed" : current ? "changed" : "created";
    return verb === "removed" ? undefined : text;
  });
  if (verb === undefined) return;
  if (verb === "removed") rmSync(join(setup.root, path));
  setup.changes.push([verb, path]);
  setup.touched.add(path);
}
