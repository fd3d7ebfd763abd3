import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const PROJECT = fileURLToPath(new URL("../..", import.meta.url));
export const CLI = join(PROJECT, "dist", "cli.cjs");

/** Puts the built hooks into a repository, and changes no file of its worktree. */
export function installHooks(repo) {
  const guards = {
    "prepare-commit-msg": '[ -z "$2" ] || exit 0\n',
    "post-commit": '[ -f "$(git rev-parse --git-dir)/dtask-lint/clear" ] || exit 0\n',
  };
  for (const name of ["pre-commit", "prepare-commit-msg", "commit-msg", "post-commit", "pre-push"]) {
    repo.write(`.git/hooks/${name}`, `#!/bin/sh\n${guards[name] ?? ""}exec node "${CLI}" hook ${name} "$@"\n`, 0o755);
  }
}
