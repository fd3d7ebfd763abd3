import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { devNull, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const CLI = fileURLToPath(new URL("../../dist/cli.cjs", import.meta.url));
const COMPLETED = ["-m", "[Task#1] Add login form - completed", "-m", "Evidence: L3 (all tests pass)"];
const CHECK = "node login.test.mjs";
const TEST = `import { login } from "./login.mjs";
const isRefused = !login("ann", "wrong");
console.log(isRefused ? "ok" : "not ok", "- a wrong password is refused");
process.exitCode = isRefused ? 0 : 1;
`;

const task = (id, title, fields) => ({
  id,
  title,
  description: `${title} to the shop`,
  acceptance: ["Given a customer When she opens the page Then she can use it"],
  steps: ["Write it", "Test it"],
  category: "ui",
  ...fields,
});

const ledger = (first) => {
  const tasks = [
    task(1, "Add login form", { status: "InProgress", blocked_by: [], ...first }),
    task(2, "Add account page", { status: "InSpec", blocked_by: [1] }),
  ];
  return `${JSON.stringify({ tasks }, null, 2).replace(/\[\s+(\d)\s+\]/g, "[$1]")}\n`;
};

function runIn(root, hasColour) {
  // The user's own git settings and hooks stay out of it.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("GIT_")));
  Object.assign(env, { GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1", FORCE_COLOR: hasColour ? "1" : "0" });
  for (const role of ["AUTHOR", "COMMITTER"])
    Object.assign(env, { [`GIT_${role}_NAME`]: "Demo", [`GIT_${role}_EMAIL`]: "demo@example.com" });
  return (program, args, expected = { status: 0 }) => {
    const { status, stdout, stderr, error } = spawnSync(program, args, { cwd: root, env, encoding: "utf8" });
    const output = error?.message ?? `${stderr}${stdout}`.trimEnd();
    const name = args[0] === CLI ? ["dtask-lint", ...args.slice(1)] : [program, ...args];
    const command = name.map((word) => (word.includes(" ") ? `"${word}"` : word)).join(" ");
    if (status !== expected.status || !output.includes(expected.shows ?? ""))
      throw new Error(`${command}\nwas expected to give ${JSON.stringify(expected)}, but exited ${status}:\n${output}`);
    return { command, output };
  };
}

/** Plays the demo in a temporary repository, one example at a time. Throws when a commit does not go as it should. */
export function* play(hasColour) {
  const root = mkdtempSync(join(tmpdir(), "dtask-lint-demo-"));
  const run = runIn(root, hasColour);
  const stage = (path, text) => {
    writeFileSync(join(root, path), text);
    run("git", ["add", "--all"]);
  };
  const commit = (args, status, shows) => run("git", ["commit", "-q", ...args], { status, shows });
  try {
    run("git", ["init", "-q", "--initial-branch=main"]);
    stage("task.json", ledger());
    stage("dtask-lint.yaml", `verify: ${CHECK}\n`);
    run(process.execPath, [CLI, "init"]);
    run("git", ["add", "--all"]);
    commit(["-m", "Set up dtask-lint"], 0);

    stage("task.json", ledger({ blocked_by: [2] }));
    yield {
      name: "cycle",
      story: "Task 2 waits for task 1. Now task 1 is made to wait for task 2.",
      ...commit(["-m", "[Plan] Reorder the tasks"], 1, "deps/cycle"),
    };

    stage("task.json", ledger());
    stage("login.mjs", "export const login = () => true;\n");
    stage("login.test.mjs", TEST);
    yield {
      name: "false claim",
      story: "The message says completed, but the ledger does not.",
      ...commit(COMPLETED, 1, "message/status"),
    };

    stage("task.json", ledger({ status: "Done" }));
    yield {
      name: "red tests",
      story: "The task is set to Done, and the message says that its tests pass. They do not.",
      ...commit(COMPLETED, 1, "proof/failed"),
    };

    stage("task.json", ledger());
    stage("login.mjs", 'export const login = (name, password) => password === "right";\n');
    yield {
      name: "done",
      story: "With the code mended, one line runs the check, sets the task to Done and commits it.",
      ...run(process.execPath, [CLI, "done", "1"], { status: 0, shows: "Task#2 unblocked" }),
    };

    yield {
      name: "message",
      story: "Nobody typed this evidence. CI runs the check again all the same.",
      ...run("git", ["log", "-1", "--format=%B"], { status: 0, shows: "dtask-lint ran" }),
    };

    for (const text of [run("git", ["show", "HEAD:task.json"]).output, readFileSync(join(root, "task.json"), "utf8")])
      if (JSON.parse(text).tasks[1].blocked_by.length > 0) throw new Error("Task 2 is still blocked.");
    yield {
      name: "result",
      story: "The same commit cleared the blocker of task 2.",
      ...run("git", ["show", "--format=", "--unified=0", `--color=${hasColour ? "always" : "never"}`, "task.json"]),
    };
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}
