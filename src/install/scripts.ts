import { existsSync, readdirSync, readFileSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { copyOwner, makeFolder, renameFile } from "../base/files.js";
import { shellWord } from "../base/text.js";
import { readDiskFile } from "../snapshot/disk.js";

export const GIT_HOOKS = ["pre-commit", "prepare-commit-msg", "commit-msg", "post-commit", "pre-push"];
export const FINDER = "dtask-lint.sh";
/** Where the finder names the folder of the package.json. */
export const PACKAGE_FOLDER = /(?<=^dtask_lint_package=).*/m;
export const SHEBANG = "#!/bin/sh\n";
/** The running script's folder, in sh. On Windows, lefthook names the script with backslashes. */
export const HERE = `\${0%[/\\\\]*}`;

/** What the shell lines depend on. */
export interface Origin {
  program: string;
  packageFolder: string | undefined;
}

export type Scripts = [path: string, lines: string][];

/** A file of the package's hooks/ folder. `finder` is where it finds the finder, as a shell word. */
export function hookLines({ program }: Origin, name: string, finder?: string): string {
  const lines = readFileSync(join(dirname(program), "..", "hooks", name), "utf8");
  return finder === undefined ? lines : lines.replaceAll(`"${HERE}/${FINDER}"`, () => finder);
}

export function finderLines(origin: Origin): string {
  const folder = shellWord(origin.packageFolder || ".");
  return hookLines(origin, FINDER).replace(PACKAGE_FOLDER, () => folder);
}

/** Writes a script whole or not at all, and never through a link. Returns whether it differed. */
export function writeScript(path: string, content: string | Buffer, mode = 0o755): boolean {
  if (readDiskFile(path)?.bytes.equals(Buffer.from(content))) return false;
  const draft = `${path}.dtask-lint-draft`;
  makeFolder(dirname(path));
  rmSync(draft, { force: true });
  writeFileSync(draft, content, { mode, flag: "wx" });
  copyOwner(dirname(path), draft);
  renameFile(draft, path);
  return true;
}

export function namesIn(folder: string): string[] {
  return existsSync(join(folder, "/")) ? readdirSync(folder) : [];
}

export function removeIfEmpty(folder: string): void {
  if (existsSync(folder) && namesIn(folder).length === 0) rmdirSync(folder);
}

/** A shell script or a config, without the words that do nothing. */
export function withoutComments(text: string): string {
  return text.replace(/(?<=^|\s)#.*/gm, "");
}
