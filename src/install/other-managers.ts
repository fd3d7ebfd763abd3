// Where another tool owns the hooks, its files are not ours to change: the user gets the lines to add.
import { chmodSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Manager } from "./manager.js";
import { OWN_FOLDER, ownFolder, RUNNER } from "./runner.js";
import { FINDER, finderLines, GIT_HOOKS, HERE, hookLines, removeIfEmpty, SHEBANG, writeScript } from "./scripts.js";
import { editFile, readText, type Setup } from "./setup.js";

/** The framework cannot let pre-commit clear blockers, so post-commit has nothing to do there. */
export const FRAMEWORK_HOOKS = GIT_HOOKS.filter((name) => name !== "post-commit");

export function lefthookFolder(root: string, config: string): string {
  const named = /^\s*"?source_dir"?\s*[:=]\s*["']?(?:\.\/)?([^\s"',]+)/m.exec(readText(root, config) ?? "")?.[1];
  return named?.replace(/\/$/, "") ?? ".lefthook";
}

/** Scripts, as lefthook skips a `run:` job for some pushes. */
export async function addLefthookScripts(setup: Setup, folder: string): Promise<void> {
  await editFile(setup, `${folder}/${FINDER}`, () => finderLines(setup));
  for (const name of GIT_HOOKS) {
    const path = `${folder}/${name}/${FINDER}`;
    await editFile(setup, path, () => SHEBANG + hookLines(setup, name, `"${HERE}/../${FINDER}"`));
    // Else lefthook does it, and leaves the worktree changed.
    if (setup.touched.has(path)) chmodSync(join(setup.root, path), 0o755);
  }
}

export async function removeLefthookScripts(setup: Setup, folder: string): Promise<void> {
  for (const path of [...GIT_HOOKS.map((name) => `${folder}/${name}/${FINDER}`), `${folder}/${FINDER}`]) {
    await editFile(setup, path, () => "");
    removeIfEmpty(dirname(join(setup.root, path)));
  }
}

/** The scripts that hooks outside the repository read in. */
export function addOutsideScripts(setup: Setup): void {
  const folder = ownFolder(setup.repository.commonDir);
  writeScript(join(folder, FINDER), finderLines(setup), 0o644);
  for (const name of GIT_HOOKS)
    writeScript(join(folder, name), hookLines(setup, name, `${OWN_FOLDER}/${FINDER}`), 0o644);
}

const lefthookJob = (name: string) => `${name}:
  jobs:
    - script: ${FINDER}
      runner: sh${name === "pre-push" ? "\n      use_stdin: true" : ""}`;

const frameworkHook = (name: string) => `      - id: dtask-lint-${name}
        name: dtask-lint ${name}
        entry: sh -c '${RUNNER} hook ${name} "$@"' --
        language: system
        stages: [${name}]
        always_run: true
        verbose: true${name.endsWith("-msg") ? "" : "\n        pass_filenames: false"}`;

/** What to add, and where. The lines to copy start in the first column. */
export function linesToAdd(manager: Manager): string | undefined {
  if (manager.kind === "lefthook") {
    const where = `lefthook runs this repository's hooks. Add these jobs to ${manager.config}:`;
    return [where, GIT_HOOKS.map(lefthookJob).join("\n"), "Then run: lefthook install"].join("\n\n");
  }
  if (manager.kind === "pre-commit") {
    return [
      `pre-commit runs this repository's hooks. Add this under "repos:" in ${manager.config}:`,
      ["  - repo: local", "    hooks:", ...FRAMEWORK_HOOKS.map(frameworkHook)].join("\n"),
      `Then run: pre-commit install ${FRAMEWORK_HOOKS.map((name) => `-t ${name}`).join(" ")}`,
    ].join("\n\n");
  }
  if (manager.kind !== "outside") return undefined;
  return [
    `Git takes its hooks from ${manager.hooks}, which is not this repository's own. Put these lines at the top of\n` +
      `each of these executable sh scripts there: ${GIT_HOOKS.join(", ")}`,
    `dtask_lint_hook=${OWN_FOLDER}/\${0##*[/\\\\]}\nif [ -f "$dtask_lint_hook" ]; then . "$dtask_lint_hook"; fi`,
    "They do nothing in other repositories.",
  ].join("\n\n");
}
