export const HELP = `dtask-lint checks that each commit tells the truth about a project's tasks.

Usage: dtask-lint <command> [--help]
       dtask-lint [file…] [options]

Commands:
  init, uninstall, doctor  set up the hooks, remove them, see whether they run
  status, next, graph      see the progress, what to work on, what blocks what
  add, edit, confirm       write a task, change it, agree to it
  verify, done             run a task's checks; finish the task and commit it
  show <id>                see one task, with its commits and evidence
  move, archive            change a status; put closed tasks away
  explain [rule]           list the rules, or show one with examples
  hook <name>              what the installed hooks call

Without a command it judges the task lists on disk, their change since HEAD, and
the commits that are not pushed yet (in CI: those of the push or pull request).

To judge only one thing:
  <file>…                  these task lists, each by itself
  --staged                 what is staged
  --edit <file>            the commit message in a file, with what is staged
  --message <text or ->    this commit message, with what is staged
  --last                   the last commit
  --from <rev>             the commits after <rev>, up to HEAD or --to <rev>
  --all                    the whole history of this branch

Options:
  --fix [--dry-run]        mend plain faults and clear Done blockers, on disk
  --strict                 fail on warnings too
  --quiet                  print errors only
  --format <name>          text, json, github, gitlab or sarif
  --config <file>          use this config, not dtask-lint.yaml
  --cwd <dir>              run in this folder
  --version, --help

Examples:
  dtask-lint init
  dtask-lint done 3 --all
  dtask-lint --from origin/main --format json
  dtask-lint explain message/status

Exit code: 0 no errors, 1 errors, 2 it could not run.
`;
