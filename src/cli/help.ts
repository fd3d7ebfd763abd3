export const HELP = `dtask-lint checks a task ledger, and that each commit tells the truth about it.

Usage: dtask-lint [file…] [options]
       dtask-lint <command> [--help]

With no arguments it checks the files on disk, their change since HEAD, and the
commits that are on no remote (in CI: the event's commits).

Check only this:
  <file>…                  these ledgers or plans, each by itself
  --staged                 the index
  --edit <file>            the message in a file, against the index
  --message <text or ->    this message, against the index
  --last                   the last commit
  --from <rev> [--to <rev>]  the commits after --from, up to --to or HEAD
  --all                    HEAD's whole history

Options:
  --fix [--dry-run]        mend plain faults and clear Done blockers, on disk
  --strict                 fail on warnings too
  --quiet                  print errors only
  --format <name>          text, json, github, gitlab or sarif
  --config <file>          use this config, not dtask-lint.yaml
  --cwd <dir>              run in this folder
  --version, --help

Commands:
  init, uninstall, doctor  set up the hooks, remove them, see whether they run
  status, next, graph      look at the tasks
  show <id>                one task, with its commits and evidence
  add, edit, confirm       write a task, change it, and agree to it
  verify, done             run a task's checks; finish and commit it
  move, archive            change a status; put closed tasks away
  explain [rule]           list the rules, or show one with examples
  hook <name>              what the installed hooks call

Examples:
  dtask-lint init
  dtask-lint done 3 --all
  dtask-lint --from origin/main --format json
  dtask-lint explain message/status

Exit code: 0 no errors, 1 findings, 2 could not check.
`;
