import { rmSync } from "node:fs";
import { join } from "node:path";
import { CannotCheck } from "../base/errors.js";
import { folderOf, foldersAbove, pathIn } from "../base/paths.js";
import type { Problem } from "../base/rule.js";
import { shellWord, shown } from "../base/text.js";
import { updateFile, writablePath } from "../edit/write.js";
import { isSparse, pathsLeftOut } from "../git/index-file.js";
import { findRepository, type Repository } from "../git/repository.js";
import { filesNamed } from "../git/survey.js";
import { pathFromRoot } from "../snapshot/disk.js";
import { entryAt, foldersUp, hasFile, readText, removeIfEmpty } from "./files.js";

/** One run of init or uninstall: where it works, and what it has to tell. */
export interface Setup {
  root: string;
  repository: Repository;
  /** Where the user is, from the root. */
  folder: string;
  /** The running dist/cli.cjs. */
  program: string;
  /** The folder of the package.json that installs dtask-lint, from the root. */
  packageFolder: string | undefined;
  changes: [verb: string, what: string][];
  /** The paths that the user has to commit. */
  toCommit: Set<string>;
  /** What is left for the user to do or know. */
  advice: string[];
}

/** The package.json that names dtask-lint, wherever the user stands, or else the nearest one above the user. */
async function findPackage(root: string, folder: string): Promise<string | undefined> {
  const above = foldersUp(folder);
  const tracked = (await filesNamed(root, "package.json")).map(folderOf);
  const textIn = (folder: string) => readText(root, pathIn(folder, "package.json"));
  const namesUs = (folder: string) => /"dtask-lint"\s*:|dtask-lint init/.test(textIn(folder) ?? "");
  return [...above, ...tracked].find(namesUs) ?? above.find((folder) => textIn(folder) !== undefined);
}

export async function beginSetup(cwd: string, program: string): Promise<Setup> {
  const repository = findRepository(cwd);
  if (!repository) throw new CannotCheck("this is not a git repository", "Run it inside one, or start one: git init");
  const { root } = repository;
  const folder = pathFromRoot(root, cwd) ?? "";
  const packageFolder = await findPackage(root, folder);
  return { root, repository, folder, program, packageFolder, changes: [], toCommit: new Set(), advice: [] };
}

/** The fault and its remedy, when a sparse checkout leaves this tracked file out. */
export function sparseProblem(repository: Repository, path: string): Problem | undefined {
  if (hasFile(repository.root, path) || !isSparse(repository)) return undefined;
  if (!pathsLeftOut(repository).some((file) => file.path === path)) return undefined;
  const missing = folderOf(path) || path;
  return {
    message: `this sparse checkout leaves out ${shown(missing, 200)}`,
    fix: `Run at the top of this worktree: git sparse-checkout add ${shellWord(missing)} && dtask-lint init`,
  };
}

/** Writing a file that is left out would replace the committed one. */
export function expectCheckedOut({ repository }: Setup, path: string): void {
  const problem = sparseProblem(repository, path);
  if (problem) throw new CannotCheck(problem.message, problem.fix);
}

/** Changes a file of the worktree. No file reads as "". One that is left with "" is removed, with its empty folders. */
export async function editFile(setup: Setup, path: string, change: (text: string) => string): Promise<void> {
  let verb: string | undefined;
  await updateFile(setup, path, (current) => {
    const text = change(current?.text ?? "");
    if (text === (current?.text ?? "")) return undefined;
    if (!current) expectCheckedOut(setup, path);
    const isPlainFile = current && writablePath(setup.root, path) && entryAt(join(setup.root, path))?.isFile();
    verb = text === "" && isPlainFile ? "removed" : current ? "changed" : "created";
    return verb === "removed" ? undefined : text;
  });
  if (verb === undefined) return;
  if (verb === "removed") {
    rmSync(join(setup.root, path));
    for (const folder of foldersAbove(folderOf(path))) removeIfEmpty(join(setup.root, folder));
  }
  if (!setup.toCommit.has(path)) setup.changes.push([verb, path]);
  setup.toCommit.add(path);
}
