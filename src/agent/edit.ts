import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { shown } from "../base/text.js";
import { CONFIG_FILE } from "../config/config.js";
import { ask, type Decision } from "./decision.js";

const GIT_HOOK = /^(?:pre-commit|prepare-commit-msg|commit-msg|post-commit|post-checkout|pre-push)$/i;
const HOOK_SETTINGS =
  /\/(?:\.(?:husky|lefthook|dtask-lint)\/.*|\.git\/(?:config|hooks\/.*|dtask-lint.*)|\.claude\/settings(?:\.local)?\.json|\.?lefthook(?:-local)?\.\w+|\.pre-commit-config\.ya?ml)$/i;
// Spares an edit of source code the cost of reading the config.
const MAY_HOLD_TASKS = /\.(?:jsonc?|toml|ya?ml|md|txt)$|^\.?[^.]*$/i;

/** The agent may edit in another worktree than the one it runs in. Outside git, the project is where the session began. */
function rootOf(file: string, cwd: string): string {
  for (let folder = dirname(file); folder !== dirname(folder); folder = dirname(folder))
    if (existsSync(join(folder, ".git"))) return folder;
  return process.env.CLAUDE_PROJECT_DIR || cwd;
}

export async function decideOnEdit(
  typed: string,
  input: Record<string, unknown>,
  cwd: string,
): Promise<Decision | undefined> {
  const file = resolve(cwd, typed);
  const name = basename(file);
  if (name.toLowerCase() === CONFIG_FILE) return ask(`this changes ${CONFIG_FILE}, which decides what is checked.`);
  if (GIT_HOOK.test(name) || HOOK_SETTINGS.test(file.replaceAll("\\", "/")))
    return ask(`this changes ${shown(typed, 200)}, which decides whether the hooks run.`);
  if (!MAY_HOLD_TASKS.test(name)) return undefined;
  return (await import("./list-edit.js")).decideOnListEdit(rootOf(file, cwd), file, input);
}
