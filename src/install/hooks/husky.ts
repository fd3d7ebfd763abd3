import { rmSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { CannotCheck } from "../../base/errors.js";
import { shown } from "../../base/text.js";
import { writablePath } from "../../edit/write.js";
import { listWorktrees, writeSetting } from "../../git/survey.js";
import { namesIn, readText, removeIfEmpty } from "../files.js";
import { packagePath } from "../project/package-json.js";
import type { Setup } from "../setup.js";

/** Husky works in the current folder, and each worktree needs what it writes there. */
export async function startHusky({ root, program, advice }: Setup, folder: string): Promise<void> {
  if (process.env.HUSKY === "0") {
    advice.push("HUSKY=0 keeps the hooks off. Unset it, then run: dtask-lint init");
    return;
  }
  const require = createRequire(program);
  const husky: (folder: string) => string = require("husky").default;
  const cwd = process.cwd();
  try {
    for (const worktree of await listWorktrees(root)) {
      if (!writablePath(worktree, `${folder}/_`)) continue;
      process.chdir(worktree);
      const complaint = husky(folder);
      if (complaint) throw new CannotCheck(`husky could not install the hooks: ${shown(complaint, 300)}`);
    }
  } finally {
    process.chdir(cwd);
  }
}

/** Husky goes too, unless the project has a use of its own for it. */
export async function stopHusky(setup: Setup, folder: string): Promise<void> {
  const { root } = setup;
  if (/"husky\b/.test(readText(root, packagePath(setup)) ?? "")) return;
  if (namesIn(join(root, folder)).some((name) => name !== "_")) {
    setup.advice.push(`${folder}/ holds other hooks, so husky stays on. New clones need "prepare": "husky" for them.`);
    return;
  }
  await writeSetting(root, "core.hooksPath", undefined);
  for (const worktree of await listWorktrees(root)) {
    if (!writablePath(worktree, `${folder}/_`)) continue;
    rmSync(join(worktree, folder, "_"), { recursive: true, force: true });
    removeIfEmpty(join(worktree, folder));
  }
  setup.changes.push(["removed", "core.hooksPath, from git's settings"]);
}
