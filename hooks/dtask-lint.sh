# Finds and starts dtask-lint. Written by `dtask-lint init`, which also updates it.
# It runs at the top of a worktree, on every commit, so it starts no process but node.

# The folder of the package.json that installs dtask-lint.
dtask_lint_package=.

dtask_lint_git=${GIT_DIR:-.git}
if [ -f "$dtask_lint_git" ]; then
  IFS= read -r dtask_lint_git <"$dtask_lint_git" || :
  dtask_lint_git=${dtask_lint_git#gitdir: }
fi

dtask_lint() {
  if ! command -v node >/dev/null; then
    echo "dtask-lint: node is not on the PATH, so nothing was checked." >&2
    echo "  Start your git client from a terminal in which node runs, or add node's folder to its PATH." >&2
    return 127
  fi

  # A linked worktree falls back on the main checkout's install, and any checkout on the program that ran init.
  dtask_lint_common=$dtask_lint_git dtask_lint_main=. dtask_lint_recorded=
  if [ -f "$dtask_lint_git/commondir" ]; then
    dtask_lint_common=$dtask_lint_git/../..
    if [ "$dtask_lint_common" -ef "$dtask_lint_common/../.git" ]; then dtask_lint_main=$dtask_lint_common/..; fi
  fi
  # A submodule may borrow the hooks of the repository around it.
  for dtask_lint_record in "$dtask_lint_common/dtask-lint/program" "${0%[/\\]*}/../dtask-lint/program"; do
    if [ -f "$dtask_lint_record" ]; then
      IFS= read -r dtask_lint_recorded <"$dtask_lint_record" || :
      break
    fi
  done

  # Yarn's Plug'n'Play makes no node_modules, but unpacks the program into .yarn/unplugged.
  # Extra certificates triple node's start, and only a task's own check needs them, which gets them back.
  for dtask_lint_program in \
    "./$dtask_lint_package/node_modules/dtask-lint/dist/cli.cjs" \
    "./$dtask_lint_package"/.yarn/unplugged/dtask-lint-*/node_modules/dtask-lint/dist/cli.cjs \
    "$dtask_lint_main/$dtask_lint_package/node_modules/dtask-lint/dist/cli.cjs" \
    "$dtask_lint_recorded"; do
    if [ -f "$dtask_lint_program" ]; then
      DTASK_LINT_CA_CERTS=${NODE_EXTRA_CA_CERTS-} NODE_EXTRA_CA_CERTS='' node "$dtask_lint_program" "$@"
      return
    fi
  done
  if command -v dtask-lint >/dev/null; then
    DTASK_LINT_CA_CERTS=${NODE_EXTRA_CA_CERTS-} NODE_EXTRA_CA_CERTS='' dtask-lint "$@"
    return
  fi
  echo "dtask-lint: the program was not found, so nothing was checked." >&2
  echo "  Install the project's dependencies (npm install, or the like), or install dtask-lint and run: dtask-lint init" >&2
  return 127
}
