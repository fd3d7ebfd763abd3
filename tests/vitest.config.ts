import { defineConfig } from "vitest/config";

// Most tests drive real git, and a busy machine must not fail them.
const shared = { testTimeout: 300_000, hookTimeout: 300_000, isolate: false };

export default defineConfig({
  test: {
    // The default leaves one core idle.
    maxWorkers: "100%",
    globalSetup: "tests/support/machine.ts",
    projects: [
      {
        test: {
          ...shared,
          name: "main",
          include: ["tests/**/*.test.ts"],
          exclude: ["tests/outside/**"],
          setupFiles: "tests/support/in-process.ts",
        },
      },
      // These need the network or other projects' tools: see tests/outside/package.json.
      { test: { ...shared, name: "outside", include: ["tests/outside/*.test.ts"] } },
    ],
  },
});
