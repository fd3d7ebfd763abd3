// A hook that cannot take shell lines moves to a folder beside the hooks' own. There it keeps its name and its depth,
// which links and scripts that look at their own path depend on.
import { readlinkSync, rmSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { CannotCheck } from "../../base/errors.js";
import { makeFolder, renameFile } from "../../base/files.js";
import { shellWord, shown } from "../../base/text.js";
import { entryAt, namesIn, removeIfEmpty } from "../files.js";
import { HERE } from "./scripts.js";

const keptFolder = (folder: string) => `${folder}.kept`;
const neighbourLink = (folder: string, name: string) => join("..", basename(folder), name);

export function keepHooks(folder: string, names: readonly string[], ours: readonly string[]): void {
  const kept = keptFolder(folder);
  const obstacle = entryAt(kept)?.isDirectory() === false ? kept : names.map((name) => join(kept, name)).find(entryAt);
  if (obstacle) throw new CannotCheck(`${shown(obstacle, 300)} is in the way`, "Move it away, then run this again.");
  makeFolder(kept);
  for (const name of names) renameFile(join(folder, name), join(kept, name));
  // Windows lets few users make links.
  for (const name of process.platform === "win32" ? [] : namesIn(folder)) {
    if (!ours.includes(name) && !name.endsWith(".sample") && !entryAt(join(kept, name)))
      symlinkSync(neighbourLink(folder, name), join(kept, name));
  }
}

/** The lines that run the kept hook as git, or husky, did. */
export function keptHookLines(folder: string, name: string, isHusky: boolean): string {
  if (!entryAt(join(keptFolder(folder), name))) return "";
  const path = `"${HERE}"/../${shellWord(`${basename(keptFolder(folder))}/${name}`)}`;
  return isHusky ? `exec sh -e ${path} "$@"\n` : `[ ! -x ${path} ] || exec ${path} "$@"\n`;
}

export function restoreHooks(folder: string): void {
  const kept = keptFolder(folder);
  if (!entryAt(kept)?.isDirectory()) return;
  for (const name of namesIn(kept)) {
    const path = join(kept, name);
    if (entryAt(path)?.isSymbolicLink() && readlinkSync(path) === neighbourLink(folder, name)) rmSync(path);
    else if (!entryAt(join(folder, name))) renameFile(path, join(folder, name));
  }
  removeIfEmpty(kept);
}
