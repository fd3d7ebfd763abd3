import { resolve } from "node:path";
import { folderOf, pathIn } from "../../base/paths.js";
import { shellWord } from "../../base/text.js";
import { isIgnored } from "../../git/repository.js";
import { pathFromRoot } from "../../snapshot/disk.js";
import { foldersUp, hasFile } from "../files.js";
import { declaredVersion } from "../project/package-json.js";
import { installLines, packageManagerOf } from "../project/package-manager.js";
import type { Setup } from "../setup.js";
import { COPY } from "./program-copy.js";

/** The shell lines with which a pipeline gets the program and runs it. None asks a registry for it by name. */
export interface CiProgram {
  /** Installs the project's packages, which the tasks' checks need too. */
  install: string[];
  run: string;
}

const FROM_COPY = `node ${COPY}/cli.cjs`;

/** Whether package.json names a file or a repository that only this machine has. */
function isOutOfReach({ root, repository, packageFolder = "" }: Setup, version: string): boolean {
  const local = /^(?:file:|link:|portal:|(?=[./]))(.*)/.exec(version)?.[1];
  if (local === undefined) return version.startsWith("git+file:");
  const path = pathFromRoot(root, resolve(root, packageFolder, local));
  return path === undefined || isIgnored(repository, path);
}

export function ciProgram(setup: Setup): CiProgram {
  const { root, packageFolder } = setup;
  if (packageFolder === undefined) return { install: [], run: FROM_COPY };
  const version = declaredVersion(setup);
  if (version !== undefined && isOutOfReach(setup, version)) return { install: [], run: FROM_COPY };

  const manager = packageManagerOf(root, packageFolder);
  const inFolder = (folder: string, line: string) => (folder ? `(cd ${shellWord(`./${folder}`)} && ${line})` : line);
  const lines = installLines(manager);
  const install = lines.with(-1, inFolder(manager.lock ? folderOf(manager.lock) : packageFolder, lines.at(-1) ?? ""));
  if (version === undefined) return { install, run: FROM_COPY };
  if (manager.isBerry)
    return { install, run: `yarn ${packageFolder && `${shellWord(`./${packageFolder}`)} `}dtask-lint` };
  // In a workspace, the packages may be installed above the one that names them.
  const paths = foldersUp(packageFolder).map((folder) => pathIn(folder, "node_modules/dtask-lint/dist/cli.cjs"));
  return { install, run: `node ${shellWord(`./${paths.find((path) => hasFile(root, path)) ?? paths[0]}`)}` };
}
