import { existsSync, lstatSync, readdirSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { copyOwner, makeFolder, renameFile } from "../base/files.js";
import { foldersAbove } from "../base/paths.js";
import { pathFromRoot, readDiskFile } from "../snapshot/disk.js";

export const hasFile = (root: string, path: string) => existsSync(resolve(root, path));

export const readText = (root: string, path: string) => readDiskFile(resolve(root, path), path)?.text;

/** What is at this path, without following a link. */
export const entryAt = (path: string) => lstatSync(path, { throwIfNoEntry: false });

export const namesIn = (folder: string) => (existsSync(join(folder, "/")) ? readdirSync(folder) : []);

/** A path as we show it: from the root, if it lies inside. */
export const shortPath = (root: string, path: string) => pathFromRoot(root, path) ?? path;

/** A folder and those above it, up to the root, which is "". */
export const foldersUp = (folder: string) => [...foldersAbove(folder), ""];

/** A shell script or a config, without the words that do nothing. */
export const withoutComments = (text: string) => text.replace(/(?<=^|\s)#.*/gm, "");

export function removeIfEmpty(folder: string): void {
  if (entryAt(folder)?.isDirectory() && namesIn(folder).length === 0) rmdirSync(folder);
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
