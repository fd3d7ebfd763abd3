import { join } from "node:path";
import { writablePath } from "../edit/write.js";
import { readSettings } from "../git/repository.js";
import { writeSetting } from "../git/survey.js";
import { pathFromRoot } from "../snapshot/disk.js";
import { removeAgentsSection } from "./agents-section.js";
import { withoutBlock } from "./block.js";
import { removeClaudeHooks } from "./claude.js";
import { removeHooks } from "./hook-folder.js";
import { stopHusky } from "./husky.js";
import { entryAt } from "./kept-hooks.js";
import { currentManager, findHuskyFolder, type Manager } from "./manager.js";
import { DRIVER_KEY } from "./merge-driver.js";
import { lefthookFolder, removeLefthookScripts } from "./other-managers.js";
import { removePrepare } from "./package-json.js";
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
  if (manager.kind !== "outside") removeHooksIn(setup, manager.hooks);
  // Plain hooks may lie there from before another manager took over.
  const own = join(repository.commonDir, "hooks");
  if (entryAt(own)?.isDirectory()) removeHooksIn(setup, own);
  if (manager.kind === "lefthook") await removeLefthookScripts(setup, lefthookFolder(root, manager.config));
  if ("config" in manager && readText(root, manager.config)?.includes("dtask-lint"))
    setup.advice.push(`Delete the dtask-lint entries from ${manager.config}: commits fail while they are there.`);
}

/** Removes all that init added, but for the ledger and the config. */
export async function uninstall(setup: Setup): Promise<void> {
  const { root, repository } = setup;
  await removeEveryHook(setup, await currentManager(setup));
  if (readSettings(repository, DRIVER_KEY).size > 0) {
    await writeSetting(root, DRIVER_KEY, undefined);
    setup.changes.push(["removed", "the merge driver, from git's settings"]);
  }
  await editFile(setup, ".gitattributes", (text) => withoutBlock(".gitattributes", text));
  if (setup.packageFolder !== undefined) await removePrepare(setup);
  await removePipelines(setup);
  await removeClaudeHooks(setup);
  await removeAgentsSection(setup);
  removeRunner(repository.commonDir);
}
