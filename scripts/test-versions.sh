#!/bin/sh
# Runs the test suite on other versions of Node and git, from conda-forge. Needs micromamba.
# Each argument is one set of packages.
set -eu
cd "$(dirname "$0")/.."
[ $# -gt 0 ] || set -- "nodejs=22" "nodejs=24 git"

for packages in "$@"; do
  prefix="${XDG_CACHE_HOME:-$HOME/.cache}/dtask-lint-versions/$(printf '%s' "$packages" | tr -c 'a-z0-9' -)"
  # An install that was cut short would leave the tests on the machine's own Node.
  if [ ! -f "$prefix/installed" ]; then
    rm -rf "$prefix"
    # $packages is split into words on purpose.
    micromamba create --yes --quiet --prefix "$prefix" -c conda-forge $packages
    touch "$prefix/installed"
  fi
  (
    PATH="$prefix/bin:$PATH"
    echo "Node $(node --version), $(git --version)"
    npm test
  )
done
