import { join } from "node:path";
import { pathIn } from "../base/paths.js";
import { ATTRIBUTES_FILE, CONFIG_FILE, type Config } from "../config/config.js";
import { withLines } from "../document/edit.js";
import { isIgnored } from "../git/repository.js";
import { trackedFilesIn } from "../git/survey.js";
import { pathFromRoot } from "../snapshot/disk.js";
import { findBlock, HASH_MARKS, withBlock } from "./block.js";
import { untaggedFor, updateCommitlintHook } from "./commitlint.js";
import { entryAt, hasFile, readText, shortPath, writeScript } from "./files.js";
import { addHooks } from "./hooks/hook-folder.js";
import { hookProblems } from "./hooks/hook-problems.js";
import { startHusky } from "./hooks/husky.js";
import { chooseManager, currentManager, type Manager } from "./hooks/manager.js";
import { addLefthookScripts, linesToAdd, outsideScripts } from "./hooks/other-managers.js";
import { setRunBits } from "./hooks/run-bits.js";
import { addRunner, ownFolder, recordProgram } from "./hooks/runner.js";
import { FINDER } from "./hooks/scripts.js";
import { addDriver, attributeLine, driverAttributes } from "./merge-driver.js";
import { type Choices, ensureConfig } from "./project/config-file.js";
import { ensureLedgers } from "./project/ledgers.js";
import { addActivation, declaredVersion, packagePath } from "./project/package-json.js";
import { editFile, expectCheckedOut, type Setup } from "./setup.js";

function addHooksIn(setup: Setup, path: string, { isHusky = false, isTracked = true }): void {
  const name = shortPath(setup.root, path);
  if (!addHooks(setup, { path, isHusky })) return;
  setup.changes.push(["added", `hooks in ${name}/${isHusky ? ", run by husky" : ""}`]);
  for (const folder of isTracked ? [name, `${name}.kept`] : [])
    if (hasFile(setup.root, folder)) setup.toCommit.add(folder);
}

/** What each clone needs for itself. It changes no tracked file. */
async function switchOn(setup: Setup, manager: Manager): Promise<void> {
  const { root, repository } = setup;
  addRunner(setup, repository.commonDir);
  // A linked worktree's own install goes when the worktree does.
  const isTemporary = repository.gitDir !== repository.commonDir && pathFromRoot(root, setup.program) !== undefined;
  if (!isTemporary || !hasFile(ownFolder(repository.commonDir), "program")) recordProgram(setup, repository.commonDir);

  if (manager.kind === "husky") await startHusky(setup, manager.folder);
  else if (manager.kind === "outside")
    for (const [path, lines] of outsideScripts(setup)) writeScript(path, lines, 0o644);
  else if (manager.kind === "plain" && manager.folder === undefined)
    addHooksIn(setup, manager.hooks, { isTracked: false });
  await addDriver(setup);
}

/** Writes the hooks that the project commits. */
async function addTrackedHooks(setup: Setup, manager: Manager): Promise<void> {
  const { kind, folder } = manager;
  if (folder === undefined) return;
  expectCheckedOut(setup, `${folder}/${FINDER}`);
  if (kind === "lefthook") await addLefthookScripts(setup, folder);
  else addHooksIn(setup, join(setup.root, folder), { isHusky: kind === "husky" });
  await setRunBits(setup, manager);
}

/** The merge driver for the ledgers, and LF for the hooks. */
function addAttributes(setup: Setup, ledgers: readonly string[], { folder }: Manager): Promise<void> {
  return editFile(setup, ATTRIBUTES_FILE, (text) => {
    // Hooks that this clone does not use, as under a global core.hooksPath, still serve the others.
    const block = findBlock(ATTRIBUTES_FILE, text);
    const kept = block ? text.slice(block.start, block.end).match(/^.* eol=lf(?=\r?$)/gm) : null;
    const forHooks =
      folder === undefined
        ? kept?.map((line) => `${line}\n`).join("")
        : attributeLine(folder, "/**", "text=auto eol=lf");
    const lines = ledgers.map(driverAttributes).join("") + (forHooks ?? "");
    return lines === "" ? text : withBlock(ATTRIBUTES_FILE, text, lines);
  });
}

/** In a new project, installing us made node_modules, and the next `git add -A` or `done --all` would commit it. */
async function ignorePackages(setup: Setup): Promise<void> {
  const { root, repository, packageFolder = "" } = setup;
  const packages = pathIn(packageFolder, "node_modules");
  if (!entryAt(join(root, packages))?.isDirectory() || !hasFile(root, `${packages}/dtask-lint`)) return;
  if (isIgnored(repository, `${packages}/dtask-lint`) || (await trackedFilesIn(root, packages)).length > 0) return;
  await editFile(setup, ".gitignore", (text) => withLines(text, ["node_modules/"]));
}

function advise(setup: Setup, manager: Manager, isUndeclared: boolean): void {
  if (/[\\/](?:_npx|dlx)[\\/]/.test(setup.program))
    setup.advice.push(
      "This dtask-lint runs from a cache that will be emptied, and commits stop when it is gone.\n" +
        "Install it as a dev dependency or globally, then run: dtask-lint init",
    );
  else if (isUndeclared)
    setup.advice.push(
      `${packagePath(setup)} does not list dtask-lint. Teammates get the hooks once it is a dev dependency.`,
    );

  const lines = linesToAdd(manager);
  if (lines === undefined || [...hookProblems(manager)].length === 0) return;
  setup.advice.push(lines);
  if ("config" in manager) setup.toCommit.add(manager.config);
}

/** Sets a project up, or renews what it set up before. */
export async function install(setup: Setup, choices: Choices): Promise<{ ledgers: string[]; config: Config }> {
  const isUndeclared = setup.packageFolder !== undefined && declaredVersion(setup) === undefined;
  const manager = await chooseManager(setup);
  const ledgers = await ensureLedgers(setup);
  const hasLedger = ledgers.length > 0;
  const config = await ensureConfig(setup, ledgers, untaggedFor(setup, manager, hasLedger), choices);
  await addTrackedHooks(setup, manager);
  await switchOn(setup, manager);
  await updateCommitlintHook(setup, manager, config, hasLedger);
  if (setup.packageFolder !== undefined) await addActivation(setup);
  await addAttributes(setup, ledgers, manager);
  await ignorePackages(setup);

  advise(setup, manager, isUndeclared);
  return { ledgers, config };
}

/** For a clone of a project that is set up already. */
export async function activate(setup: Setup): Promise<void> {
  // The package may only lie inside someone else's repository. The config is optional, so either sign will do.
  const isSetUp = hasFile(setup.root, CONFIG_FILE) || readText(setup.root, ATTRIBUTES_FILE)?.includes(HASH_MARKS[0]);
  if (process.env.HUSKY === "0" || !isSetUp) return;
  const manager = await chooseManager(setup);
  const lacksHooks = manager.kind === "husky" && !hasFile(setup.root, `${manager.folder}/${FINDER}`);
  await switchOn(setup, lacksHooks ? await currentManager(setup) : manager);
}
