// What init tells coding agents about the method. agents-files.ts puts it where they read it.

const ledgerSection = (ledger: string) => `## Working from the task ledger

Tasks live in \`${ledger}\`, and git hooks check each commit against it. Start with \`dtask-lint next\`. Change tasks with
\`dtask-lint add\` and \`dtask-lint move <id> <status>\` rather than by hand.

- **States.** InDraft → InSpec → InProgress → InReview → Done, one step at a time. Done is final. New tasks are InDraft,
  and only a person confirms one (InSpec). Past InDraft, its title, description, acceptance, steps and category are
  locked. Never delete a task: cancel it.
- **Acceptance.** Write each item as "Given … When … Then …", with a result that can be seen.
- **Evidence.** L1 seen at run time, L2 call chain, L3 automated assertion, L4 surface observation, L5 inference. Done
  needs L1, L2 or L3. With less, leave the task InReview. Version only what you really did.
- **One task a commit**, with the ledger's change in it. The hook adds the other fields:
  \`git commit -m "[Task#3] Add login form - completed" -m "Evidence: L3 (npm test)"\`.
  A change to the ledger alone is \`[Plan] subject\`.
- **Checkpoint** a task of more than five steps as you go, and before you stop: \`[Task#3] Add login form - checkpoint\`.
- **Stop and ask** when a task is not confirmed, its requirement looks wrong, a blocker is open, or a change needs
  approval. When a hook refuses, do what it says; \`dtask-lint explain <rule>\` gives the reason. Never skip the hooks.
`;

const PLAN_SECTION = `## Working from the plans

Git hooks check this project's plan files on each commit. Start with \`dtask-lint next\`; \`dtask-lint status\` shows the
whole. Mark a step as finished only when you have seen it work, and commit the mark with the work. Stop and ask when a plan
looks wrong. When a hook refuses, do what it says; \`dtask-lint explain <rule>\` gives the reason. Never skip the hooks.
`;

export function agentsSection(ledger: string | undefined): string {
  return ledger === undefined ? PLAN_SECTION : ledgerSection(ledger);
}
