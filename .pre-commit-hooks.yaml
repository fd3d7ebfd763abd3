# For the pre-commit framework: see docs/hook-managers.md. "verbose" shows warnings when a hook passes.
- id: dtask-lint-pre-commit
  name: dtask-lint (staged files)
  description: Checks the staged task ledger and plans.
  entry: dtask-lint hook pre-commit
  language: node
  stages: [pre-commit]
  always_run: true
  pass_filenames: false
  verbose: true
  minimum_pre_commit_version: "3.2.0"

- id: dtask-lint-prepare-commit-msg
  name: dtask-lint (draft)
  description: Drafts the message of a commit that finishes a task.
  entry: dtask-lint hook prepare-commit-msg
  language: node
  stages: [prepare-commit-msg]
  always_run: true
  minimum_pre_commit_version: "3.2.0"

- id: dtask-lint-commit-msg
  name: dtask-lint (message)
  description: Checks that the commit tells the truth about the ledger, and completes its message.
  entry: dtask-lint hook commit-msg
  language: node
  stages: [commit-msg]
  always_run: true
  verbose: true
  minimum_pre_commit_version: "3.2.0"

- id: dtask-lint-pre-push
  name: dtask-lint (push)
  description: Checks every commit that the push adds.
  entry: dtask-lint hook pre-push
  language: node
  stages: [pre-push]
  always_run: true
  pass_filenames: false
  verbose: true
  minimum_pre_commit_version: "3.2.0"
