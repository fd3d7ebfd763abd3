import type { Example } from "../base/rule.js";

// What the rules' examples are made of.

export const working: Example = { tasks: [{ id: 1, status: "InProgress" }] };

export const checkpoint: Example = {
  files: { "src/login.ts": "…" },
  message: "[Task#1] Add login form - checkpoint",
};

export function completion(body = "Evidence: L3 (npm test)"): Example {
  return {
    ...checkpoint,
    tasks: [{ id: 1, status: "Done" }],
    message: `[Task#1] Add login form - completed\n\n${body}`,
  };
}

export const scoped = (status: string): Example => ({ tasks: [{ id: 1, status, files_modified: ["src/login.ts"] }] });

/** A ledger whose tasks have the ids 1, 2 and so on. */
export const ledger = (...tasks: object[]): Example => ({
  tasks: tasks.map((task, index) => ({ id: index + 1, ...task })),
});
