import { existsSync, realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { writablePath } from "../edit/write.js";
import { readHooksPath, trackedFilesNamed } from "../git/survey.js";
import { pathFromRoot } from "../snapshot/disk.js";
import { folderOf, pathIn } from "../snapshot/snapshot.js";
import { FINDER, namesIn } from "./scripts.js";
import { readText, type Setup } from "./setup.js";

/** Who runs a worktree's hooks. `hooks` is the folder in which git looks for them. */
export type Manager = { hooks: string } & (
  | { kind: "plain"; isTracked: boolean }
  | { kind: "husky"; folder: string }
  | { kind: "lefthook" | "pre-commit"; config: string }
  | { kind: "outside" }
);

const LEFTHOOK_CONFIGS = ["lefthook", ".lefthook", ".config/lefthook"].flatMap((name) =>
  ["yml", "yaml", "toml", "json", "jsonc"].map((extension) => `${name}.${extension}`),
);
const FRAMEWORK_CONFIG = ".pre-commit-config.yaml";

const real = (path: string) => (existsSync(path) ? realpathSync(path) : path);

/** Who runs them now. */
export async function currentManager({ root, repository }: Pick<Setup, "root" | "repository">): Promise<Manager> {
  const setting = await readHooksPath(root);
  const hooks = real(setting ? resolve(root, setting.value) : join(repository.commonDir, "hooks"));
  const isInGit = Boolean(pathFromRoot(real(repository.commonDir), hooks));
  if (setting?.isLocal === false || !(isInGit || writablePath(root, hooks))) return { kind: "outside", hooks };
  const inner = pathFromRoot(root, resolve(root, setting?.value ?? "."));
  if (inner?.endsWith("/_")) return { kind: "husky", hooks, folder: folderOf(inner) };
  const config = [...LEFTHOOK_CONFIGS, FRAMEWORK_CONFIG].find((path) => existsSync(join(root, path)));
  // A config that lies about decides nothing while a folder of the project's own holds the hooks.
  if (!config || !isInGit) return { kind: "plain", hooks, isTracked: !isInGit };
  return { kind: config === FRAMEWORK_CONFIG ? "pre-commit" : "lefthook", hooks, config };
}

/** Where the project keeps its husky hooks, in a clone in which husky has not run yet. */
export async function findHuskyFolder({ root, packageFolder }: Setup): Promise<string | undefined> {
  const ours = (await trackedFilesNamed(root, FINDER)).map(folderOf);
  const usual = [pathIn(packageFolder ?? "", ".husky"), ".husky"];
  return (
    ours.find((folder) => readText(root, `${folder}/post-checkout`)?.includes("dtask_lint_hooks")) ??
    usual.find((folder) => existsSync(join(root, folder)))
  );
}

/** Who should run them: husky where there is a package.json, unless that would switch other hooks off. */
export async function chooseManager(setup: Setup): Promise<Manager> {
  const manager = await currentManager(setup);
  if (manager.kind !== "plain" || manager.isTracked || setup.packageFolder === undefined) return manager;
  if (namesIn(manager.hooks).some((name) => !name.includes("."))) return manager;
  const folder = (await findHuskyFolder(setup)) ?? ".husky";
  return writablePath(setup.root, `${folder}/_`)
    ? { kind: "husky", folder, hooks: join(setup.root, folder, "_") }
    : manager;
}
