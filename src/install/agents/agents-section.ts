// What init tells coding agents about the method. agents-files.ts puts it where they read it.

const HOW_TO_RUN = `Where \`dtask-lint\` is not on the PATH, run it as \`npx --no -- dtask-lint\` (under Yarn, \`yarn dtask-lint\`).`;
const WHEN_REFUSED = `When a hook refuses, do what it says; \`dtask-lint explain <rule>\` gives the reason. Never skip the hooks.`;

const ledgerSection = (ledger: string) => `## Working from the task ledger

Tasks live in \`${ledger}\`, and git hooks check each commit against it. Change it with the commands below, not by hand.
${HOW_TO_RUN}

1. \`dtask-lint next --start\` starts the next task. \`dtask-lint show 3\` prints a task with its commits.
2. Write the code, and a test that fails without it. \`dtask-lint verify\` runs the task's checks.
3. \`dtask-lint done 3 --all\` runs the checks, sets the task Done, and commits every change with the evidence. Without
   \`--all\` it takes what is staged and the task's own files. Finish one task at a time.

- **Evidence.** A task with no check, or with a \`manual\` item, needs \`--evidence "L1 (what you ran and saw)"\`. The
  levels are L1 seen at run time, L2 call chain traced, L3 automated assertion, L4 surface observation and L5 inference.
  Done needs L1, L2 or L3. State only what you really did. Never weaken a test or a check to make it pass.
- **Review.** With weaker evidence, or when a person should look first, add \`--review\`: the task is committed as
  InReview. A large change stops there by itself. Once a person agrees: \`dtask-lint done 3 -m "Approved-by: <their name>"\`.
- **Other commits** go through git, and the hook adds their fields. Commit unfinished work, before you stop and as you go
  in a long task, as \`[Task#3] <subject> - checkpoint\`, with what is left in the body. Done is final, so later work on a
  task is \`[Task#3] <subject> - follow-up\`. A change to the ledger alone is \`[Plan] <subject>\`.
- **Planning.** \`dtask-lint add\` writes a new task as InDraft, and \`dtask-lint edit 3\` changes one; see their \`--help\`.
  Write each acceptance item as "Given … When … Then …", and give the task a check with \`--verify "<command>"\`. Only a
  person runs \`dtask-lint confirm 3\`; commit that before you start. A confirmed task is locked: editing it needs
  \`--reason\`, and a new confirmation. Never delete a task: \`dtask-lint move 3 Cancelled --reason "<why>"\`.
- **Stop and ask** when a task is not confirmed, its requirement looks wrong, a blocker is open, or a change needs
  approval.

${WHEN_REFUSED}
`;

const PLAN_SECTION = `## Working from the plans

Git hooks check this project's plan files on each commit. Start with \`dtask-lint next\`; \`dtask-lint status\` shows the
whole, \`dtask-lint show <id>\` one task, and \`dtask-lint verify\` runs the project's checks.
${HOW_TO_RUN}

Mark a step as finished only when you have seen it work, and commit the mark with the work. Never weaken a test or a
criterion to make it pass. Stop and ask when a plan looks wrong.

${WHEN_REFUSED}
`;

export function agentsSection(ledger: string | undefined): string {
  return ledger === undefined ? PLAN_SECTION : ledgerSection(ledger);
}
