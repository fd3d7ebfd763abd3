import { existsSync, realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { folderOf, pathIn } from "../../base/paths.js";
import { writablePath } from "../../edit/write.js";
import { mainCheckout } from "../../git/repository.js";
import { filesNamed, hooksFolder, readSetting } from "../../git/survey.js";
import { pathFromRoot } from "../../snapshot/disk.js";
import { hasFile, namesIn, readText } from "../files.js";
import type { Setup } from "../setup.js";
import { FINDER } from "./scripts.js";

/**
 * Who runs a worktree's hooks. `hooks` is the folder in which git looks for them. `folder` holds the scripts that the
 * project commits, from the top of `checkout`: this worktree, or the main one when core.hooksPath points into that.
 */
export type Manager = { hooks: string; checkout: string } & (
  | { kind: "plain"; folder: string | undefined }
  | { kind: "husky"; folder: string }
  | { kind: "lefthook"; folder: string; config: string }
  | { kind: "pre-commit"; folder?: undefined; config: string }
  | { kind: "outside"; folder?: undefined }
);

const LEFTHOOK_CONFIGS = ["lefthook", ".lefthook", ".config/lefthook"].flatMap((name) =>
  ["yml", "yaml", "toml", "json", "jsonc"].map((extension) => `${name}.${extension}`),
);
const FRAMEWORK_CONFIG = ".pre-commit-config.yaml";

const real = (path: string) => (existsSync(path) ? realpathSync(path) : path);

function lefthookFolder(root: string, config: string): string {
  const named = /^\s*"?source_dir"?\s*[:=]\s*["']?(?:\.\/)?([^\s"',]+)/m.exec(readText(root, config) ?? "")?.[1];
  return named?.replace(/\/$/, "") ?? ".lefthook";
}

/** Who runs them now. */
export async function currentManager({ root, repository }: Pick<Setup, "root" | "repository">): Promise<Manager> {
  const [setting, named] = await Promise.all([readSetting(root, "core.hooksPath"), hooksFolder(root)]);
  const hooks = real(named);
  const isInGit = (path: string) => Boolean(pathFromRoot(real(repository.commonDir), real(resolve(root, path))));
  // Git names a file that the repository's settings include as ".git/../name".
  const isOwnSetting = !setting || isInGit(setting.file?.replace("/../", "/") ?? ".");
  const checkout = isInGit(hooks)
    ? root
    : [root, mainCheckout(repository)].find((top) => top && writablePath(top, hooks));
  if (!isOwnSetting || checkout === undefined) return { kind: "outside", hooks, checkout: root };

  const place = { hooks, checkout };
  if (!isInGit(hooks)) {
    const folder = pathFromRoot(real(checkout), hooks) as string;
    return folder.endsWith("/_")
      ? { ...place, kind: "husky", folder: folderOf(folder) }
      : { ...place, kind: "plain", folder };
  }
  const config = [...LEFTHOOK_CONFIGS, FRAMEWORK_CONFIG].find((path) => hasFile(root, path));
  if (config === undefined) return { ...place, kind: "plain", folder: undefined };
  if (config === FRAMEWORK_CONFIG) return { ...place, kind: "pre-commit", config };
  return { ...place, kind: "lefthook", config, folder: lefthookFolder(root, config) };
}

/** Where the project keeps its husky hooks, in a clone in which husky has not run yet. */
export async function findHuskyFolder({ root, packageFolder }: Setup): Promise<string | undefined> {
  const ours = (await filesNamed(root, FINDER)).map(folderOf);
  const usual = [pathIn(packageFolder ?? "", ".husky"), ".husky"];
  return (
    ours.find((folder) => readText(root, `${folder}/post-checkout`)?.includes("dtask_lint_hooks")) ??
    usual.find((folder) => hasFile(root, folder))
  );
}

/** Who should run them: husky where there is a package.json, unless that would switch other hooks off. */
export async function chooseManager(setup: Setup): Promise<Manager> {
  const manager = await currentManager(setup);
  if (manager.kind !== "plain" || manager.folder !== undefined || setup.packageFolder === undefined) return manager;
  if (namesIn(manager.hooks).some((name) => !name.includes("."))) return manager;
  const folder = (await findHuskyFolder(setup)) ?? ".husky";
  return writablePath(setup.root, `${folder}/_`)
    ? { kind: "husky", folder, checkout: setup.root, hooks: join(setup.root, folder, "_") }
    : manager;
}
