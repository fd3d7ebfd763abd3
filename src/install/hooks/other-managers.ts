// Where another tool owns the hooks, its files are not ours to change: the user gets the lines to add.

import { chmodSync } from "node:fs";
import { join } from "node:path";
import { editFile, type Setup } from "../setup.js";
import type { Manager } from "./manager.js";
import { OWN_FOLDER, ownFolder, RUNNER } from "./runner.js";
import { FINDER, GIT_HOOKS, HERE, type Origin, type Scripts, SHEBANG, scriptsIn } from "./scripts.js";

/** post-commit only finishes what version 0.1.0 began, which never cleared blockers under the framework. */
export const FRAMEWORK_HOOKS = GIT_HOOKS.filter((name) => name !== "post-commit");

/** The files that lefthook's jobs run, by path. They are scripts, as lefthook skips a `run:` job for some pushes. */
export function lefthookScripts(origin: Origin, folder: string): Scripts {
  return scriptsIn(origin, folder, GIT_HOOKS, `"${HERE}/../${FINDER}"`).map(([path, lines]) =>
    path.endsWith(FINDER) ? [path, lines] : [`${path}/${FINDER}`, SHEBANG + lines],
  );
}

export async function addLefthookScripts(setup: Setup, folder: string): Promise<void> {
  for (const [path, lines] of lefthookScripts(setup, folder)) {
    await editFile(setup, path, () => lines);
    // Else lefthook does it, and leaves the worktree changed.
    if (setup.toCommit.has(path) && lines.startsWith(SHEBANG)) chmodSync(join(setup.root, path), 0o755);
  }
}

export async function removeLefthookScripts(setup: Setup, folder: string): Promise<void> {
  for (const [path] of lefthookScripts(setup, folder).reverse()) await editFile(setup, path, () => "");
}

/** The scripts that hooks outside the repository read in. */
export function outsideScripts(setup: Setup): Scripts {
  return scriptsIn(setup, ownFolder(setup.repository.commonDir), GIT_HOOKS, `${OWN_FOLDER}/${FINDER}`);
}

/** The part of a lefthook config that holds one hook's jobs. In a file that is not YAML, all of it. */
export function lefthookJobs(config: string, text: string, hook: string): string {
  if (!/\.ya?ml$/.test(config)) return text;
  // Up to the next key in the first column.
  return text.split(/^(?=[^\s#])/m).find((part) => part.startsWith(hook)) ?? "";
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
