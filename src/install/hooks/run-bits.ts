// Under core.fileMode=false, as on Windows, git commits a new file without its run bit, and other clones then skip it.

import { join } from "node:path";
import { isIgnored } from "../../git/repository.js";
import { markExecutable, readSetting, trackedFilesIn } from "../../git/survey.js";
import { entryAt } from "../files.js";
import type { Setup } from "../setup.js";
import type { Manager } from "./manager.js";
import { FINDER, GIT_HOOKS } from "./scripts.js";

/** The committed scripts that need their run bit. Husky runs its own through sh. */
export function executableScripts({ kind, folder }: Manager): string[] {
  if (folder === undefined || kind === "husky") return [];
  return GIT_HOOKS.map((name) => (kind === "lefthook" ? `${folder}/${name}/${FINDER}` : `${folder}/${name}`));
}

export async function setRunBits(setup: Setup, manager: Manager): Promise<void> {
  const { root } = setup;
  const { folder } = manager;
  const scripts = executableScripts(manager);
  if (folder === undefined || scripts.length === 0) return;
  if (!/^(?:false|no|off|0)$/i.test((await readSetting(root, "core.fileMode"))?.value ?? "")) return;

  const tracked = (await Promise.all([folder, `${folder}.kept`].map((each) => trackedFilesIn(root, each)))).flat();
  const inIndex = (path: string) => tracked.find((file) => file.path === path);
  // A hook that has just moved aside takes its bit along.
  const moved = GIT_HOOKS.filter((name) => inIndex(`${folder}/${name}`)?.isExecutable)
    .map((name) => `${folder}.kept/${name}`)
    .filter((path) => !inIndex(path) && entryAt(join(root, path))?.isFile());
  const lacking = [...scripts, ...moved].filter((path) => !inIndex(path)?.isExecutable);
  if (lacking.length === 0 || isIgnored(setup.repository, folder)) return;
  await markExecutable(root, lacking);
  setup.changes.push(["set", `the run bit of the hooks in ${folder}/, in git's index`]);
  setup.toCommit.add(folder);
}
