import { join, resolve } from "node:path";
import { writablePath } from "../edit/write.js";
import { readSetting, writeSetting } from "../git/survey.js";
import { pathFromRoot } from "../snapshot/disk.js";
import { removeAgentsSection } from "./agents-files.js";
import { withoutBlock } from "./block.js";
import { removeClaudeHooks } from "./claude.js";
import { restoreCommitlint } from "./commitlint-hooks.js";
import { removeHooks } from "./hook-folder.js";
import { stopHusky } from "./husky.js";
import { entryAt } from "./kept-hooks.js";
import { chooseManager, currentManager, findHuskyFolder, type Manager } from "./manager.js";
import { DRIVER_KEY } from "./merge-driver.js";
import { removeLefthookScripts } from "./other-managers.js";
import { removeActivation } from "./package-json.js";
import { removePipelines } from "./pipelines.js";
import { removeRunner } from "./runner.js";
import { removeIfEmpty } from "./scripts.js";
import { editFile, readText, type Setup } from "./setup.js";

function removeHooksIn(setup: Setup, path: string, isHusky = false): boolean {
  const isRemoved = removeHooks({ path, isHusky });
  if (isRemoved) setup.changes.push(["removed", `hooks in ${pathFromRoot(setup.root, path) ?? path}/`]);
  return isRemoved;
}

async function removeEveryHook(setup: Setup, manager: Manager): Promise<void> {
  const { root, repository } = setup;
  const husky = manager.kind === "husky" ? manager.folder : await findHuskyFolder(setup);
  if (husky !== undefined && writablePath(root, husky) && removeHooksIn(setup, join(root, husky), true)) {
    if (manager.kind === "husky") await stopHusky(setup, husky);
    removeIfEmpty(join(root, husky));
  }
  if (manager.kind === "plain") removeHooksIn(setup, resolve(root, manager.folder ?? manager.hooks));
  // Plain hooks may lie there from before another manager took over.
  const own = join(repository.commonDir, "hooks");
  if (entryAt(own)?.isDirectory()) removeHooksIn(setup, own);
  if (manager.kind === "lefthook") await removeLefthookScripts(setup, manager.folder);
  if ("config" in manager && readText(root, manager.config)?.includes("dtask-lint"))
    setup.advice.push(`Delete the dtask-lint entries from ${manager.config}: commits fail while they are there.`);
}

/** Removes all that init added, but for the ledger and the config. */
export async function uninstall(setup: Setup): Promise<void> {
  const { root, repository } = setup;
  await restoreCommitlint(setup, await chooseManager(setup));
  await removeEveryHook(setup, await currentManager(setup));
  if (await readSetting(root, DRIVER_KEY)) {
    await writeSetting(root, DRIVER_KEY, undefined);
    setup.changes.push(["removed", "the merge driver, from git's settings"]);
  }
  await editFile(setup, ".gitattributes", (text) => withoutBlock(".gitattributes", text));
  if (setup.packageFolder !== undefined) await removeActivation(setup);
  await removePipelines(setup);
  await removeClaudeHooks(setup);
  await removeAgentsSection(setup);
  removeRunner(repository.commonDir);
}
