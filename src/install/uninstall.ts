import { join, resolve } from "node:path";
import { ATTRIBUTES_FILE } from "../config/config.js";
import { writablePath } from "../edit/write.js";
import { removeAgentsSection } from "./agents/agents-files.js";
import { removeClaudeHooks } from "./agents/claude.js";
import { withoutBlock } from "./block.js";
import { removePipelines } from "./ci/pipelines.js";
import { restoreCommitlint } from "./commitlint-hooks.js";
import { entryAt, readText, removeIfEmpty, shortPath } from "./files.js";
import { removeHooks } from "./hooks/hook-folder.js";
import { stopHusky } from "./hooks/husky.js";
import { chooseManager, currentManager, findHuskyFolder, type Manager } from "./hooks/manager.js";
import { removeLefthookScripts } from "./hooks/other-managers.js";
import { removeRunner } from "./hooks/runner.js";
import { removeDriver } from "./merge-driver.js";
import { removeActivation } from "./project/package-json.js";
import { editFile, type Setup } from "./setup.js";

function removeHooksIn(setup: Setup, path: string, isHusky = false): boolean {
  const isRemoved = removeHooks({ path, isHusky });
  if (isRemoved) setup.changes.push(["removed", `hooks in ${shortPath(setup.root, path)}/`]);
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
  await restoreCommitlint(setup, await chooseManager(setup));
  await removeEveryHook(setup, await currentManager(setup));
  await removeDriver(setup);
  await editFile(setup, ATTRIBUTES_FILE, (text) => withoutBlock(ATTRIBUTES_FILE, text));
  if (setup.packageFolder !== undefined) await removeActivation(setup);
  await removePipelines(setup);
  await removeClaudeHooks(setup);
  await removeAgentsSection(setup);
  removeRunner(setup.repository.commonDir);
}
